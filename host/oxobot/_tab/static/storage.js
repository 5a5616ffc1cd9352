// The data folder in IndexedDB, which a page has even on a classroom's plain HTTP.
// Each file has the number of the change that last wrote it, and a deleted one has no `data`.

const VERSION = 1;
let database, store, ended, onItsWay;
let lastChange = 0;

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open("oxobot", VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("files", { keyPath: "path" }).createIndex("change", "change");
  };
  return resultOf(request);
}

// A transaction ends as soon as it has no request open, and other tabs wait only until then.
function keepOpen() {
  if (!onItsWay) return (store.count("").onsuccess = keepOpen);
  for (const [path, data] of onItsWay) store.put({ path, data, change: lastChange + 1 });
}

// Gives the files that others have changed. No other tab can begin until `commit`.
export async function begin() {
  database ??= await open();
  const transaction = database.transaction("files", "readwrite", { durability: "strict" });
  ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
  [store, onItsWay] = [transaction.objectStore("files"), null];
  const news = await resultOf(store.index("change").getAll(IDBKeyRange.lowerBound(lastChange, true)));
  lastChange = news.at(-1)?.change ?? lastChange;
  keepOpen();
  return news.map(({ path, data }) => [path, data]);
}

export async function commit(files) {
  onItsWay = files;
  const { type, target } = await ended;
  if (type === "abort") throw target.error ?? new DOMException("", "AbortError");
  if (files.length) lastChange += 1;
}

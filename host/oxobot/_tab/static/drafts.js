// The editor's files. Each is stored as it is typed, under a key of its own, so that two tabs
// which change different files both keep their work.

const PREFIX = "oxobot 1 file "; // 1 is the version of this format.
const unstored = new Map(); // what the browser would not take

export const isSafe = () => unstored.size === 0;

export function all() {
  let stored = [];
  try {
    stored = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {}
  const files = [...stored.map(([key, text]) => [key.slice(PREFIX.length), text]), ...unstored];
  return Object.fromEntries(files.sort(([a], [b]) => a.localeCompare(b)));
}

export function keep(path, text) {
  try {
    localStorage.setItem(PREFIX + path, text);
    unstored.delete(path);
  } catch {
    unstored.set(path, text);
  }
}

export function remove(path) {
  unstored.delete(path);
  try {
    localStorage.removeItem(PREFIX + path);
  } catch {}
}

export function onChangeElsewhere(handler) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && handler());
}

addEventListener("beforeunload", (event) => isSafe() || event.preventDefault());

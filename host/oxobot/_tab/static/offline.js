// A service worker that keeps a copy of the site. `oxobot site` puts EDITION and FILES above.

const PREFIX = `oxobot ${registration.scope} `;
const OURS = new Set(FILES.map((name) => new URL(name, location).pathname));

async function keepCopy() {
  const cache = await caches.open(PREFIX + EDITION);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })));
  await skipWaiting();
}

async function dropOlderCopies() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + EDITION);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

// The server comes first, so that a site which has been written again is seen at once.
async function answer({ url }) {
  try {
    return await fetch(url, { cache: "no-cache" });
  } catch {
    return caches.match(url, { cacheName: PREFIX + EDITION, ignoreSearch: true, ignoreVary: true });
  }
}

addEventListener("install", (event) => event.waitUntil(keepCopy()));
addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
addEventListener("fetch", (event) => {
  if (OURS.has(new URL(event.request.url).pathname)) event.respondWith(answer(event.request));
});

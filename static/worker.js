// Shows the offline page when a page cannot be fetched. Streams, polls and posts pass it by.
// The server puts `KEPT` before this: the build, and the files that the offline page needs.
addEventListener("install", (event) => {
  event.waitUntil(caches.open(KEPT.build).then((cache) => cache.addAll(["/offline", ...KEPT.files])));
  skipWaiting();
});

addEventListener("activate", (event) => {
  const dropOthers = (names) => Promise.all(names.filter((it) => it !== KEPT.build).map((it) => caches.delete(it)));
  event.waitUntil(caches.keys().then(dropOthers));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const path = request.mode === "navigate" ? "/offline" : new URL(request.url).pathname;
  if (path === "/offline" || KEPT.files.includes(path)) {
    event.respondWith(fetch(request).catch(() => caches.match(path, { ignoreVary: true })));
  }
});

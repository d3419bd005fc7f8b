// Shows the offline page when a page cannot be fetched. Streams, polls and posts pass it by.
// The server puts `KEPT` before this: the build, the page, its script, and the files to fetch for it.
// Caches belong to the whole host, which other sites may share, so ours are named for our scope.
const prefix = `${registration.scope} `;
const current = prefix + KEPT.build;

addEventListener("install", (event) => {
  event.waitUntil(caches.open(current).then((cache) => cache.addAll(KEPT.files)));
  skipWaiting();
});

addEventListener("activate", (event) => {
  const dropOthers = (names) => Promise.all(names.filter((it) => it.startsWith(prefix) && it !== current).map((it) => caches.delete(it)));
  event.waitUntil(caches.keys().then(dropOthers));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const path = new URL(request.url).pathname;
  const orElse = (standIn) => event.respondWith(fetch(request).catch(standIn));
  const reply = (text, type) => () => new Response(text, { headers: { "Content-Type": `text/${type}` } });
  if (request.mode === "navigate") orElse(reply(KEPT.page, "html"));
  else if (KEPT.scripts[path]) orElse(reply(KEPT.scripts[path], "javascript"));
  else if (KEPT.files.includes(path)) orElse(() => caches.match(path, { ignoreVary: true }));
});

// A notification's tag is its table's path.
addEventListener("notificationclick", (event) => {
  const { tag } = event.notification;
  event.notification.close();
  const open = (pages) => pages.find((it) => new URL(it.url).pathname === tag)?.focus() ?? clients.openWindow(tag);
  event.waitUntil(clients.matchAll({ includeUncontrolled: true }).then(open));
});

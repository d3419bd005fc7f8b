// Fetches the script once the stylesheet is in, on a page that works without it. A browser would
// fetch both at once, and on a slow line the first paint would then wait for both.
document.head.append(Object.assign(document.createElement("script"), { src: document.currentScript.dataset.src }));

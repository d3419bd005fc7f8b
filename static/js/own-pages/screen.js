// The little that a shared screen asks of whoever sets it up: sound, and the whole of the display.
const { body, byId, on, onClick, mark } = uno;

// Until the browser allows sound, a line says how to start it.
byId("muted").hidden = false;
on("uno:audible", () => (byId("muted").hidden = true));

byId("full-screen").hidden = !document.fullscreenEnabled;
onClick("#full-screen", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));

// The controls and the pointer show only while someone is using them.
const inUse = () => mark(body, "uiInUse", "", 6000);
for (const name of ["pointermove", "pointerdown", "keydown"]) on(name, inUse);
inUse();

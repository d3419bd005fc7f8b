// The settings kept on this device, the screen's wake lock, and the offline page.
const { root, find, findAll, on, stored, chosen, reduced, settings } = uno;

const { dataset } = document.documentElement;
const apply = () => (dataset.uiCalm = settings.calm);
// Setting it restyles the whole page, and usually there is nothing to say.
if (settings.calm || reduced) apply();

for (const box of findAll("[data-setting]")) {
  const name = box.dataset.setting;
  box.checked = settings[name];
  box.onchange = () => {
    // Only choices are stored, so the rest go on following the system's.
    settings[name] = box.checked;
    stored("localStorage", "settings", JSON.stringify({ ...chosen(), [name]: box.checked }));
    if (name === "calm") dataset.uiLagging = false;
    apply();
  };
}

// A device that is falling behind has its animations reduced, unless the player has made that choice. See lag.js.
on("uno:lagging", ({ detail }) => {
  if ("calm" in chosen()) return;
  dataset.uiLagging = detail;
  find("[data-setting=calm]").checked = settings.calm = detail || reduced;
  apply();
});

on("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);

let lock;
const stayAwake = () => {
  if (!document.hidden && find("[data-status=playing], .shared-screen, [data-awake]")) return (lock ??= navigator.wakeLock?.request("screen").catch(() => {}));
  lock?.then((held) => held?.release());
  lock = null;
};
for (const name of ["uno:frame", "visibilitychange"]) on(name, stayAwake);
if (!uno.table) stayAwake();

addEventListener("load", () => navigator.serviceWorker?.register(`${root}/worker.js`).catch(() => {}));

// The settings kept on this device, the screen's wake lock, and the offline page.
const { root, find, findAll, on, stored, reduced, settings } = uno;

const apply = () => (document.documentElement.dataset.uiCalm = settings.calm);
// Setting it restyles the whole page, and usually there is nothing to say.
if (settings.calm || reduced) apply();

for (const box of findAll("[data-setting]")) {
  const name = box.dataset.setting;
  box.checked = settings[name];
  box.onchange = () => {
    // Only choices are stored, so the rest go on following the system's.
    settings[name] = box.checked;
    stored("localStorage", "settings", JSON.stringify({ ...JSON.parse(stored("localStorage", "settings")), [name]: box.checked }));
    apply();
  };
}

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

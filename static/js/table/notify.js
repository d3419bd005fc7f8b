// Says "Your turn" in a system notification while the tab is hidden, for those who switch that on.
const { body, table, find, on, emit, settings, myTurn } = uno;

const box = find("[data-setting=notify]");
let shown;
if (!window.Notification) box.parentNode.remove();

box.addEventListener("change", async () => {
  if (!box.checked || (await Notification.requestPermission()) === "granted") return;
  box.checked = false;
  box.onchange();
  emit("uno:toast", body.dataset.blocked);
});

const show = async (title, options) => {
  try {
    return Object.assign(new Notification(title, options), { onclick: () => focus() });
  } catch {
    // Android allows them only through the service worker.
    const worker = await navigator.serviceWorker.ready;
    await worker.showNotification(title, options);
    return (await worker.getNotifications(options))[0];
  }
};
const dismiss = () => shown?.then((it) => it?.close());

on("uno:frame", ({ detail: { turnCame } }) => {
  if (!myTurn()) dismiss();
  if (!turnCame || !document.hidden || !settings.notify || window.Notification?.permission !== "granted") return;
  shown = show(find("#status strong").textContent, { tag: table, body: find("#story li:last-child")?.textContent, icon: body.dataset.icon });
});
on("visibilitychange", dismiss);

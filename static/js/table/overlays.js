// Opens and closes the sheets, the pickers and the enlarged backs. One is open at a time.
// Emits `uno:opened` and `uno:closed`.
const { find, findAll, byId, on, emit, hold, moveSent } = uno;

let opener, unfocused;

const focusOpened = () => {
  if (unfocused?.matches("[data-ui-open]")) (find(".picker[data-ui-open] button") ?? unfocused).focus({ preventScroll: true });
  unfocused = null;
};

const close = (focus) => {
  const open = find("[data-ui-open]");
  if (!open) return;
  delete open.dataset.uiOpen;
  for (const it of findAll("details", open)) it.open = false;
  opener.removeAttribute("aria-expanded");
  delete opener.dataset.uiOpener;
  if (focus) opener.focus({ preventScroll: true });
  if (focus && find("#shield[data-ui-held=other]")) hold(opener, "other");
  emit("uno:closed");
};

const toggle = (element, button, pointed) => {
  if (element.matches("[data-ui-open]")) return close(true);
  close();
  opener = button;
  element.dataset.uiOpen = button.dataset.uiOpener = "";
  if (button.dataset.sheet) button.setAttribute("aria-expanded", true);
  delete button.dataset.uiUnread;
  if (element.dataset.script) import(element.dataset.script).catch(() => {});
  emit("uno:opened");
  // Focusing forces a layout, so a picker that was tapped open is painted first, unless a key comes sooner.
  unfocused = element;
  if (pointed && element.matches(".picker")) requestAnimationFrame(() => setTimeout(focusOpened));
  else focusOpened();
};
on("keydown", focusOpened, true);

on("click", (event) => {
  const button = event.target.closest("[data-close], [data-sheet], [popovertarget]");
  if (!button) return event.target.closest("[data-ui-open], a") || close();
  event.preventDefault();
  if (button.matches("[data-close]")) return close(true);
  if (button.dataset.card && moveSent()) return;
  toggle(byId(button.dataset.sheet ?? button.getAttribute("popovertarget")), button, event.detail);
});

on("keydown", (event) => event.key === "Escape" && close(true));
on("uno:back", () => close(true));

// The choice is made, so its picker goes at once and its card waits for the answer.
on("submit", ({ target, submitter }) => {
  if (!target.matches(".picker[data-ui-open]")) return;
  opener.dataset.uiLifted = "";
  close(submitter?.matches(":focus-visible"));
}, true);

on("uno:posted", ({ detail: { action, submitter } }) => (/(pause|name)$/.test(action) || submitter?.name === "phrase") && close(true));

// Let CSS lay the pickers out ahead of time, so that opening one is quick.
const prepare = () => setTimeout(() => findAll(".picker").forEach((it) => (it.dataset.uiReady = "")), 200);
prepare();

on("uno:frame", ({ detail: { has, missed } }) => {
  if (has("hand")) prepare();
  // A challenged hand covers the seats, so it folds once there has been time to read it.
  const shown = find("#shown details");
  if (shown) shown.folding ??= setTimeout(() => (shown.open = false), 6000);
  // If moves went by unseen, put a dot on the log's button.
  if (missed && !byId("log").offsetParent) find(".icon.log").dataset.uiUnread = "";
});

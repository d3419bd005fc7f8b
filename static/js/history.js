// Back closes what is open, by emitting `uno:back`. It leaves a replay, and shows no page as it used to be.
const { body, table, find, on, emit, onClick } = uno;

// The history has one more entry for as long as a sheet or a picker is open.
let dropping;
const keepInStep = () => {
  const open = !!find("[data-ui-open]");
  if (dropping || open === !!history.state?.open) return;
  dropping = !open;
  if (open) history.pushState({ open }, "");
  else history.back();
};
// One may close only for another to open.
for (const name of ["uno:opened", "uno:closed", "uno:frame"]) on(name, () => queueMicrotask(keepInStep));
addEventListener("popstate", () => {
  if (!dropping) emit("uno:back");
  dropping = false;
  keepInStep();
});
keepInStep();

const autoplay = body.dataset.nextStep && setTimeout(() => location.replace(body.dataset.nextStep), 2000);
if (autoplay) addEventListener("beforeunload", () => clearTimeout(autoplay));

// The next page takes the place of a sheet's entry, as each step of a replay takes the place of the last.
onClick("a[href]:not([data-sheet])", (link, event) => {
  clearTimeout(autoplay);
  if (event.ctrlKey || event.metaKey || event.shiftKey || !(history.state?.open || link.matches("[data-step]"))) return;
  event.preventDefault();
  location.replace(link.href);
});

const reload = () => (table && table !== location.pathname ? location.replace(table) : location.reload());
on("uno:gone", () => body.dataset.uiLeaving || reload());

// A table catches up by itself unless it was left, and a form that is half filled in is better kept.
let unsent;
for (const name of ["input", "submit"]) on(name, () => (unsent = name === "input"));
addEventListener("pageshow", ({ persisted }) => persisted && (table ? body.dataset.uiLeaving : !unsent) && reload());

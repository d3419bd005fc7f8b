// Makes a double tap, or a double Enter, do one thing. For a moment the button is held, and a shield
// covers the spot, since something else may take the button's place. A tap elsewhere goes at once.
const { find, findAll, byId, on, place, hold } = uno;

const shield = byId("shield");
const inRound = (element) => element.closest("#hand, #deck, #action-buttons");
// The browser's own count also tells, where a busy page is late in hearing of the second tap.
// But it counts two fingers' quick moves as one double tap, even on different buttons.
const isEcho = ({ target, detail: count, pointerType }) =>
  target.closest("[data-ui-held]") || (count && find("[data-ui-dropped]")) || (count === 2 && !(pointerType === "touch" && inRound(target)));

addEventListener("click", (event) => {
  if (isEcho(event)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  const control = event.target.closest("button, summary, a, [type=checkbox]");
  const kind = inRound(event.target) ? "move" : "other";
  // A move that answers a prompt is sent only once anyway, and the next may use the same button.
  if (control && !control.closest("#hand, #move")) hold(control, kind);
  if (event.detail) place(shield, { left: event.clientX, top: event.clientY });
  if (control && event.isTrusted) hold(shield, kind);
}, true);

// What follows typing, another key, a lost post or someone else's move is no second half of anything.
const release = (selector) => findAll(selector).forEach((it) => delete it.dataset.uiHeld);
on("input", ({ target }) => target.type === "text" && release("[data-ui-held]"));
on("keydown", ({ key }) => /Escape|Tab|Arrow/.test(key) && release("[data-ui-held]"));
on("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
on("htmx:finally:request", ({ detail: { ctx } }) => !ctx.response && release("button[data-ui-held]"));
const isTheirMove = ({ kind, seat }) => seat && ["played", "drew", "passed"].includes(kind);
on("uno:before", ({ detail: news }) => news.some(isTheirMove) && release("[data-ui-held=move]"));

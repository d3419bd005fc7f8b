// Keyboard play, and keeping the focus somewhere useful as cards and buttons come and go.
const { body, find, findAll, byId, on, settings } = uno;

let usingKeys;
on("pointerdown", () => (usingKeys = false));

const bestFirst = ["#roulette button", "#cards button:not([aria-disabled])", "#move button:enabled", "#cards button", "#next .main"];
const bestControl = () => bestFirst.map((it) => find(it)).find(Boolean);

// A tap need not bring the focus here. It would restyle the page twice: on coming, and when the button goes.
on("mousedown", (event) => {
  if (document.activeElement === body && event.target.closest("#hand [name], #action-buttons, #deck, #next button")) event.preventDefault();
});

on("keydown", (event) => {
  usingKeys = true;
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, .sheet[data-ui-open]")) return;
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (step && byId("cards") && !event.target.matches("#log, #chat, #story, #scores")) {
    const buttons = findAll("button", find(".picker[data-ui-open], #roulette") ?? byId("cards"));
    const at = buttons.indexOf(document.activeElement);
    event.preventDefault();
    (at < 0 ? bestControl() : buttons[(at + step + buttons.length) % buttons.length])?.focus();
  } else if (settings.keys && !event.repeat) {
    const selector = { d: "#draw", p: "#pass", u: "#call button", c: "#catch button", h: "#ask-hint" }[event.key.toLowerCase()];
    if (selector) find(selector)?.click();
  }
});

const refocus = () => {
  const focused = document.activeElement;
  const lost = focused === body || focused.disabled || (byId("roulette") && focused.closest("#cards"));
  if (!usingKeys || !lost || !getSelection().isCollapsed) return;
  // The second half of a double Enter must not press whatever comes next.
  if (find("#shield[data-ui-held]")) setTimeout(refocus, 50);
  else (find(".sheet[data-ui-open]") ?? bestControl())?.focus({ preventScroll: true });
};
// The twin of a card that has just been played inherits its element, and must not inherit the focus.
on("uno:frame", () => find("#shield[data-ui-held=move]") && find("#cards :focus")?.blur());
on("uno:frame", refocus);

// Drag a card to the pile. A copy follows the pointer, so no frame can disturb the drag.
// Emits `uno:released`, with where the pointer let go.
const { find, byId, on, emit, centre, place, timer, mark, effect, moveSent } = uno;

const threshold = 10;
const ghost = byId("ghost");
let drag;

// A hand that overflows must scroll under a finger, and so cannot be dragged from.
// It is measured again once the cards have slid into place, which a slow phone does late.
const measuring = timer();
const overflows = (hand) => hand.scrollHeight > hand.clientHeight + 1;
const measure = () => measuring(200, () => byId("hand")?.toggleAttribute("data-ui-scrolls", overflows(byId("hand"))));
on("uno:frame", ({ detail: { has } }) => has("hand") && measure());
addEventListener("resize", measure);
on("transitionend", ({ target }) => target.matches("#cards *") && measure());
measure();

on("pointerdown", (event) => {
  const card = event.target.closest("#cards button");
  delete ghost.dataset.uiDropped;
  if (card && !event.button && !drag && !moveSent()) drag = { id: card.id, pointer: event.pointerId, x: event.clientX, y: event.clientY };
});

on("pointermove", (event) => {
  if (drag?.pointer !== event.pointerId) return;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  const card = byId(drag.id);
  if (!drag.started && card && Math.hypot(x, y) > threshold) {
    drag.started = true;
    const [left, top] = centre(card);
    place(ghost, { left, top });
    ghost.dataset.card = card.dataset.card;
    mark(ghost, "uiFx", "drag", 1e6);
    card.dataset.uiDragged = "";
  }
  if (drag.started) place(ghost, { x, y });
});

const putAway = () => {
  if (drag?.started) return;
  if (ghost.dataset.uiFx === "drag") delete ghost.dataset.uiFx;
  delete find("[data-ui-dragged]")?.dataset.uiDragged;
};
on("uno:lowered", putAway);

const release = (event) => {
  if (drag?.pointer !== event.pointerId) return;
  const { id, started, x, y } = drag;
  drag = null;
  emit("uno:released", [event.clientX, event.clientY]);
  if (!started) return;
  const card = byId(id);
  const released = event.type === "pointerup";
  const onTable = released && document.elementFromPoint(event.clientX, event.clientY)?.closest(".arena");
  // A thumb that only wobbled meant to tap.
  const tapped = released && Math.hypot(event.clientX - x, event.clientY - y) < 2 * threshold;
  if (onTable || tapped) card?.click();
  // The browser follows a drag with a click of its own, which taps.js will ignore.
  ghost.dataset.uiDropped = "";
  // One that was played waits where it was dropped for the server's answer.
  if (onTable && card?.matches("[data-ui-lifted]")) return;
  putAway();
  if (!(onTable || tapped) || !card || card.matches("[aria-disabled]")) effect(ghost, "spring");
};
for (const name of ["pointerup", "pointercancel"]) on(name, release);

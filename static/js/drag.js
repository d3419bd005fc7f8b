// Drag a card to the pile. A copy follows the pointer, so no frame can disturb the drag.
// Emits `uno:released`, with where the pointer let go.
const { find, byId, on, emit, centre, place, mark, effect, moveSent } = uno;

const threshold = 10;
const ghost = byId("ghost");
let drag, dropping;

// A hand that overflows must scroll under a finger, and so cannot be dragged from.
// It is measured again once the cards have slid into place, which a slow phone does late.
let measuring;
const measure = () => {
  clearTimeout(measuring);
  measuring = setTimeout(() => {
    const hand = byId("hand");
    hand?.toggleAttribute("data-ui-scrolls", hand.scrollHeight > hand.clientHeight + 1);
  }, 200);
};
on("uno:frame", ({ detail: { has } }) => has("hand") && measure());
addEventListener("resize", measure);
on("transitionend", ({ target }) => target.matches("#cards *") && measure());
measure();

on("pointerdown", (event) => {
  const card = event.target.closest("#cards button");
  dropping = false;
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
  dropping = true;
  // One that was played waits where it was dropped for the server's answer.
  if (onTable && card?.matches("[data-ui-lifted]")) return;
  putAway();
  if (!(onTable || tapped) || !card || card.matches("[aria-disabled]")) effect(ghost, "spring");
};
on("pointerup", release);
on("pointercancel", release);

// The browser follows a drag with a click of its own.
addEventListener("click", (event) => {
  if (dropping && event.detail) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

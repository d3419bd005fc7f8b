// Turns new events into the animations of moments.css. A reconnect brings no news, so replays none.
const { body, find, findAll, byId, on, settings, centre, place, effect } = uno;

const [landMs, flightMs, mostProps] = [300, 420, 40];
const props = byId("props");
let was, spots, held, logShown;

// Measuring makes the browser lay the page out early. Seats and piles keep their places, so once is enough.
const forget = () => (spots = null);
for (const name of ["resize", "scroll"]) addEventListener(name, forget);
const measure = () => {
  // Not during a Flip's animation, which moves everything.
  // With only the hand on show, the moments are left to the shared screen.
  if (spots || find("[data-ui-fx=turn-over], .hand-only")) return;
  spots = new Map(findAll(".seat, #deck, #discard, #hand").map((it) => [it.id, centre(it)]));
  logShown = byId("log").offsetParent;
};
const at = (seat) => spots.get(seat?.id ?? "hand");
const inPlay = () => [...findAll(".seat:not(.out)"), ...findAll("#cards button").slice(0, 1).fill(null)];
const travel = (element, [x, y], [left, top]) => place(element, { x: x - left, y: y - top, left, top });

// Something that is on the page only for its animation. `force` is the number of cards at stake.
const prop = (name, from, to, delay, text = "", force = 0) => {
  const it = Object.assign(document.createElement("i"), { textContent: text });
  if (props.children.length > mostProps) return it;
  it.style.cssText = `animation-delay: ${delay}ms; --force: ${Math.min(force, 12)}`;
  it.dataset.uiFx = name;
  travel(it, from, to);
  setTimeout(() => it.remove(), delay + 1400);
  return props.appendChild(it);
};
const stamp = (name, spot, ...rest) => prop(name, spot, spot, ...rest);
const gap = (count) => Math.min(110, 700 / count);
const deal = (count, from, to, delay) => [...Array(Math.min(count, 25)).keys()].forEach((it) => prop("fly", from, to, delay + it * gap(count)).classList.add("back"));
const later = (delay, element, name) => setTimeout(effect, delay, element, name);

const draws = ({ kind, seat, amount }, delay) => {
  deal(amount, spots.get("deck"), at(seat), delay);
  // They can be played at once, but show only as their flights end.
  if (!seat) findAll("#cards .new").forEach((card, index) => card.animate({ opacity: [0, 1] }, { delay: delay + flightMs - 80 + index * gap(amount), duration: 80, fill: "backwards" }));
  if (kind === "drew") return;
  stamp("blow", at(seat), delay + flightMs / 2, `+${amount}`, amount);
  later(delay + flightMs, amount >= (seat ? 6 : 4) ? find(".arena") : seat, amount >= 6 ? "quake" : "shake");
};
const verdict = ({ kind, seat, target }) => prop(kind, at(seat), at(target), 0) && 600;

// Each starts after `delay`, and may return how long whatever follows from it should wait.
const moments = {
  played({ seat, amount, card, landed }) {
    const [top, pile] = [find("#discard i"), spots.get("discard")];
    if (landed) return;
    byId("was").dataset.card = was;
    // Putting an element back in the page starts its animation afresh, and costs no early layout.
    if (top.dataset.uiFx) top.after(top);
    travel(top, (!seat && held) || at(seat), pile);
    effect(top, amount ? "slam" : "land");
    const stack = +find("#discard strong")?.textContent;
    if (amount) stamp("shock", pile, landMs, "", stack || amount);
    if (stack > amount) stamp("stack", pile, landMs, `+${stack}`, stack);
    if (card.endsWith("everyone")) for (const it of inPlay()) if (it !== seat) moments.skipped({ seat: it }, landMs);
    return landMs;
  },
  drew: draws,
  took: draws,
  turned_up: draws,
  shed: ({ seat, amount }, delay) => deal(amount, at(seat), spots.get("discard"), delay),
  skipped: ({ seat }, delay) => void stamp("skip", at(seat), delay),
  reversed: (_, delay) => void stamp("reverse", spots.get("discard"), delay),
  swapped: ({ seat, target }) => [[seat, target], [target, seat]].forEach(([from, to]) => deal(5, at(from), at(to), 0)),
  rotated() {
    const round = inPlay();
    if (find("#felt.rev")) round.reverse();
    round.forEach((it, index) => deal(3, at(it), at(round[(index + 1) % round.length]), 0));
  },
  flipped: () => delete byId("was").dataset.card && void effect(byId("stage"), "turn-over"),
  spun: () => stamp("wheel", spots.get("deck"), 0) && 600,
  challenge_won: verdict,
  challenge_lost: verdict,
  called: ({ seat }) => void stamp("shout", at(seat), 0, props.dataset.uno),
  caught: ({ seat, target }) => prop("caught", at(seat), at(target), 0, props.dataset.caught) && 600,
  knocked_out: ({ seat }, delay) => stamp("knockout", at(seat), delay + 900, props.dataset.out) && void later(delay + 900, seat, "topple"),
};

on("uno:released", ({ detail }) => (held = detail));
on("keydown", ({ target }) => target.matches("#cards *") && (held = centre(target)));

on("uno:landing", ({ detail: note }) => {
  measure();
  note.landed = true;
  if (spots) prop("herald", (!note.seat && held) || at(note.seat), spots.get("discard"), 0).dataset.card = note.card;
});

on("uno:before", ({ detail: news }) => {
  if (!news.length || !byId("piles")) return;
  was = find("#discard i").dataset.card;
  measure();
});

on("uno:frame", ({ detail: { has, news } }) => {
  if (has("stage")) forget();
  if (news.some(({ kind }) => ["won", "dealt"].includes(kind))) {
    effect(byId("stage"), "appear");
    return effect(find(".round-end .me, .shared-screen .round-end") && body, "win");
  }
  if (!news.length || !spots || settings.calm) return;

  // In a log that is on show, the lines make room for the new one by sliding.
  const lines = logShown || find("#log-sheet[data-ui-open]") ? findAll("#log:not([data-ui-reading]) li") : [];
  const top = lines[0]?.offsetTop - lines[news.length]?.offsetTop;
  for (const line of lines) line.animate({ translate: [`0 ${top}px`, 0] }, 180);

  news.reduce((delay, note) => delay + (moments[note.kind]?.(note, delay) ?? 0), 0);
  if (news.some(({ kind, seat, target }) => kind === "rotated" || (kind === "swapped" && !(seat && target)))) effect(byId("cards"), "arrive");
  held = null;
});

// Turns new events into the animations of motion.css. A reconnect brings no news, so replays none.
const { body, find, findAll, byId, on, settings, centre, place, effect } = uno;

let was, spots, held, logShown;

// Putting an element back in the page starts its animation afresh, and costs no early layout.
const fly = (element, name, [x, y], [left, top]) => {
  if (element.dataset.uiFx) element.after(element);
  place(element, { x: x - left, y: y - top, left, top });
  effect(element, name);
};

on("uno:released", ({ detail }) => (held = detail));
on("keydown", ({ target }) => target.matches("#cards *") && (held = centre(target)));

// Measuring makes the browser lay the page out early. Seats and piles keep their places, so once is enough.
const forget = () => (spots = null);
for (const name of ["resize", "scroll"]) addEventListener(name, forget);

on("uno:before", ({ detail: news }) => {
  if (!news.length || !byId("piles")) return;
  was = find("#discard i").dataset.card;
  // Do not measure during a Flip's animation, which moves everything.
  if (spots || find("[data-ui-fx=turn-over]")) return;
  spots = new Map(findAll(".seat, #deck, #discard, #hand").map((it) => [it.id, centre(it)]));
  logShown = byId("log").offsetParent;
});

on("uno:frame", ({ detail: { has, news } }) => {
  if (has("stage")) forget();
  const [hand, stage] = [byId("hand"), byId("stage")];
  if (news.some(({ kind }) => ["won", "dealt"].includes(kind))) {
    effect(stage, "appear");
    return effect(find(".round-end .me") && body, "win");
  }
  if (!news.length || !spots || settings.calm) return;

  // In a log that is on show, the lines make room for the new one by sliding.
  const lines = logShown || find("#log-sheet[data-ui-open]") ? findAll("#log:not([data-ui-reading]) li") : [];
  const top = lines[0]?.offsetTop - lines[news.length]?.offsetTop;
  for (const line of lines) line.animate({ translate: [`0 ${top}px`, 0] }, 180);

  for (const { kind, seat, amount } of news) {
    const spot = spots.get((seat || hand).id);
    if (kind === "played") {
      byId("was").dataset.card = was;
      fly(find("#discard i"), "land", (!seat && held) || spot, spots.get("discard"));
      held = null;
    } else if (["drew", "took", "turned_up"].includes(kind)) {
      // There are three backs. Move each to the end as it is used, so that none is reused in flight.
      findAll("#props .back").slice(0, amount).forEach((card, index) => {
        byId("shout").before(card);
        card.style.animationDelay = `${index * 110}ms`;
        fly(card, "fly", spots.get("deck"), spot);
      });
    } else if (kind === "called") {
      fly(byId("shout"), "shout", spot, spot);
    } else if (["skipped", "knocked_out"].includes(kind)) {
      effect(seat || hand, "shake");
    } else if (kind === "flipped") {
      delete byId("was").dataset.card;
      effect(stage, "turn-over");
    } else if (["swapped", "rotated"].includes(kind)) {
      for (const it of findAll(".seat > span, #cards")) effect(it, "turn-over");
    }
  }
});

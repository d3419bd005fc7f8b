// Turns new events into the animations of motion.css. A reconnect brings no news, so replays none.
if (table) {
  const flyers = findAll("#props .back");
  let before, was, deck, pile, starts;

  const startFrom = (element, [x, y], [left, top]) => place(element, { x: x - left, y: y - top, left, top });

  const lines = () => new Map(byId("log").offsetParent && findAll("#log li").map((it) => [it, it.offsetTop]));

  // Seats and piles keep their places, so they are measured while the old layout still stands.
  on("uno:before", ({ detail: news }) => {
    starts = byId("piles") && !settings.calm && news.map(({ seat }) => centre(seat || byId("hand")));
    if (!starts?.length) return;
    [deck, pile] = findAll("#deck i, #discard").map(centre);
    was = find("#discard i").dataset.card;
    before = lines();
  });

  on("uno:frame", ({ detail: { news } }) => {
    const hand = byId("hand");
    const stage = byId("stage");
    if (news.some(({ kind }) => kind === "won" || kind === "dealt")) {
      effect(stage, "appear");
      return effect(find(".finale .me") && body, "win");
    }
    if (!starts?.length || !byId("piles")) return;

    // In a log that is on show, the lines make room for the new one by sliding.
    for (const [line, top] of before.size ? lines() : []) {
      line.animate({ translate: [`0 ${before.get(line) - top}px`, "0 0"] }, 180);
    }

    news.forEach(({ kind, seat, amount }, index) => {
      const [left, top] = starts[index];
      if (kind === "played") {
        const card = find("#discard i");
        byId("was").dataset.card = was;
        startFrom(card, [left, top], pile);
        effect(card, "land");
      } else if (["drew", "took", "turned_up"].includes(kind)) {
        for (const flyer of flyers.slice(0, amount)) {
          startFrom(flyer, deck, [left, top]);
          effect(flyer, "fly");
        }
      } else if (kind === "called") {
        place(byId("shout"), { left: Math.max(64, Math.min(left, innerWidth - 64)), top });
        effect(byId("shout"), "shout");
      } else if (["skipped", "knocked_out"].includes(kind)) {
        effect(seat || hand, "shake");
      } else if (kind === "flipped") {
        delete byId("was").dataset.card;
        effect(stage, "turn-over");
      } else if (["swapped", "rotated"].includes(kind)) {
        for (const it of findAll(".seat > span, #cards")) effect(it, "turn-over");
      }
    });
  });
}

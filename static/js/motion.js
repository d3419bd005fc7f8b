// Turns new events into the animations of motion.css. A reconnect brings no news, so replays none.
if (table) {
  let was, deck, pile, starts;

  const start = (element, [x, y], [left, top]) => place(element, { x: x - left, y: y - top, left, top });

  // Seats and piles keep their places, so they are measured while the old layout still stands.
  on("uno:before", ({ detail: news }) => {
    starts = byId("piles") && !settings.calm && news.map(({ seat }) => centre(seat || byId("hand")));
    if (!starts?.length) return;
    [deck, pile] = findAll("#deck i, #discard").map(centre);
    was = find("#discard i").dataset.card;
  });

  on("uno:frame", ({ detail: { news } }) => {
    const hand = byId("hand");
    const stage = byId("stage");
    if (news.some(({ kind }) => ["won", "dealt"].includes(kind))) {
      effect(stage, "appear");
      return effect(find(".finale .me") && body, "win");
    }
    if (!starts?.length || !byId("piles")) return;

    // In a log that is on show, the lines make room for the new one by sliding.
    const lines = findAll("#log li");
    const top = lines[0]?.offsetTop - lines[news.length]?.offsetTop;
    for (const line of lines) line.animate({ translate: [`0 ${top}px`, 0] }, 180);

    news.forEach(({ kind, seat, amount }, index) => {
      const [left, top] = starts[index];
      if (kind === "played") {
        const card = find("#discard i");
        byId("was").dataset.card = was;
        start(card, [left, top], pile);
        effect(card, "land");
      } else if (["drew", "took", "turned_up"].includes(kind)) {
        for (const card of findAll("#props .back").slice(0, amount)) {
          start(card, deck, [left, top]);
          effect(card, "fly");
        }
      } else if (kind === "called") {
        place(byId("shout"), { left, top });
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

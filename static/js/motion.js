// Turns new events into the animations of motion.css. A reconnect brings no news, so replays none.
if (table) {
  let was, spots;

  const start = (element, [x, y], [left, top]) => place(element, { x: x - left, y: y - top, left, top });

  // Measuring makes the browser lay the page out early. Seats and piles keep their places, so once is enough.
  const forget = () => (spots = null);
  addEventListener("resize", forget);
  addEventListener("scroll", forget);

  on("uno:before", ({ detail: news }) => {
    if (!news.length || !byId("piles")) return;
    was = find("#discard i").dataset.card;
    // While the table turns over, nothing is where it belongs.
    if (!find("[data-ui-fx=turn-over]")) spots ??= new Map(findAll(".seat, #deck, #discard, #hand").map((it) => [it.id, centre(it)]));
  });

  on("uno:frame", ({ detail: { has, news } }) => {
    if (has("stage")) forget();
    const hand = byId("hand");
    const stage = byId("stage");
    if (news.some(({ kind }) => ["won", "dealt"].includes(kind))) {
      effect(stage, "appear");
      return effect(find(".finale .me") && body, "win");
    }
    if (!news.length || !spots || settings.calm) return;

    // In a log that is on show, the lines make room for the new one by sliding.
    const lines = findAll("#log li");
    const top = lines[0]?.offsetTop - lines[news.length]?.offsetTop;
    for (const line of lines) line.animate({ translate: [`0 ${top}px`, 0] }, 180);

    for (const { kind, seat, amount } of news) {
      const [left, top] = spots.get((seat || hand).id);
      if (kind === "played") {
        const card = find("#discard i");
        byId("was").dataset.card = was;
        start(card, [left, top], spots.get("discard"));
        effect(card, "land");
      } else if (["drew", "took", "turned_up"].includes(kind)) {
        for (const card of findAll("#props .back").slice(0, amount)) {
          start(card, spots.get("deck"), [left, top]);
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
    }
  });
}

// Turns new events into the animations of motion.css. A reconnect brings no news, so replays none.
if (table) {
  const flyers = findAll("#props .back");
  let before, was;

  const startFrom = (element, [x, y], [left, top]) => place(element, { x: x - left, y: y - top, left, top });
  const cardPlaces = () => new Map(findAll("#cards button").map((card) => [card, [card.offsetLeft, card.offsetTop]]));

  on("uno:before", ({ detail: { has } }) => {
    before = has("hand") && cardPlaces();
    was = find("#discard i")?.dataset.card;
  });

  // Cards that made room for another slide there rather than jump.
  const slide = () => {
    for (const [card, [x, y]] of cardPlaces()) {
      const [oldX, oldY] = before.get(card) ?? [x, y];
      if (oldX !== x || oldY !== y) card.animate({ translate: [`${oldX - x}px ${oldY - y}px`, "0 0"] }, 180);
    }
  };

  on("uno:frame", ({ detail: { news } }) => {
    const hand = byId("hand");
    if (!byId("piles")) return news.some((note) => note.kind === "won") && effect(find("#status.me") && body, "win");
    if (before) {
      hand.toggleAttribute("data-ui-scrolls", hand.scrollHeight > hand.clientHeight + 1);
      if (!settings.calm) slide();
    }
    for (const { kind, seat, amount } of news) {
      const from = seat || hand;
      if (kind === "played") {
        const card = find("#discard i");
        if (was) byId("was").dataset.card = was;
        startFrom(card, centre(from), centre(byId("discard")));
        effect(card, "land");
      } else if (["drew", "took", "turned_up"].includes(kind)) {
        flyers.slice(0, amount).forEach((flyer, index) => {
          startFrom(flyer, centre(find("#deck i")), centre(from));
          flyer.style.setProperty("--wait", `${index * 110}ms`);
          effect(flyer, "fly");
        });
      } else if (kind === "called") {
        const [left, top] = centre(from);
        place(byId("shout"), { left: Math.max(64, Math.min(left, innerWidth - 64)), top });
        effect(byId("shout"), "shout");
      } else if (["skipped", "knocked_out"].includes(kind)) {
        effect(from, "shake");
      } else if (kind === "flipped") {
        delete byId("was").dataset.card;
        effect(byId("stage"), "turn-over");
      } else if (["swapped", "rotated", "dealt"].includes(kind)) {
        for (const it of findAll(".seat > span, #cards")) effect(it, "turn-over");
      }
    }
  });
}

// Morphs each frame into the page, and announces what is new in it.
if (table) {
  const page = byId("stage").dataset.page;
  const parser = document.createElement("template");

  const notes = (within) =>
    findAll("[data-e]", within)
      .map(({ id, dataset }) => {
        const [number, kind, seat, amount] = dataset.e.split(" ");
        return { id, number: +number, kind, seat: seat && byId(`s${seat}`), amount: +amount || 1 };
      })
      .sort((a, b) => a.number - b.number);
  let seen = notes().pop()?.number ?? 0;

  on("uno:receive", ({ detail: { html, first } }) => {
    parser.innerHTML = html;
    const arrived = parser.content.getElementById("stage")?.dataset.page ?? page;
    // Builds overlap in a deploy and answer in turn, so a page reloads for that once a minute.
    const rebuilt = arrived.replace(/p$/, "") !== page.replace(/p$/, "");
    if (rebuilt ? Date.now() - kept("sessionStorage", "reloaded") > 60000 : arrived !== page) {
      if (rebuilt) kept("sessionStorage", "reloaded", Date.now());
      return emit("uno:gone");
    }
    if (!html) return;

    const has = (id) => html.includes(` id="${id}"`);
    const fresh = notes(parser.content).filter(({ number }) => number > seen);
    const missed = first || document.hidden || fresh.length > 6;
    const news = missed ? [] : fresh;
    emit("uno:before", news);
    for (const it of parser.content.children) if (byId(it.id)) morph(byId(it.id), it);
    for (const { id, number } of fresh) {
      byId(id).parentNode.prepend(byId(id));
      seen = number;
    }
    emit("uno:frame", { has, news, missed: missed && fresh.length });
  });

  on("uno:gone", () => body.dataset.uiLeaving || location.replace(table));
}

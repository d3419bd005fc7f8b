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
    const regions = [...parser.content.children];
    const arrived = parser.content.getElementById("stage")?.dataset.page ?? page;
    // Builds overlap in a deploy and answer in turn, so a page reloads for that once a minute.
    const otherBuild = arrived.replace(/p$/, "") !== page.replace(/p$/, "");
    if (otherBuild ? Date.now() - kept("sessionStorage", "reloaded") > 60000 : arrived !== page) {
      if (otherBuild) kept("sessionStorage", "reloaded", Date.now());
      return emit("uno:gone");
    }
    if (!regions.length) return;

    const ids = findAll("[id]", parser.content).map((it) => it.id);
    const has = (id) => ids.includes(id);
    const fresh = notes(parser.content).filter((note) => note.number > seen);
    const missed = first || document.hidden || fresh.length > 6;
    const news = missed ? [] : fresh;
    emit("uno:before", news);
    for (const region of regions) {
      const old = byId(region.id);
      if (old) morph(old, region);
    }
    for (const note of fresh) {
      byId(note.id).parentNode.prepend(byId(note.id));
      seen = note.number;
    }
    emit("uno:frame", { has, news, missed: missed && fresh.length > 0 });
  });

  on("uno:gone", () => body.dataset.uiLeaving || location.replace(table));
}

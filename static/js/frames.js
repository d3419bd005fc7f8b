// Morphs each frame into the page, and announces what is new in it.
if (table) {
  const page = byId("stage").dataset.page;
  const parser = document.createElement("template");

  const notes = () =>
    findAll("#log [data-e]")
      .map((line) => {
        const [number, kind, seat, amount] = line.dataset.e.split(" ");
        return { line, number: +number, kind, seat: seat && byId(`s${seat}`), amount: +amount || 1 };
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
    const has = (id) => parser.content.getElementById(id);
    const labels = findAll("#status, #piles small, .seat > span").map((it) => [it, it.textContent]);
    emit("uno:before", { has });
    htmx.swap({
      text: html,
      sourceElement: body,
      target: body,
      swap: "none",
      selectOOB: regions.map(({ id }) => `#${id}:outerMorph`).join(),
    });

    // New words get new nodes: a screen reader then reads them whole, and none is seen to move.
    for (const [it, text] of labels) if (it.textContent !== text) it.replaceChildren(...it.cloneNode(true).childNodes);

    const fresh = notes().filter((note) => note.number > seen);
    for (const note of fresh) {
      byId("log").prepend(note.line);
      seen = note.number;
    }
    const missed = first || document.hidden || fresh.length > 6;
    emit("uno:frame", { has, news: missed ? [] : fresh, missed: missed && fresh.length > 0 });
  });

  on("uno:gone", () => body.dataset.uiLeaving || location.replace(table));
}

// Has htmx swap in each frame from `uno:receive`, between the events `uno:before` and `uno:frame`.
const { body, findAll, byId, on, emit, stored } = uno;

const page = byId("stage").dataset.page;
const parser = document.createElement("template");
const note = ({ id, dataset }) => {
  const [number, kind, seat, amount] = dataset.e.split(" ");
  return { id, number: +number, kind, seat: seat && byId(`s${seat}`), amount: +amount || 1 };
};
const notes = (within) => findAll("[data-e]", within).map(note).sort((a, b) => a.number - b.number);
let seen = notes().pop()?.number ?? 0;

// Changed text is replaced, not edited. A screen reader then reads all of a line, and no word is seen to slide.
htmx.registerExtension("fresh-text", {
  htmx_before_morph_node(old, { newNode }) {
    if (old.innerHTML === newNode.innerHTML) return;
    for (const it of [...old.childNodes]) if (!it.tagName || old.matches("p, span")) it.remove();
  },
});

on("uno:receive", ({ detail: { html, first } }) => {
  parser.innerHTML = html;
  const arrived = parser.content.getElementById("stage")?.dataset.page ?? page;
  // In a deploy the old and new builds take turns to answer, so reload at most once a minute.
  if (arrived !== page && Date.now() - stored("sessionStorage", "reloaded") > 60000) {
    stored("sessionStorage", "reloaded", Date.now());
    return emit("uno:gone");
  }
  if (!html) return;

  const has = (id) => html.includes(` id="${id}"`);
  const fresh = notes(parser.content).filter(({ number }) => number > seen);
  const missed = first || document.hidden || fresh.length > 6;
  const news = missed ? [] : fresh;
  emit("uno:before", news);
  const regions = [...parser.content.children].map(({ id }) => `#${id}:outerMorph`);
  // With no delay or transition to wait for, the page has changed when this returns.
  htmx.swap({ sourceElement: body, text: html, selectOOB: regions.join(), swap: "none" });
  for (const { id } of fresh) byId(id).parentNode.prepend(byId(id));
  seen = fresh[fresh.length - 1]?.number ?? seen;
  emit("uno:frame", { has, news, missed: missed && fresh.length });
});

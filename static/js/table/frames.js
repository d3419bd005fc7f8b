// Has htmx swap in each frame from `uno:receive`, between the events `uno:before` and `uno:frame`.
// Emits `uno:landing` for a card that has to be seen to land before its frame changes every hand.
const { body, findAll, byId, on, emit, stored, settings, timer, myTurn } = uno;

const page = byId("stage").dataset.page;
const parser = document.createElement("template");
// The reader's own seat, which has no number on the page, is null.
const note = ({ id, dataset }) => {
  const [number, kind, seat, amount, target, card = ""] = dataset.e.split(" ");
  return { id, number: +number, kind, seat: byId(`s${seat}`), amount: +amount, target: byId(`s${target}`), card };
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

const landing = timer();
let waiting;
const catchUp = () => {
  landing();
  waiting?.();
  waiting = null;
};

on("uno:receive", ({ detail: { html, first } }) => {
  catchUp();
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
  const missed = first || document.hidden || fresh.length > 7;
  const news = missed ? [] : fresh;
  const regions = [...parser.content.children].map(({ id }) => `#${id}:outerMorph`);
  seen = fresh[fresh.length - 1]?.number ?? seen;
  waiting = () => {
    const wasMyTurn = myTurn();
    emit("uno:before", news);
    // With no delay or transition to wait for, the page has changed when this returns.
    htmx.swap({ sourceElement: body, text: html, selectOOB: regions.join(), swap: "none" });
    for (const { id } of fresh) byId(id).parentNode.prepend(byId(id));
    emit("uno:frame", { has, news, missed: missed && fresh.length, turnCame: !wasMyTurn && !!myTurn() });
  };
  const cause = news.find(({ card }) => card);
  if (!cause || settings.calm || !news.some(({ kind }) => ["flipped", "swapped", "rotated"].includes(kind))) return catchUp();
  emit("uno:landing", cause);
  landing(450, catchUp);
});

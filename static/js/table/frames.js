// Has htmx swap in each frame from `uno:receive`, between the events `uno:before` and `uno:frame`.
// Emits `uno:landing` for a card that has to be seen to land before its frame changes every hand.
const { body, find, byId, on, emit, stored, settings, timer, myTurn } = uno;

const page = byId("stage").dataset.page;
// The events in some lines of the log. The reader's own seat, which has no number on the page, is null.
const note = ([, id, event]) => {
  const [number, kind, seat, amount, target, card = ""] = event.split(" ");
  return { id, number: +number, kind, seat: byId(`s${seat}`), amount: +amount, target: byId(`s${target}`), card };
};
const notes = (html) => [...html.matchAll(/<li id="(\w+)" data-e="(.*?)"/g)].map(note).sort((a, b) => a.number - b.number);
let seen = notes(byId("log").innerHTML).pop()?.number ?? 0;

const unwired = "[hx-boost]:not([data-htmx-powered]), [hx-get]:not([data-htmx-powered])";
let api;
htmx.registerExtension("regions", {
  init: (given) => (api = given),
  // The swap style `regions` morphs each element into its namesake, and returns those that htmx must wire up.
  // Swapping them out of band would copy, announce and search every one.
  handle_swap: (style, _, frame) =>
    style === "regions" &&
    [...frame.children].flatMap((region) => {
      const [{ id }, alone] = [region, new DocumentFragment()];
      if (!byId(id)) return [];
      alone.append(region);
      api.morph(byId(id), alone);
      return byId(id).matches(unwired) || find(unwired, byId(id)) ? byId(id) : [];
    }),
  // Changed text is replaced, not edited. A screen reader then reads all of a line, and no word is seen to slide.
  htmx_before_morph_node(old, { newNode }) {
    if (old.isEqualNode(newNode)) return false;
    if (old.textContent === newNode.textContent) return;
    if (old.matches("p, span")) old.textContent = "";
    for (const it of [...old.childNodes]) if (it.data?.trim()) it.remove();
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
  const arrived = html.match(/<main id="stage"[^>]* data-page="(.*?)"/)?.[1] ?? page;
  // In a deploy the old and new builds take turns to answer, so reload at most once a minute.
  if (arrived !== page && Date.now() - stored("sessionStorage", "reloaded") > 60000) {
    stored("sessionStorage", "reloaded", Date.now());
    return emit("uno:gone");
  }
  if (!html) return;

  const has = (id) => html.includes(` id="${id}"`);
  const fresh = notes(html).filter(({ number }) => number > seen);
  const missed = first || document.hidden || fresh.length > 7;
  const news = missed ? [] : fresh;
  seen = fresh[fresh.length - 1]?.number ?? seen;
  waiting = () => {
    const wasMyTurn = myTurn();
    emit("uno:before", news);
    // With no delay or transition to wait for, the page has changed when this returns.
    htmx.swap({ sourceElement: body, target: body, text: html, swap: "regions" });
    for (const { id } of fresh) byId(id).parentNode.prepend(byId(id));
    emit("uno:frame", { has, news, missed: missed && fresh.length, turnCame: !wasMyTurn && !!myTurn() });
  };
  const cause = news.find(({ card }) => card);
  if (!cause || settings.calm || !news.some(({ kind }) => ["flipped", "swapped", "rotated"].includes(kind))) return catchUp();
  emit("uno:landing", cause);
  landing(450, catchUp);
});

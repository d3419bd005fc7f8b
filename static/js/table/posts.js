// Answers a tap while htmx posts its form, and shows refusals, failures and a lost connection.
// Emits `uno:posted` and `uno:lowered`. Shows any `uno:toast`.
const { body, root, find, findAll, byId, on, emit, onClick, timer, effect, myTurn } = uno;

const { dataset } = body;
const toasts = byId("toasts");
const [fading, asking] = [timer(), timer()];
const troubles = { unsaved: false, offline: false };
let answered;

const report = (trouble, yes) => {
  troubles[trouble] = yes;
  const text = troubles.unsaved ? dataset.unsaved : troubles.offline ? dataset.offline : "";
  if (byId("banner").textContent !== text) byId("banner").textContent = text;
  if (yes && trouble === "unsaved") asking(2000, async () => report(trouble, !(await fetch(`${root}/healthz`).catch(() => {}))?.ok));
};
on("uno:connected", ({ detail }) => report("offline", !detail));

const lower = () => {
  for (const it of findAll("[data-ui-lifted]")) delete it.dataset.uiLifted;
  emit("uno:lowered");
};

// A refusal arrives as markup. Script's own messages reuse the same box.
on("uno:toast", ({ detail }) => {
  if (detail) toasts.textContent = detail;
  fading(4000, () => toasts.replaceChildren());
});
emit("uno:toast");
for (const name of ["uno:opened", "uno:posted"]) on(name, () => toasts.replaceChildren());

const dropHint = () => byId("hint")?.remove();
onClick("#hint", dropHint);
on("keydown", ({ key }) => key === "Escape" && dropHint());

onClick("#cards [aria-disabled]", (card, event) => {
  event.preventDefault();
  effect(card, "shake");
  const ask = myTurn() && find("#status span").textContent.trim();
  emit("uno:toast", ask ? `${dataset.noFit} ${ask}.` : dataset.notNow);
});

on("htmx:config:request", (event) => {
  const { action, body: fields, submitter } = event.detail.ctx.request;
  const prompt = fields.get("prompt");
  if (prompt && prompt === answered) return event.preventDefault();
  answered = prompt ?? answered;
  if (action.endsWith("/actions") && submitter) submitter.dataset.uiLifted = "";
  if (action.endsWith("/leave")) dataset.uiLeaving = "yes";
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  const status = ctx.response?.status;
  if (status < 300) return emit("uno:posted", ctx.request);
  // Sending it again is safe: the server takes one answer for each prompt.
  answered = null;
  delete dataset.uiLeaving;
  lower();
  if (status === 503) report("unsaved", true);
  emit("uno:toast", status < 500 ? null : dataset.notSent);
});

on("uno:frame", ({ detail: { has } }) => {
  if (["hand", "move", "call", "catch"].some(has)) lower();
  if (has("hand")) dropHint();
  const title = myTurn() ? `${find("#status strong").textContent} · UNO` : "UNO";
  if (document.title !== title) document.title = title;
});

// Answers a tap while htmx posts its form, and shows refusals, failures and a lost connection.
// Emits `uno:posted`, `uno:accepted` and `uno:lowered`. Shows any `uno:toast`.
const { body, find, findAll, byId, on, emit, onClick, effect, myTurn } = uno;

const { dataset } = body;
const toasts = byId("toasts");
let answered, fading, offline, unsaved;

const showBanner = () => {
  const text = unsaved ? dataset.unsaved : offline ? dataset.offline : "";
  if (byId("banner").textContent !== text) byId("banner").textContent = text;
};
const lower = () => {
  for (const it of findAll("[data-ui-lifted]")) delete it.dataset.uiLifted;
  emit("uno:lowered");
};

const untilSaving = async () => {
  unsaved = !(await fetch("/healthz").catch(() => {}))?.ok;
  showBanner();
  if (unsaved) setTimeout(untilSaving, 2000);
};

// A refusal arrives as markup. Script's own messages reuse the same box.
on("uno:toast", ({ detail }) => {
  if (detail) toasts.textContent = detail;
  clearTimeout(fading);
  fading = setTimeout(() => toasts.replaceChildren(), 4000);
});
emit("uno:toast");
on("uno:opened", () => toasts.replaceChildren());

on("uno:connected", ({ detail }) => {
  offline = !detail;
  showBanner();
});

onClick("#cards [aria-disabled]", (card, event) => {
  event.preventDefault();
  effect(card, "shake");
  const ask = myTurn() && find("#status span").textContent.trim();
  emit("uno:toast", ask ? `${dataset.noFit} ${ask}.` : dataset.notNow);
});

// The second half of a double tap must not land on whatever has taken the button's place.
onClick("#move button, #cards [name], #deck, .danger", (_, event) => event.detail > 1 && event.preventDefault());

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
  if (status < 300) {
    toasts.replaceChildren();
    emit("uno:posted", ctx.request);
    return emit("uno:accepted", +ctx.response.headers.get("X-Version"));
  }
  // Sending it again is safe: the server takes one answer for each prompt.
  answered = null;
  delete dataset.uiLeaving;
  lower();
  if (status === 503 && !unsaved) {
    unsaved = true;
    showBanner();
    setTimeout(untilSaving, 2000);
  }
  emit("uno:toast", status < 500 ? null : dataset.notSent);
});

on("uno:frame", ({ detail: { has } }) => {
  if (["hand", "move", "call", "catch"].some(has)) lower();
  document.title = myTurn() ? `${find("#status strong").textContent} · UNO` : "UNO";
});

// What happens around a post: the tap is answered at once, and a refusal or a failure is shown.
if (table) {
  const { dataset } = body;
  const toasts = byId("toasts");
  let answered, fading, offline, unsaved;

  const showBanner = () => {
    const text = unsaved ? dataset.unsaved : offline ? dataset.offline : "";
    if (byId("banner").textContent !== text) byId("banner").textContent = text;
  };
  const lower = () => findAll("[data-ui-lifted]").forEach((it) => delete it.dataset.uiLifted);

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
    const ask = myTurn() && find("#status span").textContent;
    emit("uno:toast", ask ? `${dataset.noFit} ${ask}.` : dataset.notNow);
  });

  // The second half of a double tap must not land on whatever has taken the button's place.
  onClick("#move button, #cards [name], #deck", (_, event) => event.detail > 1 && event.preventDefault());

  // A form that came in a frame is handed to htmx only when it is used.
  on("submit", ({ target }) => htmx.process(target), true);

  on("htmx:config:request", (event) => {
    const { request } = event.detail.ctx;
    const prompt = request.body.get("prompt");
    if (prompt && prompt === answered) return event.preventDefault();
    if (prompt) answered = prompt;
    if (request.action.endsWith("/actions") && request.submitter) request.submitter.dataset.uiLifted = "";
    if (request.action.endsWith("/leave")) dataset.uiLeaving = "yes";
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
    if (has("hand") || has("call") || has("catch")) lower();
    document.title = myTurn() ? `${find("#status strong").textContent} · UNO` : "UNO";
  });
}

// Keeps a proxy's answers out of the page, and looks after the elements that htmx polls.
const { body, on, ours, hiddenMs } = uno;

const polled = (ctx) => ctx.sourceEvent.type === "every";
let seenAt = Date.now();

// From here on, an answer that is not ours looks like no answer.
on("htmx:before:response", (event) => {
  if (ours(event.detail.ctx.response.raw)) return;
  delete event.detail.ctx.response;
  event.preventDefault();
});

// A hidden page soon stops asking for the open tables. Any other poll may be keeping a player present.
on("htmx:config:request", (event) => {
  if (!document.hidden) seenAt = Date.now();
  const forgotten = Date.now() - seenAt > (event.target.id === "open-tables" ? 1000 : hiddenMs);
  if (polled(event.detail.ctx) && (forgotten || !navigator.onLine)) event.preventDefault();
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (polled(ctx)) ctx.sourceElement.dataset.uiNote = ctx.response?.status < 500 ? "" : body.dataset.offline;
});

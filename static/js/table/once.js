// Gives each post a token, `once`, so that the server carries it out one time however often it arrives.
const { on } = uno;

// The tokens of the posts that have had no answer, which are used again if the same is sent again.
const unanswered = new Map();
const newToken = () => [...crypto.getRandomValues(new Uint32Array(4))].map((it) => it.toString(16).padStart(8, "0")).join("");

on("htmx:config:request", ({ detail: { ctx } }) => {
  const { action, method, body: fields } = ctx.request;
  fields.delete("once");
  if (method !== "POST" || fields.has("prompt")) return;
  ctx.post = `${action}?${new URLSearchParams(fields)}`;
  fields.set("once", unanswered.get(ctx.post) ?? newToken());
  // A line that is typed again while the first is on its way is meant twice.
  if (fields.has("text")) unanswered.delete(ctx.post);
  else unanswered.set(ctx.post, fields.get("once"));
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!(ctx.response?.status < 500)) return ctx.post && unanswered.set(ctx.post, ctx.request.body.get("once"));
  // Play has moved on, so to press any button again is to mean it anew. A failed line waits to be sent again.
  for (const post of unanswered.keys()) if (!/[?&]text=/.test(post)) unanswered.delete(post);
});

// Shows a new chat line as a bubble on its seat, follows the history's end, and sends what is typed.
const { table, find, findAll, byId, on, emit, mark } = uno;

const lines = () => findAll("[data-said]", byId("chat")).map((line) => [line, ...line.dataset.said.split(" ")]);
const toEnd = () => (byId("chat").scrollTop = 1e6);
let seen = +lines().pop()?.[1] || 0;

on("uno:frame", ({ detail: { has } }) => {
  if (!has("chat")) return;
  // A table that has just been made private gains its box without a reload.
  if (find("#chat:not(.phrases-only) ~ #say[hidden]")) htmx.ajax("GET", table, { target: "#say", select: "#say", swap: "outerMorph ignoreTitle:true" });
  for (const [line, number, member] of lines()) {
    if (number <= seen) continue;
    seen = +number;
    if (line.matches(".mine") || !find("#chat[data-ui-reading]")) toEnd();
    const text = find("bdi", line).textContent;
    const hidden = !byId("chat").offsetParent;
    const seat = find(`#stage li[data-m="${member}"], #my-seat[data-m="${member}"]`);
    if (hidden && !line.matches(".mine")) find(".icon.chat")?.setAttribute("data-ui-unread", "");
    if (seat) mark(seat, "uiSays", text, 4500);
    else if (hidden) emit("uno:toast", `${find("b", line).textContent}: ${text}`);
  }
});

// A line leaves the box as it is sent. One that fails comes back, or waits above the box until that is free.
const failed = [];
const refill = (form, free) => {
  if (free) form.elements.text.value = failed.shift() ?? "";
  form.dataset.uiNote = failed.join("\n");
};
on("htmx:config:request", ({ target }) => target.id === "say" && refill(target, true));
on("htmx:finally:request", ({ target, detail: { ctx } }) => {
  if (target.id !== "say" || ctx.response?.status < 300) return;
  failed.push(ctx.request.body.get("text"));
  refill(target, !target.elements.text.value);
});

on("uno:opened", () => find("#chat-sheet[data-ui-open]") && toEnd());
toEnd();

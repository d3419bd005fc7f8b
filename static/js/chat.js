// Shows a new chat line as a bubble on its seat, and keeps the history at its end.
const { find, findAll, byId, on, emit, mark } = uno;

const lines = () => findAll("[data-said]", byId("chat")).map((line) => [line, ...line.dataset.said.split(" ")]);
const toEnd = () => (byId("chat").scrollTop = 1e6);
let seen = +lines().pop()?.[1] || 0;

on("uno:frame", ({ detail: { has } }) => {
  if (!has("chat")) return;
  for (const [line, number, member] of lines()) {
    if (number <= seen) continue;
    seen = +number;
    toEnd();
    const text = find("bdi", line).textContent;
    const hidden = !byId("chat").offsetParent;
    const seat = find(`#stage li[data-m="${member}"]`);
    if (hidden && !line.matches(".mine")) find(".icon.chat").dataset.uiUnread = "";
    if (seat) mark(seat, "uiSays", text, 4500);
    else if (hidden) emit("uno:toast", `${find("b", line).textContent}: ${text}`);
  }
});

// Only what was sent is cleared, in case the next message has been started.
on("uno:posted", ({ detail: { form, body: fields } }) => {
  if (form?.id !== "say") return;
  const box = form.elements.text;
  if (box.value.startsWith(fields.get("text"))) box.value = box.value.slice(fields.get("text").length);
});

on("uno:opened", () => find("#chat-sheet[data-ui-open]") && toEnd());
toEnd();

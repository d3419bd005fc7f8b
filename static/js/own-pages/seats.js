// Drag a player to another place in the order of seats. Fetched when that sheet is first opened.
const { findAll, on, centre } = uno;

let drag;
const rows = () => findAll("#seat-order li");

on("pointerdown", (event) => {
  const row = !event.button && event.target.closest("#seat-order .grip")?.closest("li");
  if (!row || drag) return;
  const middles = rows().map((it) => centre(it)[1]);
  drag = { row, middles, pointer: event.pointerId, y: event.clientY, from: rows().indexOf(row) };
  drag.to = drag.from;
  row.dataset.uiCarried = "";
});

on("pointermove", (event) => {
  if (drag?.pointer !== event.pointerId) return;
  const { row, middles, from } = drag;
  const y = Math.max(middles[0], Math.min(middles[from] + event.clientY - drag.y, middles[middles.length - 1]));
  const step = middles[1] - middles[0];
  const to = (drag.to = Math.round((y - middles[0]) / step));
  // The rows that it has passed make way for it.
  rows().forEach((it, index) => {
    const makesWay = (index > from && index <= to ? -step : 0) + (index < from && index >= to ? step : 0);
    it.style.transform = `translateY(${it === row ? y - middles[from] : makesWay}px)`;
  });
});

const settle = () => {
  if (!drag) for (const it of rows()) it.style.transform = "";
};

const release = (event) => {
  if (drag?.pointer !== event.pointerId) return;
  const { row, from, to } = drag;
  drag = null;
  delete row.dataset.uiCarried;
  if (event.type !== "pointerup" || to === from || !row.isConnected) return settle();
  // The rows stay as they were dropped until the server has answered.
  const drop = row.querySelector("[data-drop]");
  drop.value = to + 1;
  drop.click();
};
for (const name of ["pointerup", "pointercancel"]) on(name, release);
on("uno:frame", ({ detail: { has } }) => has("seat-order") && settle());
on("uno:lowered", settle);

// On the daily deal's page: counts down to the next deal, and shares or copies a result.
const { byId, find, findAll, onClick } = uno;

const countdown = byId("next-deal");
const midnight = Date.now() + countdown.dataset.seconds * 1000;
setInterval(() => {
  const minutes = Math.ceil((midnight - Date.now()) / 60000);
  for (const [part, value] of [["[data-hours]", Math.floor(minutes / 60)], ["[data-minutes]", minutes % 60]]) {
    if (find(part).textContent !== `${value}`) find(part).textContent = value;
  }
  countdown.hidden = minutes <= 0;
  byId("new-deal").hidden = minutes > 0;
}, 1000);

for (const button of findAll("[data-share-result]")) button.hidden = false;
onClick("[data-share-result]", ({ parentElement }) => {
  const result = find("blockquote", parentElement);
  const text = result.innerText;
  if (navigator.share) return navigator.share({ text }).catch(() => {});
  // Plain http has no clipboard, but copying a selection still works there.
  document.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  }, { once: true });
  getSelection().selectAllChildren(result);
  const note = find("[data-copied]", parentElement);
  if (document.execCommand("copy")) note.textContent = note.dataset.copied;
});

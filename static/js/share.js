// Hands a link to the system's share sheet, or else copies it. `data-text` is copied in place of a link.
const { find, emit, onClick } = uno;

onClick("[data-share], [data-copy]", ({ dataset }) => {
  const url = dataset.text ?? new URL(dataset.share ?? dataset.copy, location).href;
  if (dataset.share && navigator.share) return navigator.share({ url }).catch(() => {});
  // Plain http has no clipboard, but copying a selection still works there.
  const note = find("[data-copied]");
  note.textContent = url;
  getSelection().selectAllChildren(note);
  if (document.execCommand("copy")) note.textContent = note.dataset.copied;
  emit("uno:toast");
});
if (!navigator.share) find("[data-copy] ~ [data-share]")?.remove();

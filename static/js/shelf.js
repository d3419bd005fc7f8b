// What a closed sheet holds waits outside the document, where frames still keep it up to date.
for (const box of findAll("[data-shelve]")) {
  const store = shelf.appendChild(document.createElement("div"));
  const tidy = () => (box.offsetWidth ? box.append(...store.childNodes) : store.append(...box.childNodes));
  on("uno:toggled", tidy);
  addEventListener("resize", tidy);
  tidy();
}

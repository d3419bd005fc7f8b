// What a closed sheet holds waits outside the document, where frames still keep it up to date.
for (const box of findAll("[data-shelve]")) {
  const store = document.createElement("div");
  shelf.append(store);
  const move = () => (box.offsetWidth ? box.append(...store.childNodes) : store.append(...box.childNodes));
  on("uno:toggled", move);
  addEventListener("resize", move);
  move();
}

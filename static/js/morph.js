// Makes an element of the page like a fresh one, and keeps the elements inside it that it can.
const kindOf = (it) => it.tagName + (it.id || it.className + it.getAttribute("action"));

const morph = (old, fresh) => {
  if (old.isEqualNode(fresh)) return;
  for (const name of [...old.getAttributeNames(), ...fresh.getAttributeNames()]) {
    const value = fresh.getAttribute(name);
    // These belong to script, to htmx or to the player.
    if (value === old.getAttribute(name) || /^(data-ui|data-htmx|style|open)/.test(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (old.innerHTML === fresh.innerHTML) return;
  // A line is replaced whole: a screen reader then reads all of it, and no word is seen to move.
  if (old.matches("p, span")) return old.replaceChildren(...fresh.childNodes);

  const spare = new Set(old.children);
  const wanted = [...fresh.childNodes].map((node) => {
    if (!node.tagName) return node;
    // One with an id may come from elsewhere, so that a live region outlasts a change of scene.
    const match = [byId(node.id), ...spare].find((it) => it && kindOf(it) === kindOf(node));
    spare.delete(match);
    const element = match ?? (find("[id]", node) ? node.cloneNode() : node);
    morph(element, node);
    return element;
  });

  // Removing comes first, since an element that is moved loses the focus.
  for (const it of [...old.childNodes]) if (!wanted.includes(it)) it.remove();
  wanted.forEach((it, index) => old.childNodes[index] === it || old.insertBefore(it, old.childNodes[index]));
};

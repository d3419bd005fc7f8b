// Says what a card does while it is hovered over, focused or held. A card that was held is not played.
const { find, byId, on, timer, hold } = uno;

const [holding, fading] = [timer(), timer()];
const cardAt = ({ target }) => target.closest?.("[data-card][title]");
const say = (card) => fading() ?? (byId("tip").textContent = card?.title ?? "");
let held;

on("pointerover", (event) => event.pointerType === "mouse" && say(cardAt(event)));
on("focusin", (event) => say(event.target.matches(":focus-visible") ? cardAt(event) : null));
on("keydown", ({ key }) => key === "Escape" && say());
on("uno:posted", () => say());
on("contextmenu", (event) => cardAt(event) && event.preventDefault());

on("pointerdown", (event) => event.pointerType !== "mouse" && holding(500, () => find("[data-ui-dragged]") || say((held = cardAt(event)))));
for (const name of ["pointerup", "pointercancel"]) {
  on(name, () => {
    holding();
    if (held && !find("[data-ui-dragged]")) hold(held, "other");
    if (held) fading(2500, say);
    held = null;
  });
}

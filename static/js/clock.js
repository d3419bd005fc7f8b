// Hands the time left to the CSS animation that drains it.
if (table) {
  let flip;

  const wind = () => {
    const [spent, total] = byId("countdown").dataset.time?.split(" ") ?? [];
    // Changing the animation's name is what starts it again.
    body.style.setProperty("--timer", total ? `drain-${(flip = !flip) ? "a" : "b"}` : "none");
    if (!total) return;
    body.style.setProperty("--total", `${total}s`);
    body.style.setProperty("--spent", `-${spent}s`);
  };

  on("uno:frame", ({ detail: { has } }) => has("countdown") && wind());
  wind();
}

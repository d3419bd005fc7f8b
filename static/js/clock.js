// Hands the time left to the CSS animation that drains it.
if (table) {
  let flip, timed;

  const wind = () => {
    const [spent, total] = byId("countdown").dataset.time?.split(" ") ?? [];
    timed?.style.removeProperty("--timer");
    timed = total && (byId(`s${byId("felt").className.match(/\d/)}`) ?? byId("status"));
    // Changing the animation's name is what starts it again.
    timed?.style.setProperty("--timer", `drain-${(flip = !flip) ? "a" : "b"} ${total}s linear -${spent}s both`);
  };

  on("uno:frame", ({ detail: { has } }) => has("countdown") && wind());
  wind();
}

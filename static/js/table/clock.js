// Hands the time left to the CSS animation that drains it.
const { findAll, byId, on } = uno;

let name;
const restart = () => {
  const [spent, total] = byId("countdown").dataset.time?.split(" ") ?? [];
  // Changing the animation's name is what starts it again.
  name = name === "a" ? "b" : "a";
  const draining = total ? `drain-${name} ${total}s linear -${spent}s both` : "none";
  for (const it of findAll(".seat, #status")) it.style.setProperty("--timer", draining);
};

on("uno:frame", ({ detail: { has } }) => has("countdown") && restart());
restart();

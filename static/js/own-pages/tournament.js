// On a tournament's pages: counts down each `data-left`, and at 0 follows its `data-onward`.
const { findAll, reduced } = uno;

const countDown = (clock) => {
  const { left, onward } = clock.dataset;
  if (clock.given !== left) Object.assign(clock, { given: left, until: Date.now() + left * 1000 });
  const seconds = Math.max(0, Math.ceil((clock.until - Date.now()) / 1000));
  const text = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, 0)}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.toggleAttribute("data-ui-urgent", seconds <= 30);
  if (!onward || seconds) return;
  clearInterval(ticking);
  location.replace(onward);
};
const ticking = setInterval(() => {
  findAll("[data-left]").forEach(countDown);
  // A projector goes to the final by itself.
  for (const form of findAll("[data-show-the-final]")) {
    clearInterval(ticking);
    form.querySelector("button").click();
  }
}, 250);

// Nobody can scroll a projector, so a list that is too long for it turns its own pages.
setInterval(() => {
  for (const list of findAll(".projected .rolling")) {
    const atTheEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
    list.scrollTo({ top: atTheEnd ? 0 : list.scrollTop + list.clientHeight / 2, behavior: reduced ? "auto" : "smooth" });
  }
}, 7000);

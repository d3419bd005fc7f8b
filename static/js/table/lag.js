// Times each move from its arrival until it is painted, and emits `uno:lagging` when this device
// cannot keep up, or can again. The tab remembers, so that its next table starts without effects.
const { on, emit, stored } = uno;

const [lateMs, easyMs] = [70, 30];
let lagging = stored("sessionStorage", "lagging") === "true";
let evidence = 0;
let timing;

// Each late move counts for dropping the effects, and each that is on time takes one off.
// Moves are cheaper without effects, so it takes a long run of easy ones to bring them back.
const judge = (ms) => {
  if (lagging) evidence = ms < easyMs ? evidence + 1 : 0;
  else evidence = ms > lateMs ? evidence + 1 : Math.max(evidence - 1, 0);
  if (evidence < (lagging ? 20 : 4)) return;
  evidence = 0;
  stored("sessionStorage", "lagging", (lagging = !lagging));
  emit("uno:lagging", lagging);
};

// Moves that queued behind one stall are timed as one. A hidden page paints nothing, and has no news.
on("uno:before", ({ detail: news }) => {
  if (timing || !news.length) return;
  const began = (timing = performance.now());
  requestAnimationFrame(() =>
    setTimeout(() => {
      if (timing !== began) return;
      timing = null;
      judge(performance.now() - began);
    }),
  );
});
on("visibilitychange", () => (timing = null));

if (lagging) emit("uno:lagging", true);

// HTTP/1.1 allows a browser six connections to a host, so only two tabs hold theirs open: of those on
// show, the last to be used. Emits `uno:crowded`, with whether this tab must do without.
const { emit } = uno;

const channel = new BroadcastChannel("tabs");
const me = Math.random();
// Each tab's claim is when it was last used. A hidden tab's is less than any of those, and a closed tab's is 0.
const claims = new Map();

const record = (tab, claim) => {
  claims.set(tab, claim);
  if (tab === me) channel.postMessage([me, claim]);
  emit("uno:crowded", [...claims.values()].filter((it) => it > claims.get(me)).length >= 2);
};
channel.onmessage = ({ data: [tab, claim] }) => {
  if (!claims.has(tab)) channel.postMessage([me, claims.get(me)]);
  record(tab, claim);
};
const used = () => record(me, me + (document.hidden ? 0 : Date.now()));
for (const name of ["DOMContentLoaded", "pageshow", "visibilitychange", "focus", "pointerdown"]) addEventListener(name, used);
addEventListener("pagehide", () => record(me, 0));

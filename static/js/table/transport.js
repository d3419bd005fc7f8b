// Keeps frames coming: over a stream while one works, else by long-polling.
// A tab that must hold no connection open asks every so often instead.
// Emits `uno:receive` for each frame, `uno:connected`, and `uno:gone` when the page must reload.
const { body, table, hiddenMs, find, on, emit, stored, timer, ours } = uno;

const firstEventsMs = 4000;
const silenceMs = 35000;
const shortLifeMs = 12000;
const crowdedMs = 1500;

let version = +body.dataset.version;
// Only a page's first connection says what it has. Any later one starts with a whole frame.
let shown = `?shown=${body.dataset.edition}`;
let polling = stored("sessionStorage", "polling") === "yes";
let source, request, banner, proven, crowded;
let [failures, cuts, older] = [0, 0, 0];
let trialAfter = 15000;
const [watchdog, retry, whileHidden] = [timer(), timer(), timer()];

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const stop = () => {
  source?.close();
  request?.abort();
  source = request = null;
  watchdog();
  retry();
};

const connected = (yes) => {
  if (!yes) return (banner ||= setTimeout(() => emit("uno:connected", false), 1500));
  failures = 0;
  banner = clearTimeout(banner);
  emit("uno:connected", true);
};
const usePolling = (yes) => stored("sessionStorage", "polling", (polling = yes) ? "yes" : "no");

// Later frames hold only what differs from this one, so an older one cannot just be skipped.
const receive = (id, html, first) => {
  if (id < version) return ++older > 3 ? emit("uno:gone") : connect();
  older = 0;
  version = id;
  connected(true);
  emit("uno:receive", { html, first });
};

const stream = () => {
  const opened = Date.now();
  // A server that has just restarted is slow to answer, and asking again would slow it more.
  const patience = failures && proven ? silenceMs : firstEventsMs;
  let events = 0;
  const heard = () => {
    proven ||= events;
    const botMs = find("#status.soon") && body.dataset.botDelay * 3500 + 2000;
    watchdog(++events < 2 ? patience : Math.min(botMs || silenceMs, silenceMs), fallBack);
  };
  source = new EventSource(`${table}/events${shown}`);
  source.onmessage = (event) => {
    receive(+event.lastEventId, event.data, !events);
    heard();
  };
  source.addEventListener("ping", heard);
  source.addEventListener("gone", () => emit("uno:gone"));
  source.onerror = () => {
    cuts = Date.now() - opened < shortLifeMs ? cuts + 1 : 0;
    if (!events || cuts > 1) return fallBack();
    stop();
    connected(false);
    retry(Math.random() * 400, connect);
  };
  watchdog(patience, fallBack);
};

// While polling, see now and then whether a stream gets through and stays open.
const tryStream = () => {
  const done = (works) => {
    source.close();
    watchdog();
    trialAfter = Math.min(trialAfter * 2, hiddenMs);
    if (!works) return retry(trialAfter, tryStream);
    usePolling(false);
    connect();
  };
  let pings = 0;
  source = new EventSource(`${table}/events`);
  source.onerror = () => done(false);
  source.addEventListener("ping", () => ++pings > 1 && done(true));
  watchdog(silenceMs, source.onerror);
};

// The first poll is answered at once, and so tells a bad proxy from a server that is down.
const fallBack = async () => {
  stop();
  connected(false);
  if (!crowded) retry(trialAfter, tryStream);
  // `have` stands for the regions that polls have brought, which need not be sent again.
  for (let after = -1, have = ""; ; ) {
    const mine = (request = new AbortController());
    const limit = setTimeout(() => mine.abort(), after < 0 ? 8000 : silenceMs);
    const reply = await fetch(`${table}/poll?after=${crowded ? -1 : after}&have=${have}`, { signal: mine.signal }).catch(() => {});
    const html = await reply?.text().catch(() => {});
    clearTimeout(limit);
    if (request !== mine) return;
    const id = reply?.headers.get("X-Version");
    if (reply?.status === 204 || (id && html !== undefined)) {
      if (!crowded) usePolling(true);
      if (id) receive(+id, html, after < 0);
      have = reply.headers.get("X-Have") ?? (id ? "" : have);
      if (crowded) await pause(crowdedMs);
      after = version;
    } else if ([403, 404, 410].includes(reply?.status) && ours(reply)) {
      return emit("uno:gone");
    } else if (after < 0) {
      stop();
      cuts = 0;
      return retry(Math.min(500 * 2 ** failures++, 4000) * (0.5 + Math.random() * 0.75), connect);
    } else {
      after = -1;
      connected(false);
      await pause(300);
    }
    if (request !== mine) return;
  }
};

const connect = () => {
  stop();
  if (polling || crowded) fallBack();
  else stream();
  shown = "";
};

const running = () => source || request;
on("htmx:finally:request", ({ detail: { ctx } }) => {
  const { status, headers } = ctx.response ?? {};
  const before = version;
  // A move was accepted, so its frame is on the way unless the connection has stalled.
  if (status < 300) setTimeout(() => version < headers.get("X-Version") && running() && fallBack(), 2500);
  // A move got no answer, or came too late. If no frame explains it, this page may be behind.
  else if (!(status < 500) || status === 409) setTimeout(() => version === before && running() && connect(), 1500);
});
on("uno:gone", stop);

on("uno:crowded", ({ detail }) => {
  if (detail === !!crowded) return;
  crowded = detail;
  if (running()) connect();
});

if (document.hidden) whileHidden(hiddenMs, stop);
on("visibilitychange", () => {
  whileHidden(hiddenMs, document.hidden && stop);
  if (!document.hidden) connect();
});
addEventListener("online", connect);
addEventListener("offline", () => connected(false));
addEventListener("pagehide", stop);
addEventListener("pageshow", (event) => event.persisted && connect());
connect();

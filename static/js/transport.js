// Keeps frames coming: over a stream while one works, else by long-polling.
// Emits `uno:receive` for each frame, `uno:connected`, and `uno:gone` when the page must reload.
const { body, table, find, on, emit, stored } = uno;

const firstEventsMs = 4000;
const silenceMs = 35000;
const shortLifeMs = 12000;
const hiddenMs = 300000;

let version = +body.dataset.version;
// Only a page's first connection says what it has. Any later one starts with a whole frame.
let shown = `?shown=${body.dataset.edition}`;
let polling = stored("sessionStorage", "polling") === "yes";
let source, request, watchdog, retry, banner, hidden, proven;
let failures = 0;
let cuts = 0;
let older = 0;
let trialAfter = 15000;

const stop = () => {
  source?.close();
  request?.abort();
  source = request = null;
  clearTimeout(watchdog);
  clearTimeout(retry);
};

const connected = (yes) => {
  if (yes) {
    failures = 0;
    banner = clearTimeout(banner);
    emit("uno:connected", true);
  } else {
    banner ||= setTimeout(() => emit("uno:connected", false), 1500);
  }
};

const usePolling = (yes) => {
  polling = yes;
  stored("sessionStorage", "polling", yes ? "yes" : "no");
};

// Later frames hold only what differs from this one, so an older one cannot just be skipped.
const receive = (id, html, first) => {
  if (id < version) return ++older > 3 ? emit("uno:gone") : connect();
  older = 0;
  version = id;
  connected(true);
  emit("uno:receive", { html, first });
};

const expect = (ms, otherwise) => {
  clearTimeout(watchdog);
  watchdog = setTimeout(otherwise, ms);
};

const stream = () => {
  const opened = Date.now();
  // A server that has just restarted is slow to answer, and asking again would slow it more.
  const patience = failures && proven ? silenceMs : firstEventsMs;
  let events = 0;
  const heard = () => {
    proven ||= events;
    const botMs = find("#status.soon") && body.dataset.botDelay * 3500 + 2000;
    expect(++events < 2 ? patience : Math.min(botMs || silenceMs, silenceMs), fallBack);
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
    retry = setTimeout(connect, Math.random() * 400);
  };
  expect(patience, fallBack);
};

// While polling, see now and then whether a stream gets through and stays open.
const tryStream = () => {
  const done = (works) => {
    source.close();
    clearTimeout(watchdog);
    trialAfter = Math.min(trialAfter * 2, hiddenMs);
    if (!works) return (retry = setTimeout(tryStream, trialAfter));
    usePolling(false);
    connect();
  };
  let pings = 0;
  source = new EventSource(`${table}/events`);
  source.onerror = () => done(false);
  source.addEventListener("ping", () => ++pings > 1 && done(true));
  expect(silenceMs, source.onerror);
};

// The first poll is answered at once, and so tells a bad proxy from a server that is down.
const fallBack = async () => {
  stop();
  connected(false);
  retry = setTimeout(tryStream, trialAfter);
  for (let after = -1; ; ) {
    const mine = (request = new AbortController());
    const limit = setTimeout(() => mine.abort(), after < 0 ? 8000 : silenceMs);
    const reply = await fetch(`${table}/poll?after=${after}`, { signal: mine.signal }).catch(() => {});
    const html = await reply?.text().catch(() => {});
    clearTimeout(limit);
    if (request !== mine) return;
    const id = reply?.headers.get("X-Version");
    if (reply?.status === 204 || (id && html)) {
      usePolling(true);
      if (id) receive(+id, html, after < 0);
      if (request !== mine) return;
      after = version;
    } else if ([403, 404, 410].includes(reply?.status)) {
      return emit("uno:gone");
    } else if (after < 0) {
      stop();
      cuts = 0;
      retry = setTimeout(connect, Math.min(500 * 2 ** failures++, 4000) * (0.5 + Math.random() * 0.75));
      return;
    } else {
      after = -1;
      connected(false);
      await new Promise((resume) => setTimeout(resume, 300));
      if (request !== mine) return;
    }
  }
};

const connect = () => {
  stop();
  if (polling) fallBack();
  else stream();
  shown = "";
};

// A move was accepted, so its frame is on the way unless the connection has stalled.
on("uno:accepted", ({ detail }) => setTimeout(() => version < detail && (source || request) && fallBack(), 2500));
// A move got no answer, or came too late. If no frame explains it, this page may be behind.
on("htmx:finally:request", ({ detail: { ctx } }) => {
  const status = ctx.response?.status;
  const before = version;
  if (status < 500 && status !== 409) return;
  setTimeout(() => version === before && (source || request) && connect(), 1500);
});
on("uno:gone", stop);

// A browser allows six connections to a host, so a tab that is long hidden gives its own up.
on("visibilitychange", () => {
  clearTimeout(hidden);
  if (document.hidden) hidden = setTimeout(stop, hiddenMs);
  else connect();
});
addEventListener("online", connect);
addEventListener("offline", () => connected(false));
addEventListener("pagehide", stop);
addEventListener("pageshow", (event) => event.persisted && connect());
connect();

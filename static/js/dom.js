// Helpers for the other files, each of which takes what it needs from `uno`.
// Script owns `style` and the `data-ui-…` attributes, and frames leave those alone.
const body = document.body;
const { root } = document.documentElement.dataset; // The path that the site is served under.
const table = body.dataset.table;
const hiddenMs = 300000; // How long a player whose page is hidden still counts as present.

const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const on = (name, handler, options) => document.addEventListener(name, handler, options);
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const onClick = (selector, handler) =>
  on("click", (event) => event.target.closest(selector) && handler(event.target.closest(selector), event));

// Read a key of the browser's storage, or write it. Either throws in some private modes.
const stored = (storage, key, value) => {
  try {
    return value === undefined ? window[storage].getItem(root + key) : window[storage].setItem(root + key, value);
  } catch {
    return null;
  }
};

const reduced = matchMedia("(prefers-reduced-motion: reduce)").matches;
const chosen = () => JSON.parse(stored("localStorage", "settings")) ?? {};
const settings = { sound: true, voice: false, keys: true, notify: false, calm: reduced, ...chosen() };

const centre = (element) => {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
};

const place = (element, pixels) => Object.entries(pixels).forEach(([name, it]) => element.style.setProperty(`--${name}`, `${it}px`));

// A timer forgets its last task when it is set again. Set with nothing, it is just cancelled.
const timer = (id) => (ms, task) => {
  clearTimeout(id);
  if (task) id = setTimeout(task, ms);
};

// Set a data attribute for a while.
const mark = (element, name, value, ms) => {
  element.dataset[name] = value;
  (element[name] ??= timer())(ms, () => delete element.dataset[name]);
};

// Have a control ignore the second half of a double tap. See taps.js.
const hold = (element, kind) => mark(element, "uiHeld", kind, 450);

// Start one of the animations in motion.css.
const effect = (element, name) => element && !settings.calm && mark(element, "uiFx", name, { land: 400, slam: 400, shake: 400, win: 2700 }[name] ?? 1000);

// A move is on its way, and the server would refuse a second.
const moveSent = () => find("#hand [data-ui-lifted], #move [data-ui-lifted]");
const myTurn = () => find(".playing #status.me");

// Whether a reply is from our server, and not a proxy's own page or its way to one.
const ours = (reply) => !reply.redirected && (reply.status === 204 || reply.headers.has("X-Uno"));

Object.assign(uno, { body, root, table, hiddenMs, find, findAll, byId, on, emit, onClick, stored, chosen, reduced, settings, centre, place, timer, mark, hold, effect, moveSent, ours, myTurn });

// Helpers for the other files, each of which takes what it needs from `uno`.
// Script owns `style` and the `data-ui-…` attributes, and frames leave those alone.
const body = document.body;
const table = body.dataset.table;

const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const on = (name, handler, options) => document.addEventListener(name, handler, options);
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

const onClick = (selector, handler) =>
  on("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handler(element, event);
  });

// Read a key of the browser's storage, or write it. Either throws in some private modes.
const stored = (storage, key, value) => {
  try {
    return value === undefined ? window[storage].getItem(key) : window[storage].setItem(key, value);
  } catch {
    return null;
  }
};

const reduced = matchMedia("(prefers-reduced-motion: reduce)").matches;
const settings = {
  sound: true,
  voice: false,
  keys: true,
  calm: reduced,
  ...JSON.parse(stored("localStorage", "settings")),
};

const centre = (element) => {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
};

const place = (element, values) => {
  for (const name in values) element.style.setProperty(`--${name}`, `${values[name]}px`);
};

// Set a data attribute for a while.
const mark = (element, name, value, ms) => {
  element.dataset[name] = value;
  clearTimeout(element[name]);
  element[name] = setTimeout(() => delete element.dataset[name], ms);
};

// Start one of the animations in motion.css.
const effect = (element, name) => element && !settings.calm && mark(element, "uiFx", name, { land: 400, shake: 400, win: 2700 }[name] ?? 1000);

// A move is on its way, and the server would refuse a second.
const moveSent = () => find("#hand [data-ui-lifted], #move [data-ui-lifted]");

const myTurn = () => find(".playing #status.me");

Object.assign(uno, { body, table, find, findAll, byId, on, emit, onClick, stored, reduced, settings, centre, place, mark, effect, moveSent, myTurn });

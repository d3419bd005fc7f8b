// What the other files share. Script owns `data-ui-…` attributes, and frames leave those alone.
const body = document.body;
const table = body.dataset.table;
const shelf = new DocumentFragment();

const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id) ?? shelf.getElementById(id);
const on = (name, handler, options) => document.addEventListener(name, handler, options);
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

const onClick = (selector, handler) =>
  on("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handler(element, event);
  });

// Storage throws in some private modes.
const kept = (place, key, value) => {
  try {
    return value === undefined ? window[place].getItem(key) : window[place].setItem(key, value);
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
  ...JSON.parse(kept("localStorage", "settings")),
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

// A move has been sent, and the server takes only one.
const waiting = () => find("#hand [data-ui-lifted], #move [data-ui-lifted]");

const myTurn = () => find(".playing #status.me");

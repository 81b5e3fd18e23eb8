// Making elements. A string always becomes a text node, so markup in a text stays text.

const byId = (id) => document.getElementById(id);
const figure = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Put off some work until it is first needed. */
function lazily(make) {
  let made;
  return () => (made ??= make());
}

function remembered(work) {
  const done = new Map();
  return (key) => done.get(key) ?? done.set(key, work(key)).get(key);
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function styled(target, styles) {
  for (const [name, value] of Object.entries(styles)) target.style.setProperty(name, value);
  return target;
}

const nameOf = (text) => element("span", { className: "name" }, text);
const heading = (text) => element("h2", {}, text);
const paragraph = (text) => element("p", {}, text);

/** One line of a list to choose from. */
function choice(text, note, onclick) {
  const aside = element("small", { className: "name" }, note);
  return element("button", { type: "button", className: "choice", onclick }, nameOf(text), aside);
}

/** Let the up and down arrows move from an input through the buttons of its list. */
function linkArrows(input, list, buttons) {
  const move = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll(buttons)];
    stops[stops.indexOf(event.target) + step]?.focus();
  };
  for (const target of [input, list]) target.addEventListener("keydown", move);
}

/** A hue for each rank, far from those of the ranks beside it. */
const hueOf = (rank) => (255 + 137.5 * rank) % 360;

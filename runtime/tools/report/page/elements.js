// Making elements, and putting numbers into words. A name only ever becomes a text node.
"use strict";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(child => child || child === 0));
  return node;
}

// A child is a node, a text, a number, a list of those, or anything false for nothing.
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const soft = (...children) => html("span", { class: "soft small" }, children);

const section = (title, note, ...children) =>
  html("section", {}, html("h3", {}, title), html("p", { class: "soft small" }, note), children);

const row = (cells, attributes = {}) =>
  html("tr", attributes, cells.map(cell => html("td", {}, cell)));

const table = (headings, rows, attributes = {}) =>
  html("div", { class: "scrolls" }, html("table", attributes,
    html("thead", {}, html("tr", {}, headings.map(heading => html("th", {}, heading)))),
    html("tbody", {}, rows)));

// Presses one of some buttons, and releases the others.
function press(buttons, chosen) {
  buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
}

// A row of buttons over whatever `draw` makes of the chosen one's index. One alone is no choice.
function chooser(labels, draw) {
  const shown = html("div", {});
  const buttons = labels.map((label, index) => html("button", { onclick: () => choose(index) }, label));
  function choose(index) {
    press(buttons, index);
    shown.replaceChildren(draw(index));
  }
  choose(0);
  return [labels.length > 1 && html("div", { class: "choices" }, buttons), shown];
}

const sum = numbers => numbers.reduce((total, each) => total + each, 0);
const greatest = numbers => numbers.reduce((most, each) => Math.max(most, each), 0);

// A name such as "constructor" must not find what every object inherits.
const member = (object, name) => object && Object.hasOwn(object, name) ? object[name] : undefined;

const decimals = (number, places) =>
  number.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places });
const counted = (count, one, many = one + "s") => `${decimals(count, 0)} ${count === 1 ? one : many}`;
const rounded = number => decimals(number, number === 0 || number >= 100 ? 0 : number >= 1 ? 1 : 2);
const seconds = time => `${decimals(time, 1)} s`;
const clock = tick => seconds(tick / 60);
const signed = (number, places) =>
  (number < 0 ? "−" : number > 0 ? "+" : "") + decimals(Math.abs(number), places);

// Only nothing is 0%, and only everything is 100%.
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

const shown = (value, format) => value === null ? "–" : format(value);

function range({ low, high }, format) {
  if (low === null) return "";
  return high === null ? `${format(low)} or more` : `${format(low)} to ${format(high)}`;
}

const aside = (estimate, format) => estimate.low !== null && soft(` (${range(estimate, format)})`);

const estimated = (estimate, format) =>
  html("span", { class: "figure" }, shown(estimate.value, format), aside(estimate, format));

// Elements are built here and never parsed from strings, so that text stays text.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  set(element, attributes);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

export function show(element, shown) {
  element.toggleAttribute("hidden", !shown);
}

// Only when it differs: a screen reader would say it again, and a selection would be lost.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const drawnFrom = new Map();

// Only when the facts differ: most frames move just the arm.
export function redraw(target, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(target) !== key) target.replaceChildren(...draw());
  drawnFrom.set(target, key);
}

export function offer(select, values, chosen, labels = values) {
  select.replaceChildren(...values.map((value, n) => html("option", { value }, labels[n])));
  if (values.includes(chosen)) select.value = chosen;
}

// A notice is shown for as long as it has something to say.
export function tell(notice, text) {
  write(notice.querySelector("p"), text || "");
  show(notice, text);
}

// A browser may forbid storage, and the page then merely forgets.
export function recall(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {}
}

// On a phone, the board is out of sight from the panels.
export function bringBoardIntoView() {
  if (byId("news").getBoundingClientRect().top < 0) scrollTo({ top: 0, behavior: "smooth" });
}

let clicked = null;

// The second click of a double one.
export function isRepeat({ detail, currentTarget, target }) {
  const [last, now] = [clicked, target.closest("[data-name]") ?? currentTarget];
  clicked = now;
  return detail > 1 && last === now;
}

export const percent = (share) => `${Math.round(100 * share)}%`;
export const clock = (seconds) => new Date(1000 * seconds).toLocaleString();

// A file's name keeps its case.
export const sentence = (words) => words && `${words.replace(/^.(?!\S*\.\w)/, (first) => first.toUpperCase())}.`;

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

// Makes the elements one stop of the Tab key, with the arrows leading to the nearest each way.
export function walkWithArrows(elements, first = elements[0]) {
  const makeStop = (stop) => elements.forEach((each) => (each.tabIndex = each === stop ? 0 : -1));
  for (const element of elements) {
    element.addEventListener("focus", () => makeStop(element));
    element.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      const [[right, down], [x, y]] = [STEPS[event.key], centre(element)];
      const ahead = elements.flatMap((other) => {
        const [dx, dy] = [centre(other)[0] - x, centre(other)[1] - y];
        const [along, across] = [dx * right + dy * down, Math.abs(dx * down - dy * right)];
        return along > 1 && other.getClientRects().length ? [[along + 3 * across, other]] : [];
      });
      ahead.sort(([a], [b]) => a - b)[0]?.[1].focus();
    });
  }
  makeStop(first);
  return makeStop;
}

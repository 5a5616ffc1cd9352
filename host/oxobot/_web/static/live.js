// The robot and the games as Python last showed them, and the way to ask things of it.

const ANSWERS = ["refusal", "report"]; // each is news, even if it is the same as the last

export const view = {};
const watchers = [];
let carry = () => {};

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// `draw` is called whenever one of these parts of the view has changed.
export function watch(parts, draw) {
  watchers.push({ parts, draw });
  if (parts.every((part) => part in view)) draw(view);
}

// Also for the page's own state, such as which token is in hand.
export function update(changes) {
  Object.assign(view, changes);
  for (const { parts, draw } of watchers) {
    const ready = parts.every((part) => part in view);
    if (ready && parts.some((part) => part in changes)) draw(view);
  }
}

export const isOnTable = (game) => "stage" in game;

export const say = (...words) => carry(words);

// These two are for whatever joins the page to Python: a WebSocket, or a worker in this tab.
export function sayThrough(carrier) {
  carry = carrier;
}

export function hear(parts) {
  const isNews = ([name, part]) => ANSWERS.includes(name) || !same(part, view[name]);
  update(Object.fromEntries(Object.entries(parts).filter(isNews)));
}

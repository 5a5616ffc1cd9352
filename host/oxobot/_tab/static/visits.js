// Starts and ends the workers. Each makes one visit: to a simulated robot or a Pico, with or
// without the user's files.

import { byId, sentence, show, tell } from "./dom.js";
import { hear, sayThrough, update, view } from "./live.js";
import { site } from "./site.js";

const MOST_SILENT_S = 5; // Python speaks at least once a second, unless it is kept from it.
const handlers = { view: [({ json }) => hear(JSON.parse(json))] };
let addresses, worker, spare;
let wantsSpare = false;
let silentS = null; // or null, while the user's code cannot be what keeps the worker silent

export const hasFiles = (wish) => Object.keys(wish.files ?? {}).length > 0;

export function on(kind, handler) {
  (handlers[kind] ??= []).push(handler);
}

export const post = (kind, fields = {}) => worker?.postMessage({ kind, ...fields });

export function useFiles(large) {
  addresses = large;
}

// Python takes seconds to start, so a worker waits ready once it seems that one will be wanted.
export function prepareNext() {
  wantsSpare = true;
  spare ??= newWorker();
}

function newWorker() {
  const fresh = new Worker("worker.js", { type: "module" });
  fresh.postMessage(addresses);
  return fresh;
}

export function visit(wish) {
  worker?.terminate();
  [worker, spare, silentS] = [spare ?? newWorker(), null, null];
  const own = worker;
  own.onmessage = ({ data }) => own === worker && dispatch(data);
  own.onerror = ({ message }) => dispatch({ kind: "ended", text: message ?? "Python could not be started" });
  post("wish", { wish: { ...site.wish, ...wish } });
  update({ wish, visit: { ready: false, step: "Starting", lost_records: [] }, pins: null });
}

function dispatch(message) {
  silentS = message.kind === "starting" || silentS !== null ? 0 : null;
  for (const handler of handlers[message.kind] ?? []) handler(message);
}

// At MicroPython's prompt the user's code has had its trial, and an update must not be cut short.
on("prompt", ({ is_at }) => (silentS = is_at ? null : 0));

// Ticks are counted, and not the time, since a laptop that has slept has not been busy.
setInterval(() => {
  if (silentS === null || !hasFiles(view.wish) || ++silentS <= MOST_SILENT_S) return;
  const text = `your code ran for ${MOST_SILENT_S} s without returning, so it was stopped. Look for an endless loop`;
  dispatch({ kind: "ended", text });
}, 1000);

on("ended", (ending) => {
  const { wish } = view;
  update({ ending: { ...ending, wish } });
  if (hasFiles(wish) || wish.install) return visit({ pico: Boolean(wish.pico) });
  worker.terminate();
  show(byId("loading"), false);
  tell(byId("broken"), `${sentence(ending.text)} Reload the page to go on.`);
  update({ visit: { ready: false, lost_records: [] } });
});

on("view", () => wantsSpare && !view.visit.step && prepareNext());

sayThrough((words) => post("say", { words }));

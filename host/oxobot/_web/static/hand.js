// Clicks, drags and keys on the table, turned into what a hand does. The robot judges them.

import { byId, isRepeat, redraw, set, show, svg, walkWithArrows } from "./dom.js";
import { isOnTable, say, update, view, watch } from "./live.js";
import { at, onScreen, token } from "./shapes.js";
import { BUTTON, PILE, SPARES } from "./table.js";

const DRAG_PX = 6; // a click may wander this far
const SOURCES = { pile: "x", spares: "o" };
const LABELS = { pile: "Your pile", spares: "The tokens that you took", button: "The button" };
const LOOSE = "loose"; // and a number: a token that lies in no pocket
const table = byId("table");
const controls = svg("g");
const looseControls = svg("g");
const ghost = svg("g", { class: "ghost" });
const targets = new Map();
let drag = null;

table.append(controls, looseControls, ghost);

const tokenIn = (name) => view.scene.tokens.find((each) => each.pocket === name);
const isPocket = (name) => name in view.setup.geometry.pockets;
const markOf = (name) => SOURCES[name]?.toUpperCase() ?? tokenIn(name)?.mark;
const pick = (name) => update({ picked: name });

function carry(from, to) {
  pick(null);
  if (from === to) return;
  if (from in SOURCES) {
    if (isPocket(to)) say("hand", "put", to, SOURCES[from]);
  } else if (from.startsWith(LOOSE)) {
    say("hand", "loose", from.slice(LOOSE.length), isPocket(to) ? to : "");
  } else if (isPocket(to)) {
    say("hand", tokenIn(to) ? "swap" : "move", from, to);
  } else {
    say("hand", "take", from);
  }
}

function choose(name) {
  const { setup, table: game, picked } = view;
  if (!setup.simulated) {
    if (game.stage === "bare") say("play", name);
  } else if (name === "button") {
    say("hand", "press");
  } else if (picked) {
    carry(picked, name);
  } else if (tokenIn(name)?.lie === "jammed") {
    say("hand", "seat", name);
  } else if (markOf(name)) {
    pick(name);
  } else if (setup.geometry.cells.includes(name)) {
    say("play", name);
  } else {
    say("hand", "put", name);
  }
}

function makeTarget(name, place, r) {
  const target = svg("circle", { class: "target", role: "button", r, ...at(place) });
  target.dataset.name = name;
  target.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") choose(name);
    else if (["Delete", "Backspace"].includes(event.key) && tokenIn(name)) carry(name, "pile");
    else return;
    event.preventDefault();
  });
  return target;
}

const addTarget = (name, ...where) => targets.set(name, makeTarget(name, ...where));

watch(["setup"], ({ setup: { geometry: size, simulated } }) => {
  targets.clear();
  for (const name of simulated ? Object.keys(size.pockets) : size.cells) {
    addTarget(name, onScreen(size.pockets[name]), size.mouth + 1);
  }
  if (simulated) {
    addTarget("pile", PILE, size.mouth);
    addTarget("spares", SPARES, size.mouth);
    addTarget("button", BUTTON, size.floor);
  }
  controls.replaceChildren(...targets.values());
  walkWithArrows([...targets.values()], targets.get("5"));
});

function label(name) {
  if (name in LABELS) return LABELS[name];
  const lying = tokenIn(name);
  const what = lying ? `${lying.mark}${lying.lie === "jammed" ? ", jammed" : ""}` : "empty";
  return `${view.setup.geometry.cells.includes(name) ? "Cell" : "Rack"} ${name}: ${what}`;
}

watch(["setup", "scene", "picked", "table"], ({ setup, scene, picked, table: game }) => {
  const usable = setup.simulated || game.stage === "bare";
  for (const [name, target] of targets) {
    const facts = [label(name), name === picked, usable, Boolean(markOf(name))].join();
    if (target.dataset.facts === facts) continue;
    target.dataset.facts = facts;
    set(target, { "aria-label": label(name), "aria-pressed": name === picked });
    set(target, { "aria-disabled": !usable });
    target.classList.toggle("full", setup.simulated && Boolean(markOf(name)));
  }
  const loose = scene.tokens.filter(({ lie }) => lie === "loose");
  redraw(looseControls, loose, () =>
    loose.map(({ pocket: name, mark, at: place }) => {
      const target = makeTarget(name, onScreen(place), setup.geometry.token);
      set(target, { class: "target full", tabindex: 0, "aria-label": `A loose ${mark}` });
      return target;
    }),
  );
  if (setup.simulated) show(targets.get("spares"), scene.spare);
  if (picked && !markOf(picked)) pick(null); // the robot took it
});

function placeOf(event) {
  const point = new DOMPoint(event.clientX, event.clientY);
  const { x, y } = point.matrixTransform(table.getScreenCTM().inverse());
  return [x, y];
}

function endDrag() {
  ghost.replaceChildren();
  drag = null;
}

table.addEventListener("pointerdown", (event) => {
  const from = event.target.dataset.name;
  endDrag();
  if (event.button || !view.setup.simulated || !from || !markOf(from)) return;
  drag = { from, x: event.clientX, y: event.clientY, moved: false };
});

// Without this, a phone would scroll the page instead. Elsewhere on the table it may.
table.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });

addEventListener("pointermove", (event) => {
  if (!drag || !event.buttons) return;
  if (!drag.moved && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > DRAG_PX) {
    drag.moved = true;
    ghost.append(token(markOf(drag.from), view.setup.geometry));
    pick(drag.from);
  }
  set(ghost, at(placeOf(event)));
});

addEventListener("pointerup", (event) => {
  if (!drag?.moved) return endDrag();
  ghost.replaceChildren(); // `drag` stays, for the click that may follow
  carry(drag.from, document.elementFromPoint(event.clientX, event.clientY)?.dataset.name ?? "");
});

addEventListener("pointercancel", () => {
  if (drag?.moved) pick(null);
  endDrag();
});

table.addEventListener("click", (event) => {
  const dragged = drag?.moved;
  endDrag();
  if (!dragged && event.target.dataset.name && !isRepeat(event)) choose(event.target.dataset.name);
});

addEventListener("keydown", (event) => {
  const elsewhere = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("select, input[type=text], [contenteditable]");
  if (elsewhere || event.repeat || !view.game || !isOnTable(view.game)) return;
  if (event.key === "Escape") pick(null);
  if (!view.setup.geometry.cells.includes(event.key)) return;
  // A slip of the finger must not pick up a token, which the next key would then move.
  if (view.setup.simulated && !view.picked && tokenIn(event.key)?.lie === "seated") say("play", event.key);
  else choose(event.key);
});

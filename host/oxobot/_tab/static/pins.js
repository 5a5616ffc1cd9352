// What the user's code does with spare pins: shown, and heard as a buzzer would sound.

import { byId, html, offer, percent, set, show, write } from "./dom.js";
import { say, view, watch } from "./live.js";

const AUDIBLE_HZ = [20, 20000];
const VOLUME = 0.05;
const LONGEST_LAG_MS = 5000;
const states = new Map();
const tones = new Map();
let audio, last, timers = [];

const name = (pin) => (pin === 25 ? "GP25, the LED" : `GP${pin}`);
const level = ({ hz, duty }) => (hz ? `${hz} Hz, ${percent(duty)}` : duty ? "high" : "low");

function sound(pin, hz) {
  tones.get(pin)?.stop();
  tones.delete(pin);
  if (!byId("sound").checked || hz < AUDIBLE_HZ[0] || hz > AUDIBLE_HZ[1]) return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: "square", frequency: hz });
  tone.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
  tone.start();
  tones.set(pin, tone);
}

function draw() {
  const chips = [...states].sort(([a], [b]) => a - b).map(([pin, state]) =>
    html("li", { class: state.duty ? "chip ok" : "chip" }, `${name(pin)}: ${level(state)}`),
  );
  byId("pins").replaceChildren(...chips);
}

// Changes can arrive together, and are played as far apart as they were made.
function play(change) {
  const now = performance.now();
  const afterLast = last ? last.dueMs + 1000 * (change.time_s - last.time_s) : now;
  const isFresh = !last || now - last.dueMs > LONGEST_LAG_MS || afterLast > now + LONGEST_LAG_MS;
  last = { ...change, dueMs: isFresh ? Math.max(now, last?.dueMs ?? 0) : Math.max(now, afterLast) };
  const apply = () => {
    states.set(change.pin, change);
    sound(change.pin, change.hz);
    draw();
  };
  timers = [...timers.slice(-999), setTimeout(apply, last.dueMs - now)];
}

function reset() {
  timers.forEach(clearTimeout);
  for (const pin of states.keys()) sound(pin, 0);
  states.clear();
  last = null;
  draw();
}

const isHeldLow = () => view.pins.held_low.includes(Number(byId("switch-pin").value));
const showSwitch = () => set(byId("switch"), { "aria-pressed": isHeldLow() });

byId("sound").onchange = () => states.forEach(({ hz }, pin) => sound(pin, hz));
byId("switch-pin").onchange = showSwitch;
byId("switch").onclick = () => say("hand", "drive", byId("switch-pin").value, isHeldLow() ? "free" : "low");

watch(["pins"], ({ pins }) => {
  show(byId("spare"), pins);
  if (!pins) return reset();
  if (!byId("switch-pin").length) offer(byId("switch-pin"), pins.free, null, pins.free.map(name));
  pins.changes.filter(({ number }) => number > (last?.number ?? 0)).forEach(play);
  showSwitch();
});

watch(["printed"], ({ printed }) => {
  show(byId("prints"), printed.length);
  write(byId("printed"), printed.join("\n"));
  byId("printed").scrollTop = byId("printed").scrollHeight;
});

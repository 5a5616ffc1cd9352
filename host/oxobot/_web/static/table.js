// The table from above, to scale. It only draws: `hand.js` lays the controls over it.

import { drawArm } from "./arm.js";
import { byId, html, redraw, set, show, svg } from "./dom.js";
import { watch } from "./live.js";
import { at, hand, light, onScreen, pocket, token } from "./shapes.js";

export const PILE = [-81, 96];
export const SPARES = [-81, 138];
export const BUTTON = [110, 142];
const RACK_SIGN = [110, 116];
const LAG_MS = { simulated: 35, real: 110 }; // a real robot reports less often
const LEGEND = { green: "free", blue: "yours", amber: "the robot's", red: "fix this, or keep hands away", white: "stopped, busy or drawn" };
const FAULT_WORDS = { sun: "sunlit", dead: "dead", stuck: "stuck" };

const layer = () => svg("g", { "aria-hidden": true });
const [ground, lights, tokens, above, notes] = [layer(), layer(), layer(), layer(), layer()];
const palm = hand();
let arm;

byId("table").append(ground, lights, tokens, above, notes);
byId("legend").append(
  ...Object.entries(LEGEND).map(([colour, words]) =>
    html("li", {}, svg("svg", { viewBox: "-4 -4 8 8" }, light(colour)), words),
  ),
);

const caption = (words, [x, y]) => svg("text", { class: "caption", x, y }, words);

function tray(size, names) {
  const places = names.map((name) => onScreen(size.pockets[name]));
  const [xs, ys, edge] = [places.map(([x]) => x), places.map(([, y]) => y), size.mouth + 3.5];
  const [x, y] = [Math.min(...xs) - edge, Math.min(...ys) - edge];
  const [width, height] = [Math.max(...xs) + edge - x, Math.max(...ys) + edge - y];
  return svg("rect", { class: "tray", x, y, width, height, rx: 6 });
}

watch(["setup"], ({ setup: { geometry: size, simulated } }) => {
  const rack = Object.keys(size.pockets).filter((name) => !size.cells.includes(name));
  const forTheHand = [
    ...[5, 2.5, 0].map((below) => token("X", size, at([PILE[0], PILE[1] + below]))),
    caption("your pile", [PILE[0], PILE[1] - 18]),
    svg("circle", { class: "button", r: 6.5, ...at(BUTTON) }),
    caption("button", [BUTTON[0], BUTTON[1] + 13]),
  ];
  ground.replaceChildren(
    tray(size, size.cells),
    ...[...size.cells, ...rack].map((name) => pocket(name, size)),
    svg("circle", { class: "base", r: size.base }),
    caption("its rack", RACK_SIGN),
    ...(simulated ? forTheHand : []),
  );
  arm = drawArm(size, LAG_MS[simulated ? "simulated" : "real"]);
  above.replaceChildren(arm.picture, palm);
});

function lying(each, size, picked, oldest) {
  const drawn = token(each.mark, size, at(onScreen(each.at)));
  drawn.classList.add(each.lie);
  drawn.classList.toggle("picked", each.pocket === picked);
  if (oldest.includes(each.pocket)) drawn.append(svg("text", { class: "tag oldest", y: -size.token }, "oldest"));
  if (each.lie !== "seated") drawn.append(svg("text", { class: "tag", y: size.token + 3 }, each.lie));
  return drawn;
}

watch(["setup", "scene", "picked", "table"], ({ setup: { geometry: size }, scene, picked, table }) => {
  arm.moveTo(scene.arm, scene.held);
  show(palm, scene.hand);
  if (scene.hand) set(palm, at(onScreen(scene.hand)));
  redraw(lights, scene.lights, () =>
    size.cells.map((name, n) => {
      const [x, y] = size.pockets[name];
      return light(scene.lights[n], at(onScreen([x + size.light[0], y + size.light[1]])));
    }),
  );
  redraw(tokens, [scene.tokens, scene.spare, scene.faults, picked, table.oldest], () => [
    ...scene.tokens.map((each) => lying(each, size, picked, table.oldest)),
    ...(scene.spare ? [token("O", size, at(SPARES))] : []),
    ...(scene.spare ? [caption(`${scene.spare} taken`, [SPARES[0], SPARES[1] + 18])] : []),
    ...scene.faults.filter(([fault]) => fault in FAULT_WORDS).map(([fault, name]) =>
      svg("text", { class: "tag", ...at(onScreen(size.pockets[name])), y: -9 }, FAULT_WORDS[fault]),
    ),
  ]);
});

// The view widens to hold a token that is far out, and stays so while the arm may come back there.
const VIEWS = { usual: [-102, -58, 238, 224], wide: [-130, -130, 310, 310] };
const STAYS_WIDE_MS = 4000;
let narrowing;

function heldPlace([shoulder, elbow], [upperMm, foreMm]) {
  const [a, b] = [shoulder, shoulder + elbow].map((degrees) => (degrees * Math.PI) / 180);
  return [upperMm * Math.cos(a) + foreMm * Math.cos(b), upperMm * Math.sin(a) + foreMm * Math.sin(b)];
}

watch(["setup", "scene"], ({ setup: { geometry: size }, scene }) => {
  const [left, top, width, height] = VIEWS.usual;
  const inside = (at, start, length) => at - size.token >= start && at + size.token <= start + length;
  const held = scene.held && scene.arm ? [heldPlace(scene.arm, size.links)] : [];
  const places = [...scene.tokens.map((each) => each.at), ...held].map(onScreen);
  const see = (view) => set(byId("table"), { viewBox: VIEWS[view].join(" ") });
  if (places.every(([x, y]) => inside(x, left, width) && inside(y, top, height))) {
    narrowing ??= setTimeout(see, STAYS_WIDE_MS, "usual");
  } else {
    clearTimeout(narrowing);
    narrowing = null;
    see("wide");
  }
});

export const verdictWords = (move) =>
  move.moves_to_end ? `${move.verdict} in ${move.moves_to_end}` : move.verdict;

function verdict(move, doubles, size) {
  const sides = Object.keys(doubles).filter((side) => doubles[side].includes(move.move));
  return svg(
    "g",
    { class: `verdict ${move.verdict}`, ...at(onScreen(size.pockets[move.move])) },
    svg("circle", { r: size.floor + 1.5 }),
    svg("text", { class: "small", y: -6.5 }, move.best ? `★ ${move.move}` : move.move),
    svg("text", { class: "wide" }, verdictWords(move)),
    svg("text", { class: "narrow", y: 3 }, move.verdict),
    svg("text", { class: "small wide", y: 6 }, sides.length ? `double ${sides.join("")}` : ""),
  );
}

watch(["setup", "table", "scene", "revealed"], ({ setup: { geometry: size }, table, scene, revealed }) => {
  const { moves, doubles } = table.insight;
  const ends = table.state === "over" ? table.trio.map((name) => onScreen(size.pockets[name])) : [];
  // A token in a cell that the game has free means that the verdicts are of a position gone by.
  const outrun = moves.some(({ move }) => scene.tokens.some(({ pocket }) => pocket === move));
  const judged = revealed && !outrun && !table.need ? moves : [];
  redraw(notes, [judged, ends], () => [
    ...judged.map((move) => verdict(move, doubles, size)),
    svg("polyline", { class: "trio", points: ends.join(" ") }),
  ]);
});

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
const LEGEND = { green: "free", blue: "yours", amber: "the robot's", red: "needs you" };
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
  if (oldest.includes(each.pocket)) drawn.append(svg("text", { class: "tag oldest", y: size.token + 3 }, "oldest"));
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

// The lines above and below the board: whose move it is, why, and what the robot needs.

import { byId, percent, sentence, show, tell, write } from "./dom.js";
import { isOnTable, say, view, watch } from "./live.js";

const HINTS = {
  ultimate:
    "The cell that you take sends the robot to the matching board. Three boards in a row win." +
    " A cell's first letter names its board.",
  hexapawn:
    "Click a pawn, then a cell: straight ahead, or diagonally to capture." +
    " Reach the far row, or leave the robot no move." +
    " A move names two cells, from 1 to 9 row by row.",
  simulated: "Click a cell, drag a token from your pile, or press 1 to 9.",
  oldest: "Click a free cell, and your oldest token moves there.",
  picked: "Now choose a pocket, another token to swap with, or your pile. Esc puts it back.",
  bare: "This robot has no sensors: click a cell, or press 1 to 9.",
  real: "Play with the tokens on the real table. This is what the robot reports.",
};
const CHECKING = "It is not sure whose some tokens are, so it tries to lift each. Only its own have steel in them.";
const IDLE_ARM = {
  simulated: "The arm kept missing, so it rests until it is mended.",
  missing:
    "The arm kept missing, so it sits out this game, and tries again in the next." +
    " If it misses again, check its horns and plugs, and press “Calibrate” in the Workshop.",
  uncalibrated: "The arm is not used until it is calibrated: press “Calibrate” in the Workshop.",
};

function hinted(hints) {
  const moves = hints.map(({ move, chance }) => `${move} (${percent(chance)})`);
  return hints.length ? `Best moves, and your chance after each: ${moves.join(", ")}.` : "Looking for a hint…";
}

// `ply` is the move that a review has been stepped to, if any.
function latest(game, ply) {
  const need = game.need?.words ?? game.trouble;
  const lesson = game.over && game.lesson ? ` It has learned: ${game.lesson}.` : "";
  const repeated = `${game.headline.toLowerCase()}: `;
  if (need) return sentence(need.startsWith(repeated) ? need.slice(repeated.length) : need) + lesson;
  if (game.state === "checking") return CHECKING;
  if (game.hints) return hinted(game.hints);
  if (!game.player || (game.state === "clearing" && !game.over)) return "";
  const last = game.moves.at(ply ?? -1);
  if (!last) return `You are X, against ${game.player}.`;
  if (last.mark === "X") return `You play ${last.move}.${lesson}`;
  return `The robot plays ${last.move}${last.reason && `: ${last.reason}`}.${lesson}`;
}

const playAgain = () => byId("choices").requestSubmit();

for (const button of document.querySelectorAll(".cure")) {
  button.onclick = () => say("cure", view.table.need.kind);
}
for (const button of document.querySelectorAll(".resume")) {
  button.onclick = () => say("go-on", view.table.need.kind);
}
byId("again").onclick = playAgain;

// The same two buttons stand beside the need in the Workshop.
export function offerCures(beside, need) {
  show(beside.querySelector(".cure"), need?.curable);
  show(beside.querySelector(".resume"), need?.resumable);
}

watch(["game", "link", "setup", "ply"], ({ game, link, setup, ply }) => {
  const lost = link.lost && isOnTable(game);
  const again = !lost && game.over && ["clear", undefined].includes(game.need?.kind);
  const need = lost || again ? null : game.need;
  write(byId("headline"), lost ? "Waiting for the robot" : game.headline);
  write(byId("latest"), lost ? "" : latest(game, ply));
  byId("news").classList.toggle("need", Boolean(need || game.trouble));
  offerCures(byId("news"), need);
  show(byId("again"), again);
  for (const id of ["ask-hint", "undo"]) show(byId(id), game.name === "ultimate" && !game.over);
  byId("ask-hint").disabled = !game.legal?.length;
  byId("undo").disabled = !game.can_undo;
  const mendable = setup.simulated && game.idle_arm === "missing";
  tell(byId("idle-arm"), IDLE_ARM[mendable ? "simulated" : game.idle_arm]);
  show(byId("revive"), mendable);
});

watch(["game", "setup", "picked"], ({ game, setup, picked }) => {
  const onSimulator = picked ? "picked" : game.oldest?.length > 1 ? "oldest" : "simulated";
  const way = game.stage === "bare" ? "bare" : setup.simulated ? onSimulator : "real";
  write(byId("hint"), HINTS[game.name] ?? HINTS[way]);
});

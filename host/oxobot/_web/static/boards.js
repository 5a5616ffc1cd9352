// The boards of Ultimate and hexapawn. The server says which moves are legal.

import { byId, html, isRepeat, percent, set, svg, walkWithArrows } from "./dom.js";
import { say, view, watch } from "./live.js";
import { mark } from "./shapes.js";

const LETTERS = [..."abcdefghi"];
const NUMBERS = [..."123456789"];
const ENDS = { X: "won by you", O: "won by the robot", "#": "drawn" };

const sign = (which) => svg("svg", { viewBox: "-10 -10 20 20" }, mark(which, 5));

function pawn(which) {
  const body = "M0-9a4.6 4.6 0 0 1 2.6 8.4L5.5 6H7V9H-7V6H-5.5L-2.6-.6A4.6 4.6 0 0 1 0-9Z";
  const badge = svg("g", { transform: "translate(0 -4.4)" }, mark(which, 1.7));
  const figure = svg("path", { class: "face", d: body });
  return svg("svg", { viewBox: "-13 -13 26 26", class: "pawn" }, figure, badge);
}

function fill(button, which, draw, name, states) {
  if (button.dataset.mark !== which) button.replaceChildren(which === "." ? "" : draw(which));
  button.dataset.mark = which;
  set(button, { "aria-label": `${name}: ${which === "." ? "empty" : which}` });
  set(button, { "aria-disabled": !states.legal });
  for (const [state, on] of Object.entries(states)) button.classList.toggle(state, on);
}

const squares = LETTERS.flatMap((board) =>
  LETTERS.map((cell) => html("button", { "data-name": board + cell })),
);
const smallBoards = LETTERS.map((_, n) =>
  html("div", { role: "group" }, ...squares.slice(9 * n, 9 * n + 9), html("span", { class: "end" })),
);
for (const square of squares) {
  square.onclick = (event) => {
    if (!isRepeat(event) && view.game.legal.length) say("play", square.dataset.name);
  };
}
byId("ultimate").append(...smallBoards);
const makeSquareTheStop = walkWithArrows(squares, squares[40]);

// `ply` is the move that a review has been stepped to, if any.
function drawUltimate(game, ply) {
  const { board: marks, boards, better } = (ply !== null && game.review[ply]) || game;
  const last = game.moves.at(marks === game.board ? -1 : ply)?.move;
  squares.forEach((square, n) => {
    const name = square.dataset.name;
    const hint = game.hints?.find(({ move }) => move === name);
    const states = { legal: game.legal.includes(name), last: last === name };
    fill(square, marks[n], sign, name, { ...states, hinted: Boolean(hint) || better === name });
    square.dataset.label = hint ? percent(hint.chance) : name;
  });
  smallBoards.forEach((board, n) => {
    const end = boards[n];
    const open = game.legal.some((move) => move[0] === LETTERS[n]);
    board.className = end in ENDS ? "closed" : open ? "open" : "";
    set(board, { "aria-label": `Board ${LETTERS[n]}${end in ENDS ? `, ${ENDS[end]}` : ""}` });
    board.lastChild.replaceChildren(end === "#" ? "draw" : end in ENDS ? sign(end) : "");
  });
  const legal = squares.filter((square) => square.classList.contains("legal"));
  if (!legal.length || legal.includes(document.activeElement)) return;
  const middle = legal[legal.length >> 1];
  if (document.activeElement.matches("#ultimate :focus-visible")) middle.focus();
  makeSquareTheStop(middle);
}

const cells = NUMBERS.map((name) => html("button", { "data-name": name }));
let lifted = "";
byId("hexapawn").append(...cells);
walkWithArrows(cells, cells[7]);

function chooseCell(name) {
  const own = view.game.board[name - 1] === "X";
  if (lifted && !own) say("play", lifted + name);
  lifted = own && lifted !== name ? name : "";
  drawHexapawn(view.game);
}

function drawHexapawn(game) {
  if (!game.legal.length) lifted = "";
  cells.forEach((cell, n) => {
    const name = NUMBERS[n];
    const reachable = game.legal.includes(lifted + name);
    const legal = reachable || game.legal.some((move) => move[0] === name);
    const last = game.moves.at(-1)?.move[1] === name;
    fill(cell, game.board[n], pawn, `Cell ${name}`, { legal, reachable, last });
    set(cell, { "aria-pressed": name === lifted });
  });
}

for (const cell of cells) cell.onclick = (event) => isRepeat(event) || chooseCell(cell.dataset.name);

watch(["game", "ply"], ({ game, ply }) => {
  if (game.name === "ultimate") drawUltimate(game, ply);
  if (game.name === "hexapawn") drawHexapawn(game);
});

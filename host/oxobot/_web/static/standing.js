// The score, and a simulated robot's own screen.

import { byId, show, write } from "./dom.js";
import { isOnTable, watch } from "./live.js";

const GLOW = "#bfe6ff";
const screen = byId("screen");

watch(["game", "screen"], ({ game, screen: rows }) => {
  byId("score").querySelectorAll("dd").forEach((figure, n) => write(figure, String(game.score[n])));
  show(screen.parentElement, rows && isOnTable(game));
});

watch(["screen"], ({ screen: rows }) => {
  const pen = screen.getContext("2d");
  pen.clearRect(0, 0, screen.width, screen.height);
  pen.fillStyle = GLOW;
  rows?.forEach((hex, y) => {
    const bits = BigInt(`0x${hex}`).toString(2).padStart(screen.width, "0");
    [...bits].forEach((bit, x) => bit === "1" && pen.fillRect(x, y, 1, 1));
  });
});

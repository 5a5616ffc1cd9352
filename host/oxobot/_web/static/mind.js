// The reason for each move and, on request, what best play makes of each cell.

import { opponentName } from "./choices.js";
import { byId, html, sentence, show, write } from "./dom.js";
import { update, watch } from "./live.js";
import { verdictWords } from "./table.js";

const WHO = { X: "You", O: "The robot" };

byId("reveal").onchange = ({ target }) => update({ revealed: target.checked });

const entry = (kind, sign, ...words) =>
  html("li", {}, html("b", { class: `chip ${kind}` }, sign), html("span", {}, ...words));

watch(["game"], ({ game }) => {
  const list = byId("moves");
  const before = list.textContent;
  write(byId("against"), game.player && `against ${opponentName(game)}`);
  list.replaceChildren(
    ...game.moves.map(({ mark, move, reason }) =>
      entry(mark.toLowerCase(), `${mark} ${move}`, sentence(reason) || `${WHO[mark]}.`),
    ),
  );
  if (list.textContent !== before) list.scrollTop = list.scrollHeight;
  show(byId("insight"), game.insight);
});

function doubleMoves({ turn, moves, doubles }) {
  if (!moves.length) return "No move is due.";
  const seen = Object.keys(doubles)
    .filter((mark) => doubles[mark].length)
    .map((mark) => `${mark} at ${doubles[mark].join(", ")}`);
  const none = Object.keys(doubles).length ? "No double move is open." : "";
  const found = seen.length ? `Double moves: ${seen.join("; ")}.` : none;
  return `For ${turn}, with best play; ★ marks the best. ${found}`;
}

watch(["table", "revealed"], ({ table: { insight }, revealed }) => {
  show(byId("revealed"), revealed);
  write(byId("doubles"), doubleMoves(insight));
  byId("verdicts").replaceChildren(
    ...insight.moves.map((move) =>
      entry(
        move.verdict,
        `${move.move}${move.best ? " ★" : ""}`,
        html("b", {}, sentence(verdictWords(move))),
        ` ${sentence(move.reason)}`,
      ),
    ),
  );
});

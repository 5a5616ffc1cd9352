// An opponent that learns: MENACE's beads, and any learner's curve.

import { byId, html, percent, redraw, sentence, set, show, svg, write } from "./dom.js";
import { say, view, watch } from "./live.js";

const MOST_DOTS = 10;
const OUTCOMES = ["wins", "draws", "losses"];
const PLOT = { left: 44, right: 300, top: 10, bottom: 132 };
const LABEL_GAP = 14;

const counted = (number) => number.toLocaleString("en");
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

// Rounding the running total makes the shares add up to a hundred.
function wholeShares(counts) {
  const upTo = (n) => Math.round((100 * sum(counts.slice(0, n))) / sum(counts));
  return counts.map((_, n) => upTo(n + 1) - upTo(n));
}

function change(beads, now) {
  const [kind, sign] = now > beads ? ["win", "+"] : ["loss", "−"];
  const by = html("b", { class: `chip ${kind}` }, sign + counted(Math.abs(now - beads)));
  return now === beads ? [] : [` → ${counted(now)} `, by];
}

function box({ board, colours }) {
  const cells = [...board].map((mark, n) =>
    html("span", { class: mark === "." ? "free" : mark.toLowerCase() }, mark === "." ? n + 1 : mark),
  );
  const beadsADot = Math.max(Math.max(...colours.map(({ now }) => now)) / MOST_DOTS, 1);
  const rows = colours.map(({ moves, beads, now, drawn }) => {
    const dots = "●".repeat(Math.ceil(now / beadsADot));
    return html(
      "tr",
      { class: drawn ? "drawn" : "" },
      html("th", { scope: "row" }, moves.join(" ")),
      html("td", {}, counted(beads), ...change(beads, now), drawn && " ◂\u00a0picked"),
      html("td", {}, html("span", { class: "dots", "aria-hidden": true }, dots)),
    );
  });
  const heads = ["move", "beads", ""].map((word) => html("th", { scope: "col" }, word));
  const table = html("table", {}, html("tr", { class: "quiet" }, ...heads), ...rows);
  return html("div", { class: "box" }, html("div", { class: "mini" }, ...cells), table);
}

function drawCurve(points, seat) {
  const [fewest, most] = [points[0][0], points.at(-1)[0]];
  const x = (games) => PLOT.left + ((PLOT.right - PLOT.left) * (games - fewest)) / (most - fewest || 1);
  const y = (share) => PLOT.bottom - (PLOT.bottom - PLOT.top) * share;
  const share = (counts, n) => counts[n] / sum(counts);
  const last = OUTCOMES.map((_, n) => share(points.at(-1)[1], n));
  const labelHeights = [];
  let lowest = Infinity;
  for (const n of [0, 1, 2].sort((a, b) => last[a] - last[b])) {
    lowest = labelHeights[n] = Math.min(y(last[n]), lowest - LABEL_GAP);
  }
  const lines = OUTCOMES.map((outcome, n) => {
    const places = points.map(([games, counts]) => [x(games), y(share(counts, n))]);
    return svg(
      "g",
      { class: outcome },
      svg("polyline", { points: places.join(" ") }),
      svg("circle", { cx: x(most), cy: y(last[n]), r: 3 }),
      svg("text", { x: x(most) + 8, y: labelHeights[n] + 4 }, outcome),
    );
  });
  const grid = [0, 0.5, 1].flatMap((level) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(level), y2: y(level) }),
    svg("text", { class: "axis end", x: PLOT.left - 6, y: y(level) + 4 }, percent(level)),
  ]);
  const ticks = [...new Set([fewest, most])].map((games) =>
    svg("text", { class: "axis", x: x(games), y: PLOT.bottom + 16 }, counted(games)),
  );
  const title = svg("text", { class: "axis", x: 170, y: PLOT.bottom + 33 }, "games learned from");
  byId("curve").replaceChildren(...grid, ...ticks, title, ...lines);
  const score = wholeShares(points.at(-1)[1]).map((share, n) => `${share}% ${OUTCOMES[n]}`).join(", ");
  set(byId("curve"), { "aria-label": `The learning curve, ending at ${score}` });
  return `Tested against random play, when it ${seat}: ${score}.`;
}

function askIfSure(asking) {
  for (const part of document.querySelectorAll(".sure")) show(part, asking);
  show(byId("reset"), !asking);
}

byId("reset").onclick = () => {
  askIfSure(true);
  byId("keep").focus();
};

for (const id of ["forget", "keep"]) {
  byId(id).onclick = () => {
    if (id === "forget") say("reset", view.learner.name);
    askIfSure(false);
    byId("reset").focus();
  };
}

function offerPractice(sizes) {
  const buttons = sizes.map((games) => {
    const button = html("button", {}, counted(Number(games)));
    button.onclick = () => say("practise", view.learner.name, games);
    return button;
  });
  return sizes.length ? ["Practise games:", ...buttons] : [];
}

watch(["learner", "game"], ({ learner, game }) => {
  const question = `Make ${learner?.name} forget all that it has learned of ${game.name}?`;
  const asked = document.querySelector("p.sure");
  if (asked.textContent !== question) askIfSure(false);
  write(asked, question);
});

watch(["learner"], ({ learner }) => {
  show(byId("learning"), learner);
  show(byId("beads"), learner?.boxes);
  if (!learner) return;
  const { boxes = [], curve = [], practices = [], games, trouble, practising } = learner;
  byId("boxes").replaceChildren(...boxes.map(box));
  write(byId("seen"), trouble ? "" : `${counted(games)} game${games === 1 ? "" : "s"} so far`);
  show(byId("curve"), curve.length);
  const tested = curve.length ? drawCurve(curve, learner.seat) : sentence(trouble);
  write(byId("tested"), practising ? "Practising against itself…" : tested);
  redraw(byId("practices"), practices, () => offerPractice(practices));
});

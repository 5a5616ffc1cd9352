// The page's frame: the choice of game, the panels, and what is said when something is lost.

import "./boards.js";
import "./choices.js";
import "./hand.js";
import "./learner.js";
import "./mind.js";
import "./mischief.js";
import "./news.js";
import "./review.js";
import "./standing.js";
import "./workshop.js";
import { byId, isRepeat, sentence, set, show, tell, walkWithArrows, write } from "./dom.js";
import { isOnTable, say, update, watch } from "./live.js";

const REFUSAL_MS = 5000;
const main = document.querySelector("main");
const games = [...byId("games").children];
const tabs = [...byId("tabs").children];
const panelOf = (tab) => tab.getAttribute("aria-controls");
let refusalTimer;

for (const button of games) button.onclick = () => say("show", button.dataset.game);
const makeTabTheStop = walkWithArrows(tabs);
for (const tab of tabs) {
  tab.onclick = tab.onfocus = () => {
    makeTabTheStop(tab);
    update({ panel: panelOf(tab) });
  };
}
for (const button of document.querySelectorAll("[data-say]")) {
  const words = button.dataset.say.split("|");
  // The table's own button must hear every tap, as the real one does.
  const countsEach = words[1] === "press";
  button.onclick = (event) => {
    if (countsEach || !isRepeat(event)) say(...words);
  };
}
byId("stop").onclick = () => say("request", "stop");

watch(["game"], ({ game }) => {
  const shown = isOnTable(game) ? "classic" : game.name;
  show(main, true);
  for (const button of games) set(button, { "aria-pressed": button.dataset.game === shown });
  for (const id of ["table", "legend"]) show(byId(id), isOnTable(game));
  for (const name of ["ultimate", "hexapawn"]) show(byId(name), game.name === name);
});

watch(["panel", "setup", "game"], ({ panel, setup, game }) => {
  const mischief = setup.simulated && isOnTable(game);
  if (panel === "mischief" && !mischief) return tabs[0].click();
  for (const tab of tabs) {
    show(tab, mischief || panelOf(tab) !== "mischief");
    set(tab, { "aria-selected": panelOf(tab) === panel });
    show(byId(panelOf(tab)), panelOf(tab) === panel);
  }
});

// `direct`: Stop goes straight to a port that the page holds, so it works whatever Python says.
function showLink({ server, link, direct, setup, watching }) {
  const robot = link.lost && `The robot is lost. ${sentence(link.lost)} Trying again…`;
  tell(byId("lost"), server || robot);
  show(byId("replug"), !server && setup?.simulated);
  const kind = watching ? "Watching" : setup?.simulated ? "Simulated" : "Connected";
  write(byId("link"), server ? "No server" : robot ? "No robot" : kind);
  byId("link").classList.toggle("bad", Boolean(server || robot));
  byId("stop").disabled = Boolean(server || robot) && !direct;
  main.classList.toggle("lost", Boolean(robot) && !setup.simulated);
  main.inert = Boolean(server);
}

watch(["server", "link", "direct"], showLink);
watch(["setup"], showLink);

watch(["watching"], ({ watching }) => document.body.classList.toggle("watching", watching));

watch(["refusal"], ({ refusal }) => {
  write(byId("refusal"), sentence(refusal));
  show(byId("refusal"), true);
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(show, REFUSAL_MS, byId("refusal"), false);
});

update({ panel: "mind", link: { lost: "" }, direct: false, picked: null, revealed: false, ply: null });

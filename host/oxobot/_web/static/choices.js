// The form for a new game. It follows the game's own opponent whenever that changes.

import { bringBoardIntoView, byId, offer, recall, remember, show, write } from "./dom.js";
import { isOnTable, say, view, watch } from "./live.js";

const [want, player, rules, first] = ["want", "player", "rules", "first"].map(byId);
let followed = "";

export const opponentName = ({ player, level }) => (level ? `${player}, ${level}` : player);

const isNamedTwice = ({ plain, want, player }) => !["", want, player].includes(plain);
const label = (each) => (isNamedTwice(each) ? `${each.plain} (${opponentName(each)})` : opponentName(each));
const gameName = () => (isOnTable(view.game) ? rules.value : view.game.name);
const offers = () => view.setup.opponents[gameName()];
const chosen = () => offers().find((each) => opponentName(each) === player.value);
const firstKey = () => `first ${isOnTable(view.game) ? "table" : view.game.name}`;

function choose(opponent = offers()[0]) {
  offer(want, [...new Set(offers().map((each) => each.want))], opponent.want);
  const alike = offers().filter((each) => each.want === opponent.want);
  offer(player, alike.map(opponentName), opponentName(opponent), alike.map(label));
  write(byId("about"), `${opponent.about} ${view.setup.rules[gameName()] ?? ""}`.trim());
}

function showPending() {
  show(byId("pending"), player.value !== opponentName(view.game) || gameName() !== view.game.name);
}

byId("choices").onchange = ({ target }) => {
  if (target !== first) {
    const was = target === want ? undefined : chosen();
    choose(was ?? offers().find((each) => each.want === want.value));
    if (target !== rules) first.value = chosen().first;
  }
  remember(firstKey(), first.value);
  showPending();
};

byId("choices").onsubmit = (event) => {
  event.preventDefault();
  say("new", gameName(), chosen().player, chosen().level, first.value);
  bringBoardIntoView();
};

watch(["setup", "game"], ({ setup, game }) => {
  const playing = [game.name, game.player, game.level, setup.run].join();
  if (playing === followed) return;
  if (!followed.startsWith(game.name)) first.value = recall(firstKey()) ?? game.first;
  followed = playing;
  show(byId("on-table"), isOnTable(game));
  offer(rules, Object.keys(setup.rules), game.name);
  const own = offers().filter((each) => each.player === game.player);
  choose(own.find((each) => each.level === game.level) ?? own[0]);
  showPending();
});

// The panel of what the browser has kept.

import { byId, html, redraw, show, write } from "./dom.js";
import { view, watch } from "./live.js";
import { upload } from "./transfer.js";
import { on, post } from "./visits.js";

const list = () => view.panel === "files" && post("list");

function row([name, about]) {
  const button = html("button", { title: "Download" }, name);
  button.onclick = () => post("fetch", { name });
  return html("li", {}, button, html("span", { class: "quiet" }, about));
}

byId("load").onclick = () => upload("load");
byId("restore").onclick = () =>
  upload("restore", (name) => confirm(`Replace all that the Pico stores with ${name}? A copy is kept here first.`));

on("loaded", ({ text }) => {
  write(byId("loaded"), text);
  list();
});

watch(["panel"], () => {
  write(byId("loaded"), "");
  list();
});
watch(["learner"], list);
watch(["visit", "wish"], ({ visit, wish }) => {
  show(byId("restore"), wish.pico && visit.ready);
  if (visit.ready) list();
});
watch(["saved"], ({ saved }) => redraw(byId("saved"), saved, () => saved.map(row)));

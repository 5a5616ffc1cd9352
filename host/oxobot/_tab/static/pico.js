// Connecting a Pico, and installing the firmware on it.

import { byId, html, sentence, set, show, tell, write } from "./dom.js";
import * as drafts from "./drafts.js";
import { update, view, watch } from "./live.js";
import * as port from "./port.js";
import { site } from "./site.js";
import { hasFiles, on, prepareNext, visit } from "./visits.js";

const NO_SERIAL = isSecureContext
  ? "This browser cannot reach a USB board. Chrome and Edge on a computer can."
  : "A browser reaches a USB board only from a page on HTTPS or on localhost, and this page is on neither.";
const NOT_OPENED = "The port could not be opened. Close Thonny, another tab, or whatever else has it open. On Linux, you must be in its group, which is usually dialout.";
const withFiles = byId("with-files").querySelector("input");
let isInstalled = false;

function showCard(shown) {
  show(byId("pico"), shown);
  set(byId("show-pico"), { "aria-expanded": shown });
  if (shown && navigator.serial) prepareNext();
  draw(view);
}

async function connect(find) {
  tell(byId("pico-trouble"), "");
  const chosen = await find().catch(() => null); // The visitor may close the browser's list.
  if (!chosen) return;
  try {
    await port.hold(chosen);
  } catch {
    if (view.wish.pico) visit({});
    return tell(byId("pico-trouble"), NOT_OPENED);
  }
  isInstalled = false;
  visit({ pico: true, files: view.wish.files ?? {} });
}

function words({ wish, visit: { ready, step, no_robot, lost_records } }) {
  if (!navigator.serial) return NO_SERIAL;
  if (!wish.pico) return "Plug in a Pico with a cable that carries data. The page then plays with it, in place of the simulated robot.";
  if (no_robot) return `${sentence(no_robot)} Installing the firmware keeps all that a robot has stored.`;
  if (!ready) return step ? `${step}…` : "";
  if (lost_records.length) return `This robot has lost its records: ${lost_records.join(", ")}. Installing the firmware puts them back.`;
  return `${isInstalled ? "The firmware is installed. " : ""}The page plays with the Pico.`;
}

function draw({ wish, visit: doing }) {
  const isFree = Boolean(navigator.serial) && !wish.install;
  write(byId("show-pico"), wish.pico ? "Your Pico" : "Connect a Pico");
  write(byId("pico-says"), words(view));
  show(byId("installing"), wish.install);
  if (doing.share) byId("installing").value = doing.share;
  else byId("installing").removeAttribute("value");
  show(byId("connect"), isFree && !wish.pico);
  for (const id of ["choose-port", "install", "disconnect"]) show(byId(id), isFree && wish.pico);
  byId("install").classList.toggle("primary", Boolean(doing.no_robot || doing.lost_records.length));
  show(byId("with-files"), isFree && wish.pico && hasFiles({ files: drafts.all() }));
  show(byId("new-board"), !(wish.pico && (doing.ready || wish.install)));
}

for (const [file, board] of Object.entries(site.images)) {
  byId("images").append(" ", html("a", { href: file, download: file }, `for a ${board}`));
  show(byId("images"), true);
  show(byId("no-images"), false);
}

byId("show-pico").onclick = () => showCard(byId("pico").hidden);
byId("connect").onclick = () => connect(async () => (await port.knownPort()) ?? port.choosePort());
byId("choose-port").onclick = () => connect(port.choosePort);
byId("disconnect").onclick = () => visit({});
byId("install").onclick = () => {
  tell(byId("pico-trouble"), "");
  isInstalled = false;
  visit({ pico: true, install: true, files: withFiles.checked ? drafts.all() : {} });
};
// This comes before Python hears of the click.
byId("stop").addEventListener("click", port.stop, { capture: true });
addEventListener("beforeunload", (event) => view.wish.install && event.preventDefault());

on("installed", () => {
  isInstalled = true;
  update({ wish: { ...view.wish, install: false } });
});

watch(["wish", "visit"], draw);
watch(["hasDrafts"], draw);
watch(["wish"], ({ wish }) => {
  withFiles.checked ||= hasFiles(wish);
  if (!wish.pico) port.release();
});
watch(["ending"], ({ ending }) => ending.wish.install && tell(byId("pico-trouble"), sentence(ending.text)));
show(byId("show-pico"), true);

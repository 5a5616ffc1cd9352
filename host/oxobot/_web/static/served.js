// The page of `oxobot web`, whose Python is at the other end of a WebSocket.

import "./main.js";
import { byId, recall, remember, tell } from "./dom.js";
import { hear, sayThrough, update, watch } from "./live.js";

const RETRY_MS = 1000;
const SILENCE_MS = 5000; // the server speaks at least once a second
const POLICY_VIOLATION = 1008;
const MESSAGE_TOO_BIG = 1009;
const FORBIDDEN = 403;
const UNREACHABLE =
  "The server is not answering. Is oxobot web still running, at this address? Trying again…";

let socket, silence;

function connect() {
  socket = new WebSocket(`ws://${location.host}/live${location.search}`);
  socket.onmessage = ({ data }) => {
    expectMore();
    hear({ ...JSON.parse(data), server: "" });
  };
  socket.onclose = ({ code, reason }) => {
    const why = { [POLICY_VIOLATION]: reason, [MESSAGE_TOO_BIG]: "a message was too long" }[code];
    giveUp(why && `The server hung up: ${why}. Trying again…`);
  };
  expectMore();
}

function expectMore() {
  clearTimeout(silence);
  silence = setTimeout(giveUp, SILENCE_MS, UNREACHABLE);
}

// A WebSocket is not told why it was refused, so ask for the page itself.
async function whyRefused() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(RETRY_MS) });
    return response.status === FORBIDDEN ? await response.text() : UNREACHABLE;
  } catch {
    return UNREACHABLE;
  }
}

async function giveUp(why) {
  clearTimeout(silence);
  socket.onmessage = socket.onclose = null;
  socket.close();
  update({ server: why || (await whyRefused()) });
  setTimeout(connect, RETRY_MS);
}

byId("restarted").querySelector("button").onclick = () => tell(byId("restarted"), "");

watch(["setup"], ({ setup: { run, simulated } }) => {
  const gone = simulated ? "every game began anew" : "the games on screen began anew";
  const words = `The server was restarted, so ${gone}. What the learners know is kept.`;
  if ((recall("run") ?? run) !== run) tell(byId("restarted"), words);
  remember("run", run);
});

sayThrough((words) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(words)));
connect();

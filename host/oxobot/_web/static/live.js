// The server's snapshot of the robot and the games, kept up to date over a WebSocket, and the way to ask things.

const RETRY_MS = 1000;
const SILENCE_MS = 5000; // the server speaks at least once a second
const POLICY_VIOLATION = 1008;
const MESSAGE_TOO_BIG = 1009;
const FORBIDDEN = 403;
const ANSWERS = ["refusal", "report"]; // each is news, even if it is the same as the last
const UNREACHABLE =
  "The server is not answering. Is oxobot web still running, at this address? Trying again…";

export const view = {};
const watchers = [];
let socket, silence;

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// `draw` is called whenever one of these parts of the view has changed.
export function watch(parts, draw) {
  watchers.push({ parts, draw });
}

// Also for the page's own state, such as which token is in hand.
export function update(changes) {
  Object.assign(view, changes);
  for (const { parts, draw } of watchers) {
    const ready = parts.every((part) => part in view);
    if (ready && parts.some((part) => part in changes)) draw(view);
  }
}

export const isOnTable = (game) => "stage" in game;

export function say(...words) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(words));
}

export function connect() {
  socket = new WebSocket(`ws://${location.host}/live${location.search}`);
  socket.onmessage = ({ data }) => {
    expectMore();
    const parts = Object.entries({ ...JSON.parse(data), server: "" });
    const isNews = ([name, part]) => ANSWERS.includes(name) || !same(part, view[name]);
    update(Object.fromEntries(parts.filter(isNews)));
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

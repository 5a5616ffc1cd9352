// The serial port of a Pico. The page holds it, and not the worker, so that Stop never waits.

import { update } from "./live.js";
import { on, post } from "./visits.js";

const PICO = { usbVendorId: 0x2e8a, usbProductId: 0x0005 }; // any board with MicroPython for a Pico
const SETTINGS = { baudRate: 115200, bufferSize: 65536 };
const RETRY_MS = 1000;
const STOP = new TextEncoder().encode("\r\nstop\r\n");
let held = null; // while it is wanted: the port, and its reader and writer if it is open
let isAtPrompt = false;

const isPico = (port) => port.getInfo().usbVendorId === PICO.usbVendorId;
const showDirect = () => update({ direct: Boolean(held?.writer) && !isAtPrompt });
const send = (data) => held?.writer?.write(data).catch(() => {}); // The reader reports the loss.

// The one that the visitor has allowed before, if there is just one.
export async function knownPort() {
  const known = (await navigator.serial.getPorts()).filter(isPico);
  return known.length === 1 ? known[0] : null;
}

export const choosePort = () => navigator.serial.requestPort({ filters: [PICO] });

export async function hold(port) {
  await release();
  await port.open(SETTINGS);
  held = { port };
  held.following = follow(held);
}

export async function release() {
  const line = held;
  [held, isAtPrompt] = [null, false];
  showDirect();
  await line?.reader?.cancel().catch(() => {});
  await line?.following;
}

// At MicroPython's prompt the servos have no power, and these bytes would spoil an update.
export const stop = () => isAtPrompt || send(STOP);

async function follow(line) {
  do {
    await pass(line);
    if (held === line) post("plugged", { is_plugged: false });
  } while (await reopen(line));
}

async function pass(line) {
  [line.reader, line.writer] = [line.port.readable.getReader(), line.port.writable.getWriter()];
  showDirect();
  try {
    for (let read; !(read = await line.reader.read()).done; ) post("received", { data: read.value });
  } catch {} // It has been unplugged.
  line.reader.releaseLock();
  await line.writer.abort().catch(() => {});
  line.writer.releaseLock();
  line.reader = line.writer = null;
  showDirect();
  await line.port.close().catch(() => {});
}

// A board that is plugged in again is a new port to the browser.
async function reopen(line) {
  while (held === line) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    const port = (await knownPort()) ?? line.port;
    if (held === line && (await port.open(SETTINGS).then(() => true, () => false))) {
      line.port = port;
      if (held !== line) return port.close();
      post("plugged", { is_plugged: true });
      return true;
    }
  }
}

on("send", ({ data }) => send(data));
on("prompt", ({ is_at }) => {
  isAtPrompt = is_at;
  showDirect();
});

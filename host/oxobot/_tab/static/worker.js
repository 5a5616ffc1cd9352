// Runs Python. The first message gives the large files' addresses, and the rest are Python's.

import { createPyodideModule, loadPyodide, lockFileContents } from "./pyodide.js";
import * as storage from "./storage.js";

const LINES_KEPT = 100;
const LONGEST_LINE = 500;
const inbox = [];
const printed = [];
let wake = () => {};

onmessage = ({ data }) => {
  inbox.push(data);
  wake();
};

async function next() {
  while (!inbox.length) await new Promise((resolve) => (wake = resolve));
  return inbox.shift();
}

// The page is sent only the last lines, so that a loop which prints cannot flood it.
function print(line) {
  printed.push(line.slice(0, LONGEST_LINE));
  printed.splice(0, printed.length - LINES_KEPT);
}

async function run() {
  const addresses = await next();
  const ours = fetch(addresses["oxobot.zip"]).then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide({
    // Pyodide adds its file's name to this. After the #, that makes no difference.
    indexURL: `${addresses["python.wasm"]}#/`,
    stdLibURL: addresses["python-library.zip"],
    packageBaseUrl: location.href,
    lockFileContents,
    createPyodideModule,
    stdin: () => null,
    stdout: print,
    stderr: () => {}, // It has only notes that are meant for a terminal.
    env: { OXOBOT_HOME: "/data", PYTHONDONTWRITEBYTECODE: "1" },
  });
  pyodide.unpackArchive(await ours, "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  pyodide.registerJsModule("browser_page", { next, printed, post: (message) => postMessage(message) });
  pyodide.registerJsModule("browser_storage", { ...storage });
  await pyodide.runPythonAsync("from oxobot._tab.visit import main; await main()");
}

run().catch((error) => postMessage({ kind: "ended", text: `Python failed: ${error.message}` }));

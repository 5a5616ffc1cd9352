// Change it: the user's own files. They run only when the user says so, and never at a page's start.

import { byId, offer, sentence, show, tell, write } from "./dom.js";
import * as drafts from "./drafts.js";
import { update, view, watch } from "./live.js";
import { site } from "./site.js";
import { upload } from "./transfer.js";
import { hasFiles, on, post, prepareNext, visit } from "./visits.js";

const HOOKS = "oxo/hooks.py";
const chooser = byId("file");
const states = new Map(); // by path, so that each file has its own undo
let cm, editor, shownPath;

const exampleOf = (kind) => Object.entries(site.examples).find(([path]) => path.startsWith(`oxo/${kind}`));
const pathOf = (kind, name) => (kind === "hooks" ? HOOKS : `oxo/${kind}/${name}.py`);

const showPanel = () => byId("tabs").scrollIntoView();

function run() {
  if (view.wish.install) return;
  clearMistake();
  const { name, player, level } = view.game;
  visit({ files: drafts.all(), run: [shownPath || HOOKS, name, player, level] });
}

function newState(path, text) {
  const keep = ({ docChanged, state }) => {
    if (!docChanged) return;
    drafts.keep(path, state.doc.toString());
    describe();
  };
  const extensions = [
    cm.Prec.highest(cm.keymap.of([{ key: "Mod-Enter", run: () => (run(), true) }, cm.indentWithTab])),
    cm.basicSetup,
    cm.python(),
    cm.indentUnit.of("    "),
    cm.syntaxHighlighting(cm.classHighlighter),
    cm.lintGutter(),
    cm.EditorView.lineWrapping,
    cm.EditorView.contentAttributes.of({ "aria-label": path }),
    cm.EditorView.updateListener.of(keep),
  ];
  return cm.EditorState.create({ doc: text, extensions });
}

function open(wanted = shownPath) {
  const files = drafts.all();
  offer(chooser, Object.keys(files), wanted in files ? wanted : HOOKS);
  if (shownPath) states.set(shownPath, editor.state);
  shownPath = chooser.value;
  for (const id of ["file", "editor", "remove"]) show(byId(id), shownPath);
  const [state, text] = [states.get(shownPath), files[shownPath] ?? ""];
  editor.setState(state?.doc.toString() === text ? state : newState(shownPath, text));
  update({ hasDrafts: Boolean(shownPath) });
  describe();
}

function describe() {
  const { wish, visit: { ready } } = view;
  const isSame = JSON.stringify(wish.files) === JSON.stringify(drafts.all());
  let words = "The robot runs without your files. Press Run to try them.";
  if (hasFiles(wish)) words = isSame ? "The robot runs your files." : "You have changed your files. Press Run to try them.";
  if (wish.pico) words = "Run leaves the Pico, and tries your files on a simulated robot.";
  else if (!ready) words = "Starting…";
  if (!drafts.isSafe()) words += " This browser will not keep your files, so download them before you leave.";
  write(byId("running"), words);
  show(byId("run-without"), hasFiles(wish) && !wish.pico);
  byId("run").disabled = Boolean(wish.install);
}

function clearMistake() {
  tell(byId("mistake"), "");
  for (const [path, state] of states) states.set(path, state.update(cm.setDiagnostics(state, [])).state);
  editor?.dispatch(cm.setDiagnostics(editor.state, []));
}

async function showMistake({ text, path, line }) {
  document.querySelector("[aria-controls=change]").click();
  await start();
  tell(byId("mistake"), sentence(text));
  showPanel();
  if (!(path in drafts.all())) return;
  open(path);
  const { from, to } = editor.state.doc.line(Math.min(line || 1, editor.state.doc.lines));
  const mark = { from, to, severity: "error", message: text.split("\n")[0] };
  editor.dispatch(cm.setDiagnostics(editor.state, [mark]), { selection: { anchor: to }, scrollIntoView: true });
}

async function start() {
  cm ??= await import("./codemirror.js");
  if (editor) return;
  prepareNext();
  editor = new cm.EditorView({ parent: byId("editor") });
  if (!hasFiles({ files: drafts.all() })) drafts.keep(...exampleOf("hooks"));
  drafts.onChangeElsewhere(open);
  open();
}

function suggestName() {
  const kind = byId("kind").value;
  show(byId("name"), kind !== "hooks");
  byId("name").value = exampleOf(kind)[0].match(/(\w+)\.py$/)[1];
}

chooser.onchange = () => open(chooser.value);
byId("run").onclick = run;
byId("run-without").onclick = () => visit({});
byId("zip").onclick = () => post("zip", { files: drafts.all() });
byId("unzip").onclick = () => upload("unzip");
byId("kind").onchange = suggestName;
byId("name").oninput = ({ target }) => (target.value = target.value.toLowerCase().replace(/[ -]/g, "_").replace(/\.py$/, ""));
byId("name").oninvalid = (event) => {
  event.preventDefault();
  update({ refusal: "a name begins with a letter, and has up to 20 of a to z, digits and _" });
};
suggestName();

byId("add").onsubmit = (event) => {
  event.preventDefault();
  const path = pathOf(byId("kind").value, byId("name").value);
  if (site.taken.includes(path)) return update({ refusal: `the robot has its own ${path}, so choose another name` });
  if (path in drafts.all()) update({ refusal: `you have ${path} already` });
  else drafts.keep(path, exampleOf(byId("kind").value)[1]);
  open(path);
  editor.focus();
};

byId("remove").onclick = () => {
  if (!confirm(`Delete ${shownPath}? This cannot be undone.`)) return;
  drafts.remove(shownPath);
  open();
};

on("unzipped", ({ files }) => {
  const own = drafts.all();
  const isOwnWork = (path) => ![undefined, files[path], site.examples[path]].includes(own[path]);
  const replaced = Object.keys(files).filter(isOwnWork);
  if (replaced.length && !confirm(`Replace your ${replaced.join(", ")}? This cannot be undone.`)) return;
  for (const [path, text] of Object.entries(files)) drafts.keep(path, text);
  open(Object.keys(files)[0]);
});

watch(["panel"], ({ panel }) => panel === "change" && start().then(showPanel));
watch(["wish", "visit"], describe);
watch(["ending"], ({ ending }) => {
  if (hasFiles(ending.wish) && (ending.path || !ending.wish.install)) showMistake(ending);
});

// `node bytecode.js IN.zip OUT.zip [keep-sources]` compiles a zip's modules for Pyodide's Python.
// A browser would otherwise spend most of its start on that.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [source, target, keepsSources] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("/in.zip", readFileSync(source));
pyodide.globals.set("keeps_sources", Boolean(keepsSources));
pyodide.runPython(`
import importlib.util, py_compile, zipfile
from pathlib import Path

with zipfile.ZipFile("/in.zip") as given, zipfile.ZipFile("/out.zip", "w") as made:
    def add(name, data):
        made.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

    for name in given.namelist():
        if keeps_sources or not name.endswith(".py"):
            add(name, given.read(name))
        if name.endswith(".py"):
            Path("/one.py").write_bytes(given.read(name))
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile("/one.py", "/one.pyc", name, True, invalidation_mode=unchecked)
            place = importlib.util.cache_from_source(name) if keeps_sources else name + "c"
            add(place, Path("/one.pyc").read_bytes())
`);
writeFileSync(target, pyodide.FS.readFile("/out.zip"));

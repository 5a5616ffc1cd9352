// Bundled as one .js file, since many web servers do not know that .mjs is a script.

export { loadPyodide } from "pyodide";
export { default as createPyodideModule } from "pyodide/pyodide.asm.mjs";
export { default as lockFileContents } from "pyodide/pyodide-lock.json";

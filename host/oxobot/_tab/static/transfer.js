// Files to and from the visitor's disk.

import { html } from "./dom.js";
import { update } from "./live.js";
import { on, post } from "./visits.js";

const LARGEST_FILE_MB = 20;

on("download", ({ name, data }) => html("a", { href: URL.createObjectURL(new Blob([data])), download: name }).click());

// Lets the visitor choose a file, and hands it to Python in a message of this kind.
export function upload(kind, isSure = () => true) {
  const chooser = html("input", { type: "file" });
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (file.size > LARGEST_FILE_MB * 1e6) return update({ refusal: `the file is larger than ${LARGEST_FILE_MB} MB` });
    if (isSure(file.name)) post(kind, { name: file.name, data: new Uint8Array(await file.arrayBuffer()) });
  };
  chooser.click();
}

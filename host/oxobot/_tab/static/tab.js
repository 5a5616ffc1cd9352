// The page of `oxobot site`, whose Python runs in a worker of this tab.

import "./main.js";
import { byId, show, write } from "./dom.js";
import { update, view, watch } from "./live.js";

const loading = byId("loading");
const [words, bar] = ["p", "progress"].map((tag) => loading.querySelector(tag));
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function showProgress(doneBytes, allBytes) {
  if (bar.hidden) return; // Another file has failed.
  write(words, `Fetching Python and the robot: ${megabytes(doneBytes)} of ${megabytes(allBytes)} MB`);
  bar.value = doneBytes / allBytes;
}

watch(["setup"], () => {
  show(loading, false);
  update({ server: "" });
});

// While no robot answers, its parts are greyed, and the editor and the files can still be used.
watch(["visit"], ({ visit: { ready } }) => {
  for (const id of ["games", "stage", "standing", "review", "choices", "mind", "mischief", "workshop"]) {
    byId(id).inert = !ready;
  }
  // The badge would go on describing the robot that was there before.
  byId("link").style.visibility = ready || !view.setup ? "" : "hidden";
});

try {
  show(bar, true);
  const { fetchLargeFiles, site } = await import("./site.js");
  const [addresses, visits] = await Promise.all([fetchLargeFiles(showProgress), import("./visits.js")]);
  write(words, "Starting Python…");
  bar.removeAttribute("value");
  visits.useFiles(addresses);
  visits.visit({});
  await Promise.all(["./editor.js", "./pico.js", "./pins.js", "./saved.js"].map((name) => import(name)));
  show(byId("manual"), site.manual);
  // A browser has this only on HTTPS or localhost. The page works without it, but not offline.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
} catch (error) {
  show(bar, false);
  write(words, `The page could not be loaded: ${error.message}. Check the network, and reload it.`);
}

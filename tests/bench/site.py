"""The static page in Chromium: its size, its start, and the editor's Run."""

import statistics
import tempfile
import time
from pathlib import Path

import psutil

from oxobot._site.build import write_site
from tests.web.browser import Visitor, chromium
from tests.web.tab import static_site

_RUNS = 5
_SPARE_WORKER_MS = 8000  # A person takes longer than this to change something.


def _browsers_processor_s():
    own = [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]
    return sum(sum(process.cpu_times()[:4]) for process in own)


def measure():
    starts_s, restarts_s = [], []
    with tempfile.TemporaryDirectory() as folder, static_site(folder) as url:
        write_site(Path(folder), [], lambda step: None)
        size = sum(path.stat().st_size for path in Path(folder).iterdir() if path.suffix != ".gz")
        for _ in range(_RUNS):
            with chromium() as browser:
                began_s = _browsers_processor_s()
                visitor = Visitor(browser, url)
                visitor.waits_for_turn()
                starts_s.append(_browsers_processor_s() - began_s)
                visitor.panel("Change it")
                visitor.page.wait_for_timeout(_SPARE_WORKER_MS)
                began_s = time.monotonic()
                visitor.button("Run").click()
                visitor.page.wait_for_function(
                    "() => running.textContent.includes('runs your files')"
                )
                restarts_s.append(time.monotonic() - began_s)
    yield "the files, uncompressed", f"{size / 1e6:.1f} MB", ""
    yield "processor time to 'Your move'", f"{statistics.median(starts_s):.1f} s", "7 s"
    yield "from Run to the restarted robot", f"{statistics.median(restarts_s):.1f} s", "1 s"

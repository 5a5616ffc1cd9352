"""The static site, on a web server that knows nothing of it."""

import json
import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

from tests.calibrations import FOLDER_VARIABLE
from tests.command import run
from tests.downloads import micropython_uf2

PREFIX = "/some/school%20path/"


def written_site():
    """One for all the processes of a test run."""
    folder = Path(os.environ[FOLDER_VARIABLE], "site")
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            ran = run("site", folder, "--micropython", micropython_uf2())
            assert ran.code == 0, ran.err
    return folder


class _Plain(SimpleHTTPRequestHandler):
    """It has the site under a path, and does not know the types of .wasm and .mjs."""

    def guess_type(self, path):
        is_known = not path.endswith((".wasm", ".mjs"))
        return super().guess_type(path) if is_known else "application/octet-stream"

    def do_GET(self):
        if self.path == "/favicon.ico":  # A browser asks for it when it shows a plain file.
            return self.send_error(204)
        if not self.path.startswith(PREFIX):
            return self.send_error(404)
        self.path = self.path.removeprefix(PREFIX.rstrip("/"))
        if self.path != "/site.json":
            return super().do_GET()
        about = json.loads(Path(self.directory, "site.json").read_bytes())
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(about | {"wish": self.server.wish}).encode())

    def log_message(self, *words):
        pass


@contextmanager
def static_site(folder=None, **wish):
    """Gives its address. `wish` may have the `speed`, the `seed` and the link's `timeout`."""
    handler = partial(_Plain, directory=folder or written_site())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.wish = {"seed": 1, "timeout": 30} | wish
        server.handle_error = lambda *_: None  # A tab that closes hangs up in mid-file.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()

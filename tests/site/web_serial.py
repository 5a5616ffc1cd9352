"""A Chromium whose real Web Serial has one port: a pty, which it takes for a Pico."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.web.browser import DESKTOP


@contextmanager
def browser_with_pico(playwright, folder, url, tty):
    """Its list of ports cannot be driven, so its temporary profile has granted this one."""
    (profile := folder / "profile" / "Default").mkdir(parents=True, exist_ok=True)
    port = {"name": "Pico", "vendor_id": 0x2E8A, "product_id": 5, "serial_number": "e660"}
    origin = "/".join(url.split("/")[:3])
    granted = {"serial_chooser_data": {f"{origin},*": {"setting": {"chosen-objects": [port]}}}}
    settings = {"profile": {"content_settings": {"exceptions": granted}}}
    (profile / "Preferences").write_text(json.dumps(settings))
    source, library = Path(__file__).with_name("udev.c"), folder / "libudev.so.1"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    driver = re.search(r"(\d+) +(\d+)\S* serial$", Path("/proc/tty/drivers").read_text(), re.M)
    assert driver, "Chromium lists a port only if the kernel has a serial driver"
    pico = {"PICO_TTY": tty, "PICO_MAJOR": driver[1], "PICO_MINOR": driver[2]}
    context = playwright.chromium.launch_persistent_context(
        profile.parent,
        executable_path=shutil.which("chromium"),
        env=os.environ | pico | {"LD_LIBRARY_PATH": str(folder)},
        **DESKTOP,
    )
    try:
        yield context
    finally:
        context.close()

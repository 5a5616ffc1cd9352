"""Records a game on the live page as a GIF: `python -m tests.web.record FILE`."""

import base64
import io
import os
import sys
import tempfile
from itertools import pairwise

from PIL import Image

from tests.web.browser import Visitor, chromium, site

WINDOW = {"width": 1100, "height": 760}
SIZE = (880, 608)
FRAME_S = 0.07
LAST_FRAME_MS = 2500


def play(visitor):
    for made, cell in enumerate("124"):
        visitor.waits_for_turn(2 * made)
        visitor.page.wait_for_timeout(3200 if made else 700)
        visitor.pocket(cell).dispatch_event("click")
    visitor.sees("#headline", "The robot wins")
    visitor.page.wait_for_timeout(1500)


def film(visitor):
    """Each frame that Chromium painted, with its time."""
    frames, camera = [], visitor.page.context.new_cdp_session(visitor.page)

    def keep(frame):
        if not frames or frame["metadata"]["timestamp"] - frames[-1][0] >= FRAME_S:
            frames.append((frame["metadata"]["timestamp"], base64.b64decode(frame["data"])))
        camera.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    camera.on("Page.screencastFrame", keep)
    visitor.waits_for_turn()
    visitor.waits_for_arm()
    visitor.page.wait_for_timeout(2500)  # the robot finds its screen, and writes on it
    camera.send("Page.startScreencast", {"format": "png"})
    play(visitor)
    camera.send("Page.stopScreencast")
    return frames


def record(file):
    with site() as running, chromium() as browser:
        frames = film(Visitor(browser, running.url, viewport=WINDOW))
    pictures = [Image.open(io.BytesIO(png)).convert("RGB").resize(SIZE) for _, png in frames]
    # One palette for all, so that a frame stores only what has moved.
    samples = pictures[:: len(pictures) // 6]
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for n, picture in enumerate(samples):
        sheet.paste(picture, (0, SIZE[1] * n))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    lengths_ms = [1000 * (end - start) for (start, _), (end, _) in pairwise(frames)]
    first.save(
        file, save_all=True, append_images=rest, duration=[*lengths_ms, LAST_FRAME_MS], loop=0
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["OXOBOT_HOME"]:
        record(sys.argv[1])

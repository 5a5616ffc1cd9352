"""A page takes five seconds of silence for a lost server, or for an endless loop."""

import asyncio
from itertools import pairwise
from types import SimpleNamespace

import pytest

from oxobot._web import messages


@pytest.mark.parametrize("frame_s", [0.25, 0.5, 1])
def test_a_still_page_hears_something_each_second_however_slow_the_frames_are(monkeypatch, frame_s):
    clock, sent_s = SimpleNamespace(now_s=0), []
    monkeypatch.setattr(messages, "time", SimpleNamespace(monotonic=lambda: clock.now_s))

    async def slow_frame(_):
        clock.now_s += frame_s
        if clock.now_s > 4:
            raise EOFError

    async def send(parts):
        sent_s.append(clock.now_s)

    monkeypatch.setattr(messages, "asyncio", SimpleNamespace(sleep=slow_frame))
    with pytest.raises(EOFError):
        asyncio.run(messages.Frames(lambda: {"board": "still"}).show(send))
    assert [later - earlier for earlier, later in pairwise(sent_s)] == [1] * 4

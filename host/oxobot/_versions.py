"""Whether a firmware is older than this oxobot, whose commands rely on all that it can do."""

import re

from oxo import VERSION


def older_version(text: str) -> str | None:
    """The first version number in the text, if it is older than ours."""
    found = re.search(r"\d{1,6}\.\d{1,6}\.\d{1,6}", text)
    return found[0] if found and _numbers(found[0]) < _numbers(VERSION) else None


def _numbers(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]

"""Cures in the page's terms. No command can have the port while the page holds it."""

import re

from .._errors import REPLUG, AtPrompt, LinkError, Nonsense, Outdated
from .._waiting import IN_TAB

_COMMAND = re.compile(r"(run )?`oxobot ([a-z]+(?: reset| --erase)?)[^`]*`")
_BUTTONS = {
    "calibrate": "“Calibrate” in the Workshop",
    "doctor": "“Check the robot” in the Workshop",
    "exercise": "“Exercise the arm” in the Workshop",
    "memory reset": "“Reset” under “Its mind”",
}
if IN_TAB:
    _BUTTONS |= {"flash": "“Install the firmware”", "backup": "“oxobot-backup.json” under “Files”"}
    _BUTTONS |= {"restore": "“Restore a backup” under “Files”"}
_WHERE = "on a laptop that has oxobot" if IN_TAB else "after ending this server with Ctrl-C"
_CURES_OF_LOSS = {
    AtPrompt: f"its program is not running: {REPLUG}",
    Nonsense: "its replies make no sense to this oxobot: run `oxobot flash`",
    Outdated: "its firmware is older than this oxobot: run `oxobot flash`",
}


def for_the_page(text: str) -> str:
    """Each command that it names becomes the button that does the same, if there is one."""

    def button(found: re.Match[str]) -> str:
        run, command = found.groups()
        if command in _BUTTONS:
            return f"{'press ' if run else ''}{_BUTTONS[command]}"
        return f"{found[0].replace('`', '')} ({_WHERE})"

    return _COMMAND.sub(button, text)


def about_loss(error: LinkError, simulated: bool) -> str:
    if simulated:
        return "the simulated robot does not answer"
    usual = "check its cable and power, and that no other program has its port"
    return for_the_page(_CURES_OF_LOSS.get(type(error), usual))

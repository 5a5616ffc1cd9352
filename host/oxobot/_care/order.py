"""Checks the order of lights, colours and sensors, and names the setting that cures each."""

import json
from collections import deque
from collections.abc import Iterator

from oxo.table.geometry import CELLS_MM, POCKET_NAMES

from .visit import PATIENCE_S, Finding, Visit

_CELLS = POCKET_NAMES[: len(CELLS_MM)]
_PLACES = [
    f"{row} row, {at}" for row in ("far", "middle", "near") for at in ("left", "middle", "right")
]
_READINGS_TO_SETTLE = 4
_COLOURS = {"R": "red", "G": "green", "B": "blue"}


class _NoToken(Exception):
    pass


def check_lights(visit: Visit, wiring: str) -> Iterator[Finding]:
    """By what the person sees; and then with a token, if there are sensors."""
    if not visit.attended:
        yield Finding("skipped", "lights", "only a person can see them: run this in a terminal")
        return
    if not visit.is_fitted("Are the lights fitted?"):
        yield Finding("skipped", "lights", "not fitted")
        return
    try:
        patterns = {"wwwwww...": "far and middle rows", "ww.ww.ww.": "left and middle columns"}
        in_order = all(
            _shows(visit, colours, f"Are just the {lit} lit?") for colours, lit in patterns.items()
        )
        if in_order:
            yield Finding("ok", "lights", "you saw the right ones light up")
        else:
            cure = f"check 5 V, ground and {wiring}; if the wrong ones are lit, set lights.order"
            yield Finding("FAULT", "lights", cure)
        if not visit.on_uno:
            yield _check_colours(visit)
        question = "Check the order of lights and sensors with a token? Clear the cells first."
        if visit.robot.status().stage == "bare" or not visit.confirm(question):
            return
        visit.tell("The robot is stopped for this check.")
        visit.ask.stop()  # Otherwise it would answer the token as a move.
        yield from _check_with_a_token(visit, in_order)
    finally:
        visit.ask.show_lights(None)
    if stop := visit.ask_to_go_on():
        visit.tell(f"The robot is left stopped. It says: {stop.words}.")


def _shows(visit: Visit, colours: str, question: str) -> bool:
    visit.ask.show_lights(colours)
    return visit.confirm(question)


def _check_colours(visit: Visit) -> Finding:
    seen, left = {"W": "W"}, list(_COLOURS)
    for sent in _COLOURS:
        for letter in sorted(left, key=lambda letter: letter != sent):
            if len(left) == 1 or _shows(visit, sent.lower() * 9, f"Are they {_COLOURS[letter]}?"):
                seen[sent] = letter
                left.remove(letter)
                break
        else:
            cure = 'if each has a white chip too, set lights.colours = "GRBW"'
            return Finding("FAULT", "colours", f"the lights do not all show one colour: {cure}")
    told = visit.config["lights"]["colours"]
    return _verdict("colours", "lights.colours", told, "".join(seen[letter] for letter in told))


def _check_with_a_token(visit: Visit, lights_in_order: bool) -> Iterator[Finding]:
    """Lights and sensors may be crossed alike, so a place is named in words unless they are not."""
    ask = visit.ask
    try:
        by_light = {}  # by the robot's name for a light, its name for the sensor under it
        for cell in _CELLS:
            ask.show_lights("".join("w" if each == cell else "." for each in _CELLS))
            by_light[cell] = _sensor_under(
                visit, f"Put the token where the light shows ({cell} of 9)."
            )
        ask.show_lights("." * 9)
        sensors = dict(by_light) if lights_in_order else {}  # by their true pockets
        for cell, place in zip(_CELLS, _PLACES, strict=True):
            sensors[cell] = sensors.get(cell) or _sensor_under(visit, f"Put it in the {place}.")
        sensors |= _rack_sensors(visit, set(sensors.values()))
    except _NoToken:
        yield Finding("FAULT", "order", "no sensor saw the token arrive: check that pocket's wires")
        return
    finally:
        visit.tell("Take the token off.")
        visit.until(lambda: not _full(visit) & set(_CELLS))
    pockets = {sensor: pocket for pocket, sensor in sensors.items()}
    lit = [pockets.get(by_light[str(cell)]) for cell in visit.config["lights"]["order"]]
    if len(pockets) < len(POCKET_NAMES) or set(lit) != set(_CELLS):
        yield Finding("FAULT", "order", "one sensor answered for two pockets: try again")
        return
    told_lights, told_sensors = (visit.config[table]["order"] for table in ("lights", "sensors"))
    yield _verdict("light order", "lights.order", told_lights, [int(cell or 0) for cell in lit])
    yield _verdict(
        "sensor order", "sensors.order", told_sensors, [pockets[s] for s in told_sensors]
    )


def _rack_sensors(visit: Visit, found: set[str]) -> dict[str, str]:
    """The pocket under the arm's token can take none, and gets the sensor that is left over."""
    rack, sensors = POCKET_NAMES[len(_CELLS) :], {}
    for pocket in rack if visit.has_rack_sensors() else ():
        if visit.confirm(f"Can you reach into the rack's pocket {pocket}?"):
            sensors[pocket] = _sensor_under(
                visit, f"Put a token in {pocket}. If one is there already, lift it and put it back."
            )
    spare = [name for name in POCKET_NAMES if name not in found | set(sensors.values())]
    sensors |= {pocket: pocket for pocket in rack if pocket not in sensors and pocket in spare}
    spare = [name for name in spare if name not in sensors.values()]
    return sensors | dict(zip((p for p in rack if p not in sensors), spare, strict=False))


def _sensor_under(visit: Visit, instruction: str) -> str:
    """A token that a hand is still lowering can come and go, so it must stay for some readings."""
    before, readings = _full(visit), deque([set[str]()], maxlen=_READINGS_TO_SETTLE)
    visit.tell(instruction)

    def settled() -> set[str]:
        before.intersection_update(now := _full(visit))
        readings.append(now - before)
        return set.intersection(*readings)

    if not visit.until(settled, 2 * PATIENCE_S):
        raise _NoToken
    return min(set.intersection(*readings))


def _full(visit: Visit) -> set[str]:
    return {name for name, reading in visit.ask.sensors().items() if reading.state == "token"}


def _verdict(part: str, key: str, told: object, found: object) -> Finding:
    if told == found:
        return Finding("ok", part, "as in the config")
    return Finding("FAULT", part, f"with `oxobot config`, set {key} = {json.dumps(found)}")

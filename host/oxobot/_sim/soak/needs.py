"""Judges whether the robot asks for something when nothing is amiss."""

from collections.abc import Callable

from ..simulation import Simulation

# Honest play leads to these: the end of a game, a token that must move on, and a person's press.
_ALWAYS_FAIR = ("none", "clear", "oldest", "stopped")


class NeedJudge:
    """It reads the serial line, since a need may be gone before its lights can be read."""

    def __init__(self, sim: Simulation, on_progress: Callable[[], None]) -> None:
        """`on_progress` is called whenever the robot raises a need, or completes its move."""
        self._sim, self._heard, self._on_progress = sim, b"", on_progress
        self.has_mishap = bool(sim.faults.active() or sim.hand.spare) or self._is_table_wrong()
        self.false_needs: list[str] = []
        self.latest = ""  # the kind of need, unless a faulty cable may have hidden a later one

    def watch(self) -> None:
        """Call after every step of the simulation."""
        if self._sim.faults.noisy or self._sim.faults.unplugged:
            self.latest = ""
        if not self._sim.processor.usb.to_host:
            return
        *lines, self._heard = (self._heard + self._sim.receive()).split(b"\n")
        for line in lines:
            match line.decode("ascii", "replace").split():
                case ["event", "move", "O", _, *_]:
                    self._on_progress()
                case ["event", "need", kind, pockets, *_]:
                    self._hear_need(kind, pockets)
                case ["event", "need", *rest]:  # It is `none`, or a line that was cut short.
                    self.latest = "".join(rest)

    def _hear_need(self, kind: str, pockets: str) -> None:
        self.latest = kind
        self._on_progress()
        if kind in _ALWAYS_FAIR:
            return
        if self.has_mishap or self._is_table_wrong():
            self.has_mishap = True
        else:
            self.false_needs.append(f"it had the need {kind} {pockets} for no reason")

    def _is_table_wrong(self) -> bool:
        tokens = self._sim.table.tokens
        return bool(tokens.loose or any(token and token.jammed for token in tokens.pockets))

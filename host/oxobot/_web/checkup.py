"""`doctor` on the page, and the report to send when asking for help."""

from contextlib import suppress
from typing import Any

from .._care.doctor import Doctor
from .._care.report import about_the_laptop, about_the_robot, dated
from .._care.visit import Finding, summary
from .._errors import LinkError, OxobotError
from .._sim.stage import Stage
from .._waiting import Event
from .advice import for_the_page
from .shared_robot import SharedRobot

_ANSWER_S = 120


class Checkup:
    def __init__(self, robot: SharedRobot, on_uno: bool, stage: Stage | None) -> None:
        self._robot, self._on_uno, self._stage = robot, on_uno, stage
        self._findings: list[dict[str, str]] = []
        self._answered, self._said_yes = Event(), False
        self._running, self._question, self._note = False, "", ""
        self.stale = False  # the robot has been lost since

    async def examine(self) -> None:
        if self._robot.lost:
            raise OxobotError("the robot is lost, so it cannot be checked")
        earlier, found = self._findings, list[Finding]()
        self._findings, self._running, self._note, self.stale = [], True, "", False
        try:
            about = self._on_uno, self._stage
            doctor = await self._robot.call(Doctor, self._robot, self._confirm, self._tell, *about)
            findings = doctor.examine()
            while finding := await self._robot.call(next, findings, None):
                found.append(finding)
                self._findings, self._note = [*self._findings, dated(finding)], ""
            self._note = summary(found, self._stage)
        except OxobotError as error:
            cause = "the robot was lost" if isinstance(error, LinkError) else str(error)
            self._note, reached = f"Cut short: {for_the_page(cause)}.", {f.part for f in found}
            self._findings += [each for each in earlier if each["part"] not in reached]
        finally:
            self._running = False
            self._answered.set()  # If the server is ending, doctor's job must not go on waiting.

    async def answer(self, word: str) -> None:
        if self._question:
            self._question, self._said_yes = "", word == "yes"
            self._answered.set()

    async def report(self, last_known: dict[str, Any]) -> dict[str, Any]:
        """With the findings of the last check, so that asking for it never moves the arm."""
        robot, findings = last_known, list(self._findings)
        with suppress(LinkError):
            robot = await self._robot.call(about_the_robot, self._robot)
        if robot is last_known:
            findings.append(dated(Finding("FAULT", "link", "the robot does not answer")))
        return {"report": about_the_laptop() | robot | {"findings": findings}}

    def view(self) -> dict[str, Any]:
        return {
            "findings": [each | {"text": for_the_page(each["text"])} for each in self._findings],
            "running": self._running,
            "question": self._question,
            "note": self._note,
            "stale": self.stale,
        }

    def _confirm(self, question: str) -> bool:
        """This and `_tell` are called by doctor's job, so each changes only one text at a time."""
        self._answered.clear()
        self._question = question
        # The check may be cancelled before the wait or during it, and neither is an answer.
        if not (self._running and self._answered.wait(_ANSWER_S) and self._running):
            self._question = ""
            raise OxobotError("nobody answered")
        return self._said_yes

    def _tell(self, note: str) -> None:
        self._note = note

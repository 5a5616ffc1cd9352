"""Puts a simulated robot behind the page."""

from collections.abc import Callable
from contextlib import ExitStack

from .._robot.client import TIMEOUT_S, connect_current
from .._sim.cable import Cable
from .._sim.remote import RemoteHand
from .._sim.server import Server
from .._sim.simulation import Simulation
from .._sim.stage import Stage
from .page_state import PageState
from .shared_robot import SharedRobot


def simulated_page(
    stack: ExitStack,
    sim: Simulation,
    seed: int,
    stage: Stage | None = None,
    timeout: float = TIMEOUT_S,
    speed: float = 1,
    on_crash: Callable[[Exception], object] = lambda crash: None,
) -> PageState:
    """The simulator runs until `stack` is closed."""
    robots_cable, hands_cable = Cable(), Cable()
    stack.enter_context(Server(sim, speed, robots_cable, hands_cable).in_background(on_crash))
    hand = stack.enter_context(RemoteHand(hands_cable.plug_in()))
    robot = SharedRobot(lambda: connect_current(robots_cable.plug_in(), timeout))
    stack.enter_context(robot)
    # This comes first, since it reads the config, which would have to wait for a moving arm.
    page_state = PageState(robot, seed, simulated=(sim, hand), stage=stage)
    if not stage:
        robot.new_game()  # This wakes the arm. A real robot stays still until it is asked.
    return page_state

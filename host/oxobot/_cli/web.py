"""`oxobot web`: the live page."""

import sys
from contextlib import ExitStack, closing
from typing import Annotated

import typer

from .._robot.client import TIMEOUT_S
from .options import (
    BuiltStage,
    ConfigFile,
    FirmataPort,
    FirmwareInUse,
    Port,
    Seed,
    Timeout,
    seed_or_new,
)
from .robots import check_simulated, robot_on, simulated_robot


def web(
    port: Port = None,
    firmata: FirmataPort = None,
    listen: Annotated[
        str | None,
        typer.Option(metavar="HOST:PORT", help="On any address but loopback it needs a token."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the URL.")] = False,
    stage: BuiltStage = None,
    seed: Seed = None,
    firmware: FirmwareInUse = None,
    config: ConfigFile = None,
    timeout: Timeout = TIMEOUT_S,
) -> None:
    """Play a simulated robot in a browser or, with --port or --firmata, tend a real one."""
    import threading
    import webbrowser

    from .._web import address
    from .._web.page_state import PageState
    from .._web.server import Site
    from .._web.shared_robot import SharedRobot
    from .._web.simulated import simulated_page

    seed = seed_or_new(seed)
    check_simulated(port, firmata, firmware, config)
    where = address.listen(listen)

    def ready() -> None:
        url, *others = where.urls(token=where.token) if where.token else where.urls()
        print(url, *others, *where.urls(watch=where.watch_token or "only"), sep="\n", flush=True)
        if where.token:
            print("Whoever has an address with token= can move the arm.", file=sys.stderr)
        print("An address with watch= can only watch.", file=sys.stderr)
        print("Ctrl-C ends the page.", file=sys.stderr)
        if not no_browser:  # a text browser would not return
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    with ExitStack() as stack:
        if port is None and firmata is None:
            sim = simulated_robot(seed, config, stage)
            page_state = simulated_page(stack, sim, seed, stage, timeout)
        else:
            robot = stack.enter_context(SharedRobot(lambda: robot_on(port, firmata, timeout)))
            page_state = PageState(robot, seed, bool(firmata), stage=stage)
        Site(stack.enter_context(closing(page_state)), where).serve(ready)

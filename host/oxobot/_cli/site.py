"""`oxobot site`: the live page as static files, which run the robot in the visitor's browser."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .printing import print_escaped


def site(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new or empty folder, or an earlier site.")
    ],
    listen: Annotated[
        str | None,
        typer.Option(metavar="HOST:PORT", help="Then serve it; to a classroom, at 0.0.0.0:8000."),
    ] = None,
    micropython: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="UF2",
            help="Offer an image for new boards, made from this MicroPython. May be repeated.",
        ),
    ] = None,
) -> None:
    """Write a web site in which each visitor has a robot of their own, with nothing to install."""
    from .._flash.image import read_image
    from .._site.build import write_site
    from .._site.serving import serve
    from .._web import address

    images = [read_image(path) for path in micropython or ()]
    where = None if listen is None else address.listen(listen)
    write_site(folder, images, lambda step: print(step, file=sys.stderr))
    if where is None:
        print_escaped(folder)
        print("Put this folder on any web server, or serve it with --listen.", file=sys.stderr)
        return

    def ready() -> None:
        print(*where.urls(), sep="\n", flush=True)
        print("Ctrl-C ends the server.", file=sys.stderr)

    serve(folder, where, ready)

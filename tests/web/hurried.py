"""`python -m tests.web.hurried SPEED WORDS...` is `oxobot WORDS...`, with a faster simulator."""

import sys

from oxobot._cli import main
from oxobot._sim import server

if __name__ == "__main__":
    speed, serve = float(sys.argv.pop(1)), server.Server
    server.Server = lambda sim, _, *cables: serve(sim, speed, *cables)
    main()

from ..games import classic

PLAYER = {"class_name": "Corners", "about": "Takes a corner while there is one."}


class Corners:
    def choose(self, position, rng, poll):
        classic.check_playing(position)
        mine, theirs, _ = position
        free = classic.ALL_CELLS ^ mine ^ theirs
        if free & classic.CORNERS:
            return classic.any_of(free & classic.CORNERS, rng), "likes corners"
        return classic.any_of(free, rng), "no corner is left"

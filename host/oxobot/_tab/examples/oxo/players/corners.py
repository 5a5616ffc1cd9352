from ..games import classic

PLAYER = {"class_name": "Corners", "about": "Takes a corner while there is one."}


class Corners:
    def choose(self, position, rng, poll):
        # Return a cell and a reason. Cells count from 0.
        classic.check_playing(position)
        # These are sets of cells, with a bit for each.
        mine, theirs, _ = position
        free = classic.ALL_CELLS ^ mine ^ theirs
        if free & classic.CORNERS:  # Is any corner free?
            return classic.any_of(free & classic.CORNERS, rng), "likes corners"
        return classic.any_of(free, rng), "no corner is left"

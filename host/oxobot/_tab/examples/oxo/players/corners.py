from ..games import classic

PLAYER = {"class_name": "Corners", "about": "Takes a corner while there is one."}


class Corners:
    def choose(self, position, rng, poll):
        # Return a free cell and a reason. Cells count from 0, so 4 is the centre.
        classic.check_playing(position)
        mine, theirs, _ = position  # Each is a set of cells, with one bit for a cell.
        free = classic.ALL_CELLS ^ mine ^ theirs  # ^ takes those cells out of the set.
        if free & classic.CORNERS:  # & keeps the cells that are in both sets.
            return classic.any_of(free & classic.CORNERS, rng), "likes corners"
        return classic.any_of(free, rng), "no corner is left"

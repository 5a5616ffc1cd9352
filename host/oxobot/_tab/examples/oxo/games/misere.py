from . import O_WON, PLAYING, X_WON, classic

GAME = "Whoever makes three in a row loses."


def result(position):
    crosses, noughts = classic.marks(position)
    if classic.trio_in(crosses):
        return O_WON
    if classic.trio_in(noughts):
        return X_WON
    return PLAYING

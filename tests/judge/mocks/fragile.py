"""A right solver for two players, but it takes `-` for a number."""

import sys
from functools import cache


@cache
def wins(pile: int, mine: tuple[int, ...], theirs: tuple[int, ...]) -> bool:
    # Largest first, or it would come near the time limit.
    places = (place for place in reversed(range(len(mine))) if mine[place] <= pile)
    return any(not wins(pile - mine[place], theirs, mine[:place] + mine[place + 1 :]) for place in places)


for line in sys.stdin:
    stones, mine, theirs = (tuple(map(int, word.split(","))) for word in line.split())
    print("win" if wins(stones[0], mine, theirs) else "loss", flush=True)

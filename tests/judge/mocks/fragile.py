"""A right solver for two players, but it takes `-` for a number."""

import sys
from functools import cache


@cache
def wins(pile: int, mine: tuple[int, ...], theirs: tuple[int, ...]) -> bool:
    rests = ((card, mine[:place] + mine[place + 1 :]) for place, card in enumerate(mine) if card <= pile)
    return any(not wins(pile - card, theirs, rest) for card, rest in rests)


for line in sys.stdin:
    stones, mine, theirs = (tuple(map(int, word.split(","))) for word in line.split())
    print("win" if wins(stones[0], mine, theirs) else "loss", flush=True)

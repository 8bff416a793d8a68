"""Solvers that never search: guesser.py HABIT."""

import random
import sys

chance = random.Random(1)


def reply(habit: str, pile: int, mine: list[int], theirs: list[int]) -> str:
    fitting = [card for card in mine if card <= pile]
    ending = [card for card in fitting if card == pile or all(other > pile - card for other in theirs)]
    safe = ending or [card for card in fitting if pile - card not in theirs] or fitting
    claims = {
        "win": True,
        "loss": False,
        "last-stone": pile in mine,
        "count": bool(ending) or len(mine) > len(theirs),
        "sum": pile in mine or sum(mine) > sum(theirs),
        "remainder": pile % (mine[-1] + 1) != 0,
        "coin": bool(ending) or chance.random() < 0.5,
    }
    if habit in claims:
        return "win" if claims[habit] else "loss"
    cards = {"largest": safe[-1], "smallest": safe[0], "middle": safe[len(safe) // 2]}
    return f"move {cards.get(habit) or chance.choice(safe)}"


for line in sys.stdin:
    stones, *words = line.split()
    hands = [[] if word == "-" else [int(card) for card in word.split(",")] for word in words]
    print(reply(sys.argv[1], int(stones), hands[0], hands[1]), flush=True)

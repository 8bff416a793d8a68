"""A right solver for any position, which speaks the line protocol.

Try it with: cardnim judge -- python3 examples/solver.py
"""

from __future__ import annotations

import sys
from functools import cache

Hand = tuple[int, ...]


@cache
def wins(pile: int, hands: tuple[Hand, ...], me: int) -> bool:
    """Whether player `me` can force a win alone. `hands` start with the mover's."""
    if len(hands) == 1:
        return True
    outcomes = (wins_after(card, pile, hands, me) for card in reversed(hands[0]))
    if hands[0] and hands[0][0] <= pile:
        return any(outcomes) if me == 0 else all(outcomes)
    # With no card that fits, the mover is out.
    return me != 0 and wins(pile, hands[1:], me - 1)


def wins_after(card: int, pile: int, hands: tuple[Hand, ...], me: int) -> bool:
    if card == pile:
        return me == 0
    if card > pile:
        # An overdraw puts the mover out, and leaves the pile as it is.
        return me != 0 and wins(pile, hands[1:], me - 1)
    place = hands[0].index(card)
    rest = hands[0][:place] + hands[0][place + 1 :]
    return wins(pile - card, (*hands[1:], rest), (me - 1) % len(hands))


def best_card(stones: int, *cards: list[int]) -> int | None:
    """A winning card, if the mover has one. The hands are in turn order, each ascending."""
    hands = tuple(map(tuple, cards))
    return next((card for card in reversed(hands[0]) if wins_after(card, stones, hands, 0)), None)


def answer(request: str) -> str:
    stones, *words = request.split()
    hands = ([] if word == "-" else [int(card) for card in word.split(",")] for word in words)
    card = best_card(int(stones), *hands)
    return f"win {card}" if card else "loss"


if __name__ == "__main__":
    for line in sys.stdin:
        print(answer(line), flush=True)

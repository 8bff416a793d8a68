"""A right solver under any house rules, which speaks the line protocol.

Try it with: cardnim judge --rules pass-on -- python3 examples/house_rules.py pass-on
"""

from __future__ import annotations

import sys
from functools import cache

Hand = tuple[int, ...]
RULES = frozenset(",".join(sys.argv[1:]).split(","))


def without(hand: Hand, card: int) -> Hand:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]


def moves(pile: int, hand: Hand) -> list[int]:
    return [card for card in sorted(set(hand), reverse=True) if card <= pile or "no-overdraw" not in RULES]


@cache
def wins(pile: int, hands: tuple[Hand, ...], me: int) -> bool:
    """Whether player `me` can force a win alone. `hands` start with the mover's."""
    if len(hands) == 1:
        return True
    if not hands[0] or hands[0][0] > pile:
        return me != 0 and wins(pile, hands[1:], me - 1)
    outcomes = (wins_after(card, pile, hands, me) for card in moves(pile, hands[0]))
    return any(outcomes) if me == 0 else all(outcomes)


def wins_after(card: int, pile: int, hands: tuple[Hand, ...], me: int) -> bool:
    if card == pile:
        return (me == 0) != ("misere" in RULES)
    if card > pile:
        return me != 0 and wins(pile, hands[1:], me - 1)
    others = list(hands[1:])
    if "pool" in RULES:
        others = [without(hand, card) for hand in others]
    if "pass-on" in RULES:
        others[0] = tuple(sorted((*others[0], card)))
    return wins(pile - card, (*others, without(hands[0], card)), (me - 1) % len(hands))


def answer(request: str) -> str:
    stones, *words = request.split()
    pile = int(stones)
    hands = tuple(() if word == "-" else tuple(map(int, word.split(","))) for word in words)
    card = next((card for card in moves(pile, hands[0]) if wins_after(card, pile, hands, 0)), None)
    return f"win {card}" if card else "loss"


if __name__ == "__main__":
    for line in sys.stdin:
        print(answer(line), flush=True)

"""The related games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from ._requests import MOST_ITEMS, Engine, Limits, ask, items, ordered, plain, wholes

# The rules whose items count by their place.
_ORDERED = ("cash", "lottery", "matrix")


def variant(
    game: str,
    position: int | Iterable[int],
    /,
    *,
    winner: bool = False,
    engine: Engine = "auto",
    timeout: float | None = None,
    memory: int | None = None,
    **rules: object,
) -> int | bool | str | Fraction | None:
    """Gives the value of one position of a related game. The command `cardnim variant` lists the games.

    Each of the `rules` is a flag of that command: its text, a number, a list, or True for a bare flag. A flag
    that is repeated takes a list of lists. The value depends on the game: a Grundy value, whether the mover
    wins, the winning seat or None, one of the outcomes "L", "R", "N" and "P", or a chance or a score as a
    `Fraction`. With `winner`, it is whether the mover wins in place of a Grundy value, which is faster.

    >>> variant("circular-nim", [2, 5, 2, 5], k=2)
    0
    >>> variant("subtraction", 10**18, take=[1, 2])
    1
    """
    numbers = wholes(
        ordered(position, "position") if isinstance(position, Iterable) else [position], "position"
    )
    request = {
        "game": str(game),
        "rules": [(key, text) for key, value in rules.items() for text in _uses(key, plain(value))],
        "position": [str(number) for number in numbers],
        "winner": bool(winner),
    }
    reply = ask("variant", request, Limits(timeout, None, memory, engine))
    value: int | bool | str = reply["value"]
    if reply["kind"] == "seat":
        return value - 1 if isinstance(value, int) else None
    return _fraction(str(value)) if reply["kind"] in ("chance", "score") else value


def _uses(key: str, value: object) -> Iterator[str]:
    """The text of each use of a flag."""
    if isinstance(value, bool) or value is None:
        yield from [""] if value else []
    elif isinstance(value, str) or not isinstance(value, Iterable):
        yield str(value)
    elif len(parts := items(ordered(value, key) if key in _ORDERED else value, key)) == MOST_ITEMS:
        raise ValueError(f"{key}: the list is too long. Write a run of numbers as text, such as '1..20000'")
    elif any(isinstance(part, Iterable) and not isinstance(part, str) for part in parts):
        yield from (text for part in parts for text in _uses(key, part))
    else:
        yield ",".join(map(str, parts))


def _fraction(text: str) -> Fraction:
    # `int` refuses a text of thousands of digits, and `Decimal` does not.
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator or 1)))

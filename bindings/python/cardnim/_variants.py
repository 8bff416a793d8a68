"""The related games."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Union

from . import _native
from ._requests import MOST_ITEMS, Engine, Limits, items, ordered, plain, whole, within

Value = Union[int, bool, str, Fraction, None]

# The rules whose items do not count by their place.
_UNORDERED = ("take", "edges", "order", "moves", "sets")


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
) -> Value:
    """Gives the value of one position of a related game. The command `cardnim variant` lists the games.

    Each of the `rules` is named as a flag of that command is. It is a number, a `Fraction`, True, or a list.
    An edge, a move, a set or a lottery is a tuple or a list in that list. The flag's text will do too.

    The value depends on the game: a Grundy value, whether the mover wins, the winning seat or None, one of
    the outcomes "L", "R", "N" and "P", or a chance or a score as a `Fraction`. With `winner`, it is whether
    the mover wins in place of a Grundy value, which is faster.

    >>> variant("circular-nim", [2, 5, 2, 5], k=2)
    0
    >>> variant("subtraction", 10**18, take=[1, 2])
    1
    >>> variant("subtraction-transfer", (5, 1), moves=[(2, 0), (0, 3), (1, -1)])
    1
    """
    wanted = {"only_the_winner": bool(winner), "moves": False}
    value: Value = _only_row(game, position, rules, wanted, Limits(timeout, None, memory, engine))["value"]
    return value


def variant_moves(
    game: str,
    position: int | Iterable[int],
    /,
    *,
    engine: Engine = "auto",
    timeout: float | None = None,
    memory: int | None = None,
    **rules: object,
) -> list[str]:
    """Lists the labels of a position's winning moves, or for a chance or a score, of its best moves.

    >>> variant_moves("subtraction", 7, take=[1, 2, 3])
    ['3']
    """
    *_, moves = _only_row(
        game, position, rules, {"moves": True}, Limits(timeout, None, memory, engine)
    ).values()
    return list(moves)


def variant_grid(
    game: str,
    positions: int | range | Iterable[int | range],
    /,
    *,
    winner: bool = False,
    winning_moves: bool = False,
    ascending: bool = False,
    approx: bool = False,
    max_piles: int = 5_000_000,
    engine: Engine = "auto",
    timeout: float | None = None,
    memory: int | None = None,
    **rules: object,
) -> list[dict[str, Any]]:
    """Gives a row for each of many positions, as `pandas.DataFrame` takes them.

    Each number of a position may be a range, and so may a number of the `rules`. A row has the numbers of the
    rules that vary, those of the position, and the `value`, as `variant` gives it. With `winning_moves` it
    also has those, or `best_moves` for a chance or a score. The other options are the command's flags.

    >>> variant_grid("subtraction", range(2, 4), take=[1, 2], winning_moves=True)
    [{'stones': 2, 'value': 2, 'winning_moves': ['2']}, {'stones': 3, 'value': 0, 'winning_moves': []}]
    """
    numbers = [positions] if isinstance(positions, range) else _numbers(positions)
    request = {
        "position": [
            _span(part, "position") if isinstance(part, range) else whole(part, "position")
            for part in numbers
        ],
        "rules": [(key, _rule(key, value, spans=True)) for key, value in rules.items()],
        "only_the_winner": bool(winner),
        "moves": bool(winning_moves),
        "rounded": bool(approx),
        "ascending": bool(ascending),
        "max_piles": within(max_piles, "max_piles", 1, 2**64 - 1),
    }
    return _rows(game, request, Limits(timeout, None, memory, engine))


def _only_row(
    game: str, position: object, rules: Mapping[str, object], wanted: Mapping[str, bool], limits: Limits
) -> dict[str, Any]:
    request = {
        "position": [whole(number, "position") for number in _numbers(position)],
        "rules": [(key, _rule(key, value, spans=False)) for key, value in rules.items()],
    }
    row, *others = _rows(game, {**request, **wanted}, limits)
    if others:
        raise ValueError("a number of the rules is a range, which only variant_grid takes")
    return row


def _rows(game: str, request: Mapping[str, object], limits: Limits) -> list[dict[str, Any]]:
    usual = {"only_the_winner": False, "rounded": False, "ascending": False, "max_piles": 2**64 - 1}
    return _native.variant(json.dumps({"game": str(game), **usual, **request}), _fraction, limits)


def _numbers(position: object) -> list[object]:
    position = plain(position)
    return items(ordered(position, "position"), "position") if isinstance(position, Iterable) else [position]


def _span(numbers: range, place: str) -> dict[str, int]:
    if not numbers or numbers.step != 1:
        raise ValueError(f"{place}: give a range of consecutive numbers, such as range(31), not {numbers!r}")
    first, last = (within(end, place, -(2**63), 2**63 - 1) for end in (numbers[0], numbers[-1]))
    return {"first": first, "last": last}


def _rule(key: str, value: object, *, spans: bool, depth: int = 0) -> object:
    """With `spans`, a range is a number that varies. Otherwise it is a list."""
    value = plain(value)
    if value is None or isinstance(value, (bool, int, str)):
        return False if value is None else value
    if not isinstance(value, Iterable):
        return str(value)
    if depth > 2:
        raise ValueError(f"{key}: the lists are nested too deeply")
    # A range of amounts, or a set of heaps, is a list wherever it stands.
    if isinstance(value, range) and spans and key not in ("take", "sets"):
        return _span(value, key)
    is_a_set = key == "sets" or (key in _UNORDERED and depth == 0)
    if len(parts := items(value if is_a_set else ordered(value, key), key)) == MOST_ITEMS:
        raise ValueError(f"{key}: the list is too long. Write a run of numbers as text, such as '1..20000'")
    return [_rule(key, part, spans=spans, depth=depth + 1) for part in parts]


def _fraction(text: str) -> Fraction:
    # `int` refuses a text of thousands of digits, and `Decimal` does not.
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator or 1)))

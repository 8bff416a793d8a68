"""Maps of openings."""

from __future__ import annotations

import warnings
from typing import Any

from ._requests import Engine, Limits, ask, seconds, span, within


def atlas(
    stones: int | range,
    cards: int | range,
    *,
    players: int = 2,
    max_cells: int = 1_000_000,
    engine: Engine = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> list[dict[str, Any]]:
    """Solves each opening in which there are so many `stones`, and every player holds 1 to so many `cards`.

    There is a row for each, as `pandas.DataFrame` takes them. Its `winner` is the seat that can force a win
    alone, or None if nobody can. Its `move` is a winning card if that is the first seat. `timeout` is for
    each opening. One that reaches a limit has the winner "unknown", and there is a `RuntimeWarning`.

    >>> atlas(stones=10, cards=range(4, 6))[-1]
    {'players': 2, 'stones': 10, 'cards': 5, 'winner': 0, 'move': 4}
    """
    request = {
        "players": within(players, "players", 0, 2**64 - 1),
        "stones": span(stones, "stones"),
        "cards": span(cards, "cards"),
        "seconds": seconds(timeout, "timeout"),
        "max_cells": within(max_cells, "max_cells", 1, 2**64 - 1),
    }
    mapped = ask("atlas", request, Limits(None, threads, memory, engine))
    if mapped["gap"]:
        warnings.warn(mapped["gap"], RuntimeWarning, stacklevel=2)
    seats: dict[object, object] = {"nobody": None, "unknown": "unknown"}
    seats.update((seat + 1, seat) for seat in range(players))
    return [{**row, "winner": seats[row["winner"]]} for row in mapped["cells"]]

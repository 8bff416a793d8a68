"""From Python's values to the library's requests. The library judges what they mean."""

from __future__ import annotations

import json
import numbers
import operator
import os
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, Literal, SupportsIndex, TypeVar, Union

from . import _native

Hand = Union[str, Iterable[int]]
Engine = Literal["auto", "reference", "retrograde", "search"]
Status = Literal["passed", "failed", "unknown", "invalid"]
Rules = Union[str, Iterable[str]]
Path = Union[str, os.PathLike[str]]
T = TypeVar("T")

# Past every limit on a list, so that an endless iterable is refused as a long one is.
MOST_ITEMS = 10_001


class Limits:
    def __init__(
        self, timeout: float | None, threads: int | None, memory: int | None, engine: Engine = "auto"
    ) -> None:
        self.timeout = seconds(timeout, "timeout")
        self.threads = None if threads is None else within(threads, "threads", 1, 1024)
        self.memory = None if memory is None else within(memory, "memory", 1, 2**64 - 1)
        self.engine = str(engine)


def ask(topic: str, request: object, limits: Limits) -> Any:  # noqa: ANN401
    return json.loads(_native.ask(json.dumps({topic: request}), limits))


def record(kind: type[T], result: Mapping[str, object]) -> T:
    """A dataclass, with its fields from a result that may have more."""
    return kind(**{name: result[name] for name in kind.__annotations__})


def game(
    position: int | str,
    hands: tuple[Hand, ...],
    after: Iterable[int],
    team: Iterable[int] | None,
    rules: Rules = (),
    names: Iterable[str] | None = None,
) -> dict[str, object]:
    return {
        "position": [position if isinstance(position, str) else whole(position, "stones"), *cards(hands)],
        "after": wholes(ordered(after, "after"), "after"),
        "team": None if team is None else seats(team),
        "rules": house_rules(rules),
        "names": None if names is None else several(ordered(names, "names"), "names"),
    }


def cards(hands: Iterable[Hand]) -> list[str | list[int]]:
    return [
        hand if isinstance(hand, str) else wholes(hand, f"hand {place}")
        for place, hand in enumerate(hands, 1)
    ]


def house_rules(rules: Rules) -> list[str]:
    return [str(rule) for rule in ([rules] if isinstance(rules, str) else items(rules, "rules"))]


def seat(name: str | None) -> int | None:
    """Of a player in a result, who has the seat's usual name."""
    return None if name is None else _native.NAMES.index(name)


def span(values: int | range, place: str) -> dict[str, int]:
    """One number, or a range of them, as piles and cards may be."""
    if isinstance(values, range) and not (values and values.step == 1):
        raise ValueError(
            f"{place}: give a range of consecutive numbers, such as range(1, 31), not {values!r}"
        )
    first, last = (values[0], values[-1]) if isinstance(values, range) else (values, values)
    return {"start": within(first, place, 1, 10**9), "end": within(last, place, 1, 10**9)}


def seats(team: Iterable[int]) -> list[int]:
    return [within(seat, "team", 0, 2**63 - 1) for seat in items(team, "team")]


def plain(value: object) -> object:
    """A NumPy scalar as the Python value that it stands for."""
    return value.item() if getattr(value, "ndim", None) == 0 and hasattr(value, "item") else value


def whole(value: object, place: str) -> int:
    check_kind(value, place, "a whole number")
    number = plain(value)
    if isinstance(number, SupportsIndex) and not isinstance(number, bool):
        # A NumPy array has the method, and refuses.
        with suppress(TypeError):
            return operator.index(number)
    raise ValueError(f"{place}: {reprlib.repr(value)} is not a whole number")


def within(value: object, place: str, least: int, most: int) -> int:
    number = whole(value, place)
    if number < least:
        raise ValueError(f"{place} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{place} is above the limit of {most:,}")
    return number


def seconds(value: object, place: str) -> float | None:
    if value is None:
        return None
    if not isinstance(value, numbers.Real) or not float(value) > 0:
        raise ValueError(f"{place}: give a number of seconds above 0, not {reprlib.repr(value)}")
    # JSON has no infinity.
    return min(float(value), 1e300)


def check_kind(value: object, place: str, wanted: str) -> None:
    """Refuses what would iterate as byte values, as keys without their counts, or as labels."""
    kind = type(value).__name__
    if isinstance(value, (bytes, bytearray, memoryview)):
        raise ValueError(f"{place}: give {wanted} or a str, not {kind}. Decode it first")
    if isinstance(value, Mapping):
        raise ValueError(f"{place}: give {wanted}, not a mapping ({kind})")
    if hasattr(value, "columns"):
        raise ValueError(f"{place}: give {wanted}, not a table ({kind}). Take one of its rows or columns")


def ordered(values: T, place: str) -> T:
    if isinstance(values, (set, frozenset)):
        raise ValueError(f"{place}: the order matters, so give a list, not a {type(values).__name__}")
    return values


def items(values: Iterable[T], place: str) -> list[T]:
    check_kind(values, place, "a list")
    try:
        each = iter(values)
    except TypeError:
        raise ValueError(f"{place}: give a list or another iterable, not {reprlib.repr(values)}") from None
    return list(islice(each, MOST_ITEMS))


def wholes(values: Iterable[int], place: str) -> list[int]:
    return [whole(value, place) for value in items(values, place)]


def several(values: Path | Iterable[Path], place: str) -> list[str]:
    """One text or path stands for a list of itself."""
    check_kind(values, place, "a list")
    return [os.fspath(value) for value in ([values] if isinstance(values, (str, os.PathLike)) else values)]

"""Testing a solver that is a function."""

from __future__ import annotations

import json
import reprlib
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from . import _native
from ._requests import Limits, Path, seconds, several, whole, within


@dataclass(frozen=True)
class Failure:
    """A position that the function got wrong. It prints with an explanation."""

    suite: str
    verdict: str
    """One of wrong-outcome, win-thrown-away, illegal-move, unreadable-reply and crash."""
    stones: int
    hands: list[list[int]]
    """The mover's first, so `function(stones, *hands)` shows the failure."""
    position: str
    """The same in notation."""
    reply: str | None
    """What the function returned, as the line protocol spells it."""
    earlier_requests: list[str]
    """The positions that must be asked first for the failure to show, as with a stale cache."""
    exception: BaseException | None = field(compare=False)
    """What the function raised, with its traceback."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class JudgeReport:
    """What `judge` found. It prints as `cardnim judge` does, and is true only if it is `ok`."""

    ok: bool
    """Whether nothing failed, and the judge could solve every position."""
    judged: int
    """The number of positions that passed or failed."""
    failures: list[Failure]
    text: str

    def assert_ok(self) -> None:
        """Fails a test unless the report is `ok`. What the function raised is the error's cause."""
        __tracebackhide__ = True
        if not self.ok:
            raised = (failure.exception for failure in self.failures if failure.exception is not None)
            raise AssertionError(self.text.rstrip()) from next(raised, None)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        first = self.failures[0].text.splitlines()[0] if self.failures else "ok" if self.ok else "unknown"
        return f"<JudgeReport: {self.judged} judged, {first}>"


@dataclass
class _Raised:
    summary: str


class _Caller:
    """Calls the function for the library, and keeps what it raises."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
        # A function under functools.cache cannot take lists.
        self.hand = tuple if hasattr(function, "cache_info") else list
        self.exceptions: dict[str, BaseException] = {}

    def __call__(self, stones: int, hands: list[list[int]]) -> bool | str | _Raised:
        __tracebackhide__ = True
        try:
            card = self.function(stones, *map(self.hand, hands))
        except (Exception, SystemExit) as error:
            self.exceptions[repr((stones, hands))] = error
            summary = traceback.TracebackException(type(error), error, None).format_exception_only()
            return _Raised("".join(summary).strip().encode(errors="backslashreplace").decode())
        if card is None or isinstance(card, bool):
            return bool(card)
        try:
            return str(whole(card, "the card"))
        except ValueError:
            return reprlib.repr(card)


def judge(
    function: Callable[..., object],
    /,
    *,
    suites: Path | Iterable[Path] = ("openings", "midgames"),
    positions: str | Iterable[str] = (),
    seed: int = 0,
    keep_going: bool = False,
    reset: Callable[[], object] | None = None,
    shrink_time: float = 10,
    threads: int | None = None,
    memory: int | None = None,
) -> JudgeReport:
    """Tests a solver, and finds the smallest position that it gets wrong.

    `function(stones, mine, theirs)` returns a winning card, or None if there is none. It may also return just
    whether it wins. The hands are ascending lists, or tuples for a function under `functools.cache`. With
    more players there are more hands, in turn order. An exception is a crash. A call has no time limit.

    `suites` are any of openings, midgames, any, multiplayer and contest, and scenario files. `positions` are
    further games, in notation. `seed` chooses the sampled positions. With `keep_going`, a suite goes on past
    its first wrong answer. `reset` makes the function forget what it has cached: each failure is then tried
    afresh, and one that is due to earlier calls says so. In a test, end with `.assert_ok()`.

    >>> def last_stone(stones, mine, theirs):
    ...     return stones if stones in mine else None
    >>> judge(last_stone).failures[0].position
    '5 1,2 1,2'
    """
    __tracebackhide__ = True
    if not callable(function):
        raise ValueError(f"give the function itself, not {reprlib.repr(function)}")
    request = {
        "suites": list(dict.fromkeys(several(suites))),
        "positions": several(positions),
        "seed": within(seed, "seed", 0, 2**64 - 1),
        "keep_going": bool(keep_going),
        "shrink_time": seconds(shrink_time, "shrink_time"),
    }
    caller = _Caller(function)
    report = json.loads(_native.judge(json.dumps(request), caller, reset, Limits(None, threads, memory)))
    failures = []
    for entry in report["failures"]:
        is_crash = entry["verdict"] == "crash"
        entry["exception"] = caller.exceptions[repr((entry["stones"], entry["hands"]))] if is_crash else None
        failures.append(Failure(**{name: entry[name] for name in Failure.__annotations__}))
    return JudgeReport(report["ok"], report["judged"], failures, report["text"])

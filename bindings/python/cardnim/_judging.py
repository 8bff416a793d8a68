"""Testing a solver that is a function."""

from __future__ import annotations

import json
import pickle
import reprlib
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from . import _native
from ._requests import (
    Limits,
    Path,
    Rules,
    Status,
    house_rules,
    plain,
    record,
    seconds,
    several,
    whole,
    within,
)
from ._signals import raised_by_signals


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

    def __getstate__(self) -> dict[str, object]:
        """An exception that would not survive pickling travels as its text. A pool would hang on it."""
        try:
            pickle.loads(pickle.dumps(self.exception))
        except Exception:
            if self.exception is not None:
                return {**vars(self), "exception": RuntimeError(_summary(self.exception))}
        return vars(self)


def _summary(error: BaseException) -> str:
    lines = traceback.TracebackException(type(error), error, None).format_exception_only()
    return "".join(lines).strip().encode(errors="backslashreplace").decode()


@dataclass(frozen=True, repr=False)
class JudgeReport:
    """What `judge` found. It prints as `cardnim judge` does, and is true only if it is `ok`."""

    ok: bool
    """Whether every position was judged, and is right."""
    status: Status
    """It is "unknown" if nothing failed, but something was left out or could not be solved."""
    judged: int
    """The number of positions that passed or failed."""
    failures: list[Failure]
    reach: int | None
    """The highest rung of the ladder that was passed with all below it, if that suite was run."""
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
        first = self.failures[0].text.splitlines()[0] if self.failures else "ok" if self.ok else self.status
        return f"<JudgeReport: {self.judged} judged, {first}>"


@dataclass
class _Raised:
    summary: str


class _Caller:
    """Calls the function for the library, and keeps what it raises."""

    def __init__(self, function: Callable[..., object], interruptions: list[BaseException]) -> None:
        self.function, self.interruptions = function, interruptions
        # A function under functools.cache cannot take lists.
        self.hand = tuple if hasattr(function, "cache_info") else list
        self.exceptions: dict[str, BaseException] = {}

    def __call__(self, stones: int, hands: list[list[int]]) -> bool | str | _Raised:
        __tracebackhide__ = True
        self.interruptions.clear()
        try:
            card = plain(self.function(stones, *map(self.hand, hands)))
        except (Exception, SystemExit) as error:
            if self.interruptions:
                raise
            self.exceptions[repr((stones, hands))] = error
            return _Raised(_summary(error))
        # What is no `Exception`, such as pytest's failure, is meant to get past a bare `except:` too.
        for swallowed in self.interruptions:
            if not isinstance(swallowed, Exception):
                raise swallowed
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
    rules: Rules | None = None,
    seed: int = 0,
    keep_going: bool = False,
    reset: Callable[[], object] | None = None,
    shrink_time: float = 10,
    ladder_time: float = 10,
    threads: int | None = None,
    memory: int | None = None,
) -> JudgeReport:
    """Tests a solver, and finds the smallest position that it gets wrong.

    `function(stones, mine, theirs)` returns a winning card, or None if there is none. It may also return just
    whether it wins. The hands are ascending lists, or tuples for a function under `functools.cache`. With
    more players there are more hands, in turn order. An exception is a crash. A call has no time limit.

    `suites` are any of openings, midgames, any, multiplayer, contest and ladder, and scenario files. The
    ladder is climbed until a call takes over `ladder_time` seconds, which is no failure. `positions` are
    further games, in notation. `seed` chooses the sampled positions. With `keep_going`, a suite goes on past
    its first wrong answer. `reset` makes the function forget what it has cached: each failure is then tried
    afresh, and one that is due to earlier calls says so. In a test, end with `.assert_ok()`.

    `rules` are the house rules that the function plays by. By default they are those that all the scenario
    files share, or else none.

    >>> def last_stone(stones, mine, theirs):
    ...     return stones if stones in mine else None
    >>> judge(last_stone).failures[0].position
    '5 1,2 1,2'
    """
    __tracebackhide__ = True
    if not callable(function):
        raise ValueError(f"give the function itself, not {reprlib.repr(function)}")
    request = {
        "suites": several(suites, "suites"),
        "positions": several(positions, "positions"),
        "rules": None if rules is None else house_rules(rules),
        "seed": within(seed, "seed", 0, 2**64 - 1),
        "keep_going": bool(keep_going),
        "shrink_time": seconds(shrink_time, "shrink_time"),
        "ladder_time": seconds(ladder_time, "ladder_time"),
    }
    with raised_by_signals() as interruptions:
        caller = _Caller(function, interruptions)
        reply = json.loads(_native.judge(json.dumps(request), caller, reset, Limits(None, threads, memory)))
    report = reply["result"]
    for entry in report["failures"]:
        is_crash = entry["verdict"] == "crash"
        entry["exception"] = caller.exceptions[repr((entry["stones"], entry["hands"]))] if is_crash else None
    failures = [record(Failure, entry) for entry in report["failures"]]
    reach = report["reach"] and report["reach"]["rung"]
    return record(JudgeReport, {**report, "failures": failures, "reach": reach, "text": reply["text"]})

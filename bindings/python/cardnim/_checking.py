"""Checking scenario files."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ._requests import Engine, Limits, Path, Status, ask, record, seconds, several


@dataclass(frozen=True)
class ScenarioResult:
    """How one scenario fared."""

    file: str
    line: int | None
    """Where the scenario starts, or where the fault is if it cannot be read."""
    name: str | None
    status: Status
    engines: list[str]
    """The engines that judged every claim."""
    gave_up: list[str]
    """The engines that were chosen for it, and did not finish."""
    seconds: float = field(compare=False)
    message: str | None
    """Why it did not pass. Each reason starts with its file and line."""
    verified: bool = False
    """Whether it passed with the proved checker's word for every claim."""


@dataclass(frozen=True, repr=False)
class CheckReport:
    """What `check` found. It prints what did not pass, and the totals. It is true only if it is `ok`."""

    scenarios: list[ScenarioResult]
    ok: bool
    """Whether every scenario passed."""
    status: Status
    """The worst of the scenarios'."""
    passed: int
    """The number of scenarios whose claims were all confirmed."""
    failed: int
    """The number of scenarios with a wrong claim."""
    unknown: int
    """The number of scenarios that no engine finished within the limits."""
    invalid: int
    """The number of scenarios and files that make no sense or cannot be read."""
    one_engine: int
    """The number of scenarios that passed with no second engine, nor the proved checker, behind them."""
    verified: int = 0
    """The number of scenarios that passed with the proved checker's word for every claim."""

    def assert_ok(self) -> None:
        """Fails a test, with the report as the message, unless it is `ok`."""
        __tracebackhide__ = True
        if not self.ok:
            raise AssertionError(f"{self._totals()}\n\n{self._reasons()}".rstrip())

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        alone = f". Only one engine confirmed {self.one_engine}" if self.one_engine else ""
        verified = f". The proved checker accepted {self.verified}" if self.verified else ""
        return self._reasons() + self._totals() + alone + verified

    def __repr__(self) -> str:
        return f"<CheckReport: {self._totals()}>"

    def _reasons(self) -> str:
        return "".join(f"{one.status.upper()} {one.message}\n\n" for one in self.scenarios if one.message)

    def _totals(self) -> str:
        return f"{self.passed} passed, {self.failed} failed, {self.unknown} unknown, {self.invalid} invalid"


def check(
    *paths: Path | Iterable[Path],
    tags: str | Iterable[str] = (),
    skip_tags: str | Iterable[str] = (),
    verified: bool = False,
    engine: Engine = "auto",
    timeout: float | None = 60,
    threads: int | None = None,
    memory: int | None = None,
) -> CheckReport:
    """Checks scenario files, and folders of them, on every engine that can afford them.

    With `tags`, it checks only scenarios that have one of them, and it leaves out those with any of
    `skip_tags`. `timeout` is for each scenario, which is then unknown. A file that cannot be read is invalid.
    With `verified`, a Card Nim scenario passes only if the proved checker accepts every claim.
    If there is nothing to check, it raises `ValueError`. In a test, end with `.assert_ok()`.
    """
    request = {
        "paths": [path for group in paths for path in several(group, "paths")],
        "tags": several(tags, "tags"),
        "skipped_tags": several(skip_tags, "skip_tags"),
        "seconds": seconds(timeout, "timeout"),
        "verified": bool(verified),
    }
    run, times = ask("check", request, Limits(None, threads, memory, engine))
    if "error" in run:
        raise ValueError(run["error"])
    run["scenarios"] = [
        record(ScenarioResult, {"gave_up": [], "message": None, "seconds": time, **scenario})
        for scenario, time in zip(run["scenarios"], times)
    ]
    return record(CheckReport, run)

"""Checking scenario files."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ._requests import Engine, Limits, Path, ask, seconds, several


@dataclass(frozen=True)
class ScenarioResult:
    """How one scenario fared."""

    file: str
    line: int | None
    """Where the scenario starts, or where the fault is if it cannot be read."""
    name: str | None
    status: Literal["passed", "failed", "unknown", "invalid"]
    engines: list[str]
    """The engines that judged every claim."""
    seconds: float = field(compare=False)
    message: str | None
    """Why it did not pass. Each reason starts with its file and line."""


@dataclass(frozen=True, repr=False)
class CheckReport:
    """What `check` found. It prints what did not pass, and the totals. It is true only if it is `ok`."""

    scenarios: list[ScenarioResult]

    @property
    def ok(self) -> bool:
        """Whether every scenario passed."""
        return self.passed == len(self.scenarios)

    @property
    def passed(self) -> int:
        """The number of scenarios whose claims were all confirmed."""
        return sum(scenario.status == "passed" for scenario in self.scenarios)

    @property
    def failed(self) -> int:
        """The number of scenarios with a wrong claim."""
        return sum(scenario.status == "failed" for scenario in self.scenarios)

    @property
    def unknown(self) -> int:
        """The number of scenarios that no engine finished within the limits."""
        return sum(scenario.status == "unknown" for scenario in self.scenarios)

    @property
    def invalid(self) -> int:
        """The number of scenarios and files that make no sense or cannot be read."""
        return sum(scenario.status == "invalid" for scenario in self.scenarios)

    def assert_ok(self) -> None:
        """Fails a test, with the report as the message, unless it is `ok`."""
        __tracebackhide__ = True
        if not self.ok:
            raise AssertionError(f"{self._totals()}\n\n{self._reasons()}".rstrip())

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self._reasons() + self._totals()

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
    engine: Engine = "auto",
    timeout: float | None = 60,
    threads: int | None = None,
    memory: int | None = None,
) -> CheckReport:
    """Checks scenario files, and folders of them, on every engine that can afford them.

    With `tags`, it checks only scenarios that have one of them, and it leaves out those with any of
    `skip_tags`. `timeout` is for each scenario, which is then unknown. A file that cannot be read is invalid.
    If there is nothing to check, it raises `ValueError`. In a test, end with `.assert_ok()`.
    """
    request = {
        "paths": [path for group in paths for path in several(group)],
        "tags": several(tags),
        "skip_tags": several(skip_tags),
        "seconds": seconds(timeout, "timeout"),
    }
    results = ask("check", request, Limits(None, threads, memory, engine))
    return CheckReport([ScenarioResult(**result) for result in results])

"""Card Nim's solver and test oracle.

Players hold numbered cards and take that many stones from one pile. The last stone wins, and an overdraw
loses. A game is the stones and then each hand in turn order, or the same in notation. Seats count from 0.

    >>> import cardnim
    >>> answer = cardnim.solve(10, range(1, 6), range(1, 6))
    >>> answer.winner, answer.move
    (0, 4)
    >>> cardnim.winning_moves("10 1..5 1..5", after=[4, 2])
    [2]

No answer is a guess. Past `timeout` (in seconds) a function raises `TimeoutError`, and past `memory` (in
bytes, by default half of what is available) `MemoryError`. Bad input raises `ValueError`. `threads` is every
core by default. Other Python threads run meanwhile, and Ctrl-C stops the work.
"""

from . import _native
from ._atlas import atlas
from ._certificates import CertificateError, Claim, prove, verify
from ._checking import CheckReport, ScenarioResult, check
from ._judging import Failure, JudgeReport, judge
from ._solving import Answer, Table, explain, solve, table, winning_moves
from ._variants import variant, variant_grid, variant_moves

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "CertificateError",
    "CheckReport",
    "Claim",
    "Failure",
    "JudgeReport",
    "ScenarioResult",
    "Table",
    "atlas",
    "check",
    "explain",
    "judge",
    "prove",
    "solve",
    "table",
    "variant",
    "variant_grid",
    "variant_moves",
    "verify",
    "winning_moves",
]

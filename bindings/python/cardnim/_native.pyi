from collections.abc import Callable
from typing import Any

from ._requests import Limits

__all__ = ["NAMES", "VERSION", "ask", "command", "judge", "prove", "variant", "verify"]

NAMES: list[str]
VERSION: str

def ask(request: str, limits: Limits) -> str: ...
def command(words: list[str]) -> int: ...
def judge(
    request: str,
    call: Callable[[int, list[list[int]]], object],
    reset: Callable[[], object] | None,
    limits: Limits,
) -> str: ...
def prove(request: str, limits: Limits) -> bytes: ...
def variant(request: str, fraction: Callable[[str], object], limits: Limits) -> list[dict[str, Any]]: ...
def verify(certificate: bytes, limits: Limits) -> str: ...

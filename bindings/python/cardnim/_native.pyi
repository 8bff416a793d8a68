from collections.abc import Callable

from ._requests import Limits

__all__ = ["VERSION", "ask", "command", "judge", "prove", "verify"]

VERSION: str

def ask(topic: str, request: str, limits: Limits) -> str: ...
def command(words: list[str]) -> int: ...
def judge(
    request: str,
    call: Callable[[int, list[list[int]]], object],
    reset: Callable[[], object] | None,
    limits: Limits,
) -> str: ...
def prove(request: str, limits: Limits) -> bytes: ...
def verify(certificate: bytes, limits: Limits) -> str: ...

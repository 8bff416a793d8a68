"""Winning strategies that can be checked without a solver."""

from __future__ import annotations

import json
import pathlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _native
from ._requests import Hand, Limits, Path, game, seat


class CertificateError(ValueError):
    """A certificate does not establish its claim, or is no certificate."""

    __module__ = "cardnim"


@dataclass(frozen=True)
class Claim:
    """What a certificate establishes. It prints in words."""

    position: str
    """The start of the game, in notation."""
    after: list[int]
    """The cards played since. The claim is about where they lead."""
    winner: int | None
    """The seat that can force a win alone. It is None if nobody can, or if the claim is about a team."""
    team: list[int] | None
    """The seats that the claim is about, if it is about a team."""
    team_wins: bool | None
    """Whether that team can force a win."""
    version: int = field(compare=False)
    """The version of the file format."""
    text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


def prove(
    position: int | str,
    /,
    *hands: Hand,
    after: Iterable[int] = (),
    team: Iterable[int] | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> bytes:
    """Makes and checks a certificate of who can force a win. The game is given as for `solve`.

    The bytes are the file that `cardnim prove` writes.

    >>> verify(prove("100 1..25 1..25")).winner
    0
    """
    return _native.prove(json.dumps(game(position, hands, after, team)), Limits(timeout, threads, memory))


def verify(certificate: bytes | Path, /, *, timeout: float | None = None, memory: int | None = None) -> Claim:
    """Checks a certificate, or the file at a path, with the checker that is proved in Lean.

    The claim comes from the certificate, so read what is returned. If it is not established, this raises
    `CertificateError`. A small file can ask for any amount of search, so `timeout` is by default 60 seconds,
    and 100 more for each MiB.
    """
    if not isinstance(certificate, (bytes, bytearray, memoryview)):
        certificate = pathlib.Path(certificate).read_bytes()
    reply = json.loads(_native.verify(bytes(certificate), Limits(timeout, None, memory)))
    found = reply["result"]
    if not found["ok"]:
        raise CertificateError(f"the certificate is rejected at {found['error']}")
    team = [_native.NAMES.index(name) for name in found["team"]] if "team" in found else None
    verdict = seat(found.get("winner")), team, found.get("team_wins")
    return Claim(found["position"], found["after"], *verdict, found["version"], reply["text"])

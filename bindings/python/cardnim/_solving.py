"""Who wins, and how."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ._requests import Engine, Hand, Limits, Rules, ask, cards, game, house_rules, seat, seats, span, within


@dataclass(frozen=True)
class Answer:
    """Who can force a win. It prints in words."""

    winner: int | None
    """The seat that can force a win alone. With three or more players there may be none."""
    move: int | None
    """A winning card for the mover's side, if there is one."""
    mover: int | None
    """The seat that is to play, or None if the game is over."""
    team_wins: bool | None
    """Whether the team can force a win, if one was given."""
    engine: str = field(compare=False)
    """The engine that answered."""
    text: str = field(repr=False, compare=False)
    verified: bool = field(default=False, repr=False, compare=False)
    """Whether the proved checker accepted certificates of all this."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Table:
    """The piles at which a team can force a win with given hands."""

    runs: tuple[range, ...]
    """The winning piles among those asked for, as ascending runs. They end where `beyond` takes over."""
    beyond: bool | None
    """Whether the team wins the piles above the sum of all cards. It is None under pass-on: they differ."""

    @property
    def wins(self) -> list[int]:
        """The piles of `runs`, one by one."""
        return [pile for run in self.runs for pile in run]


def solve(
    position: int | str,
    /,
    *hands: Hand,
    rules: Rules = (),
    after: Iterable[int] = (),
    team: Iterable[int] | None = None,
    verified: bool = False,
    engine: Engine = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Answer:
    """Says who can force a win, and with which card.

    `position` is the stones, followed by each hand, or the whole game in notation. `rules` are house rules:
    any of misere, pool, pass-on and no-overdraw. `after` are cards to play first. The seats of `team` play
    together against the rest. With `verified`, it returns only what the checker that is proved in Lean
    accepts, and otherwise raises.

    >>> print(solve("10 1..5 1..5"))
    Alice can force a win.
    A winning move for Alice is 4.
    >>> solve(10, *[range(1, 6)] * 3, team=[0, 2]).team_wins
    True
    """
    topic = "solve_verified" if verified else "solve"
    reply = ask(topic, game(position, hands, after, team, rules), Limits(timeout, threads, memory, engine))
    found = reply["result"]
    winner, mover = seat(found["winner"]), seat(found["mover"])
    how = found["engine"], reply["text"], found.get("verified", False)
    return Answer(winner, found["move"], mover, found.get("team_wins"), *how)


def winning_moves(
    position: int | str,
    /,
    *hands: Hand,
    rules: Rules = (),
    after: Iterable[int] = (),
    team: Iterable[int] | None = None,
    engine: Engine = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> list[int]:
    """Lists every card with which the mover's side forces a win, ascending. It takes a game as `solve` does.

    >>> winning_moves(10, range(1, 6), range(1, 6))
    [4]
    >>> winning_moves(11, range(1, 6), range(1, 6), rules=["misere"])
    [4]
    """
    limits = Limits(timeout, threads, memory, engine)
    return list(ask("winning_moves", game(position, hands, after, team, rules), limits))


def explain(
    position: int | str,
    /,
    *hands: Hand,
    rules: Rules = (),
    after: Iterable[int] = (),
    team: Iterable[int] | None = None,
    names: Iterable[str] | None = None,
    depth: int | None = None,
    max_defences: int = 20_000,
    engine: Engine = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> str:
    """Gives a worked solution in prose: the key move, each defence, and its answer.

    It takes what `solve` does, and the players' `names`. It follows `depth` turns of the losing side, and
    by default as many as stay readable. A depth with more than `max_defences` defences is refused. The
    wording may change between releases.

    >>> "The key move: Alice plays 4, leaving 6." in explain("10 1..5 1..5")
    True
    """
    request = {
        "game": game(position, hands, after, team, rules, names),
        "depth": None if depth is None else within(depth, "depth", 0, 2**32 - 1),
        "max_defences": within(max_defences, "max_defences", 0, 2**32 - 1),
    }
    return str(ask("explain", request, Limits(timeout, threads, memory, engine)))


def table(
    *hands: Hand,
    rules: Rules = (),
    team: Iterable[int] = (0,),
    stones: range | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Table:
    """Lists the piles that the first player, or `team`, wins with these hands. `stones` chooses the piles.

    >>> table([1, 2, 3], [1, 2, 3]).wins
    [1, 2, 3, 6, 7, 11]
    """
    piles = None if stones is None else span(stones, "stones")
    each = hands[0].split() if len(hands) == 1 and isinstance(hands[0], str) else cards(hands)
    request = {"hands": each, "team": seats(team), "piles": piles, "rules": house_rules(rules)}
    runs, beyond = ask("table", request, Limits(timeout, threads, memory))
    return Table(tuple(range(run["start"], run["end"] + 1) for run in runs), beyond)

import doctest
import importlib
import itertools
import pickle
import pkgutil
import random
import re
import runpy
from collections import Counter

import cardnim
import numpy
import pytest

FIVE = range(1, 6)


class DataFrame:
    """As pandas has it: to iterate gives the labels."""

    columns = range(1, 6)

    def __iter__(self):
        return iter(self.columns)


def test_the_articles_answers():
    answer = cardnim.solve(10, FIVE, FIVE)
    assert (answer.winner, answer.move, answer.mover) == (0, 4, 0)
    assert (
        answer == cardnim.solve("10 1..5 1..5") == cardnim.solve("10/5") == pickle.loads(pickle.dumps(answer))
    )
    assert cardnim.solve("5 1..3 1..3").winner == 1
    assert cardnim.winning_moves(10, FIVE, FIVE, after=[4, 2]) == [2]
    assert cardnim.solve(10, FIVE, FIVE, FIVE).winner is None
    assert cardnim.solve(10, FIVE, FIVE, FIVE, team=[1, 2]).team_wins is True
    over = cardnim.solve(10, FIVE, FIVE, after=[5, 5])
    assert (over.winner, over.move, over.mover) == (1, None, None)


@pytest.mark.parametrize(
    "hand", [[5, 4, 3, 2, 1], set(FIVE), "1..5", "1, 2, 3..5", iter(FIVE), numpy.arange(1, 6)]
)
def test_a_hand_is_any_iterable(hand):
    assert cardnim.winning_moves(10, hand, FIVE) == [4]


@pytest.mark.parametrize("engine", ["auto", "reference", "retrograde", "search"])
def test_winning_moves_are_those_of_a_solver_in_python(root, engine):
    wins_after, rng, won = runpy.run_path(str(root / "examples/solver.py"))["wins_after"], random.Random(1), 0
    for _ in range(200):
        hands = [sorted(rng.choices(range(1, 7), k=rng.randint(1, 4))) for _ in range(rng.randint(2, 3))]
        stones = rng.randint(6, 20)
        right = [
            card for card in sorted(set(hands[0])) if wins_after(card, stones, tuple(map(tuple, hands)), 0)
        ]
        assert cardnim.winning_moves(stones, *hands, engine=engine) == right
        won += bool(right)
    assert 20 < won < 180


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ((0, [1], [1]), {}, "stones: the pile must be at least 1, not 0"),
        ((2.5, [1], [1]), {}, "stones: 2.5 is not a whole number"),
        ((10**30, [1], [1]), {}, "above the limit of 1,000,000,000"),
        ((5, [1], [0]), {}, "hand 2: a card must be at least 1"),
        ((5, [-1], [1]), {}, "hand 1: `-1` is not a positive whole number"),
        ((5, [True], [1]), {}, "hand 1: True is not a whole number"),
        ((5, 3, 3), {}, "hand 1: give a list or another iterable, not 3"),
        ((5, Counter([1, 1]), [1]), {}, "hand 1: give a list, not a mapping"),
        ((10, b"1,2,3,4,5", FIVE), {}, "hand 1: give a list or a str, not bytes"),
        ((10, FIVE, bytearray(b"1..5")), {}, "hand 2: give a list or a str, not bytearray"),
        ((10, memoryview(b"12"), FIVE), {}, "not memoryview"),
        ((b"10 1..5 1..5",), {}, "stones: give a whole number or a str, not bytes"),
        ((10, DataFrame(), FIVE), {}, "hand 1: give a list, not a table (DataFrame)"),
        ((10, numpy.array([True]), FIVE), {}, "is not a whole number"),
        ((10, numpy.ones((2, 1), int), FIVE), {}, "is not a whole number"),
        (("10/5",), {"after": b"\4"}, "after: give a list or a str, not bytes"),
        (("10/5",), {"after": {4, 2}}, "after: the order matters"),
        ((5, "1 2", [1]), {}, "hand 1: `1 2`"),
        ((5, itertools.count(1), [1]), {}, "limit of 1,000"),
        ((5, [1]), {}, "a game needs at least 2 players, not 1"),
        (("10 5",), {}, "did you mean `10 1..5 1..5`?"),
        (("10 1..5 1..5",), {"after": [4, 9]}, "after: move 2: Bob does not hold 9"),
        (("10 1..5 1..5",), {"team": [2]}, "team: the seats are 0 to 1, not 2"),
        (("10 1..5 1..5",), {"engine": "fast"}, "the engines are auto, reference, retrograde and search"),
        (("10 1..5 1..5",), {"timeout": 0}, "timeout: give a number of seconds above 0"),
        (("10 1..5 1..5",), {"threads": 0}, "threads must be at least 1"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(game, options, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        cardnim.solve(*game, **options)


def test_a_limit_is_an_error_and_never_an_answer():
    with pytest.raises(TimeoutError):
        cardnim.solve("5000 1..200 1..200 1..200", timeout=0.05)
    with pytest.raises(MemoryError, match="the budget is 1 MiB"):
        cardnim.table(range(1, 41), range(1, 41), memory=2**20)


def test_a_verified_answer_is_the_same_and_says_so():
    for game, options in [("10/5", {}), ("10/5", {"after": [4]}), ("10 1..5 1..5 1..5", {"team": [1, 2]})]:
        plain, answer = cardnim.solve(game, **options), cardnim.solve(game, **options, verified=True)
        assert (answer.winner, answer.team_wins) == (plain.winner, plain.team_wins)
        assert (answer.verified, plain.verified) == (True, False)
    assert cardnim.solve("10/5", verified=True).move == 4
    with pytest.raises(TimeoutError):
        cardnim.solve("5000/200", verified=True, timeout=0.05)


def test_check_verifies_card_nim_and_counts_no_other_game(root):
    paths = [root / "fixtures/article/five-stones.yaml", root / "fixtures/variants/subtraction-transfer.yaml"]
    report = cardnim.check(paths, verified=True)
    assert report.ok
    assert [one.verified for one in report.scenarios] == ["article" in one.file for one in report.scenarios]
    assert (report.verified > 0, cardnim.check(paths).verified) == (True, 0)


def test_explain_takes_names_and_a_depth():
    text = cardnim.explain(10, FIVE, FIVE, names=["Ada", "Bo"], depth=1)
    assert "The key move: Ada plays 4, leaving 6." in text
    assert "Shown to 1 turn" in text
    assert "Shown to" not in cardnim.explain(10, FIVE, FIVE)
    with pytest.raises(ValueError, match="cap of 5: lower depth, or raise max_defences"):
        cardnim.explain(10, FIVE, FIVE, depth=3, max_defences=5)


def test_a_table_agrees_with_solve():
    table = cardnim.table(FIVE, [2, 2, 7], team=[1])
    assert table.wins == [pile for pile in range(1, 27) if cardnim.solve(pile, FIVE, [2, 2, 7]).winner == 1]
    assert table.beyond == (cardnim.solve(27, FIVE, [2, 2, 7]).winner == 1)
    assert cardnim.table("1..3 1..3", stones=range(3, 7)).runs == (range(3, 4), range(6, 7))


def test_a_certificate_verifies_and_a_damaged_one_does_not(root):
    certificate = cardnim.prove(10, FIVE, FIVE, FIVE, after=[1], team=[1, 2])
    claim = cardnim.verify(certificate)
    assert (claim.position, claim.after, claim.team, claim.team_wins) == (
        "10 1..5 1..5 1..5",
        [1],
        [1, 2],
        True,
    )
    assert cardnim.verify(root / "tests/certificates/stored/article.v1.cert").winner == 0
    with pytest.raises(cardnim.CertificateError, match="rejected at byte"):
        cardnim.verify(certificate[:-1])


def test_the_examples_in_docstrings_and_docs(root):
    modules = [f"cardnim.{module.name}" for module in pkgutil.iter_modules(cardnim.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["cardnim", *modules]]
    results.append(doctest.testfile(str(root / "docs/python.md"), module_relative=False, encoding="utf-8"))
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


def test_house_rules():
    assert cardnim.table(FIVE, FIVE, rules=["misere"]).wins == [2, 3, 4, 5, 6, 9, 11, 12, 16, 18, 23, 24, 30]
    table = cardnim.table(FIVE, FIVE, rules="pass-on", stones=range(20, 32))
    assert (table.wins, table.beyond) == ([21, 23, 27, 29], None)
    hand = [3, 6, 7, 9, 11]
    assert cardnim.winning_moves(7, hand, hand, rules=["misere", "pool"]) == [3, 6]
    answer = cardnim.solve("6 2,3,4 2,4 1,1,4", rules={"pass-on"}, verified=True)
    assert (answer.winner, answer.verified) == (1, True)
    assert "House rule pool" in cardnim.explain("10/5", rules=["pool"])
    for rules, cause in [(["pool"], "equal hands"), ("pol", "did you mean `pool`"), (3, "give a list")]:
        with pytest.raises(ValueError, match=cause):
            cardnim.solve(5, [1], [2], rules=rules)
    with pytest.raises(ValueError, match="no place for house rules"):
        cardnim.prove("10/5 under misere")


def test_a_function_is_judged_under_house_rules():
    def best_card(stones, mine, theirs):
        return cardnim.solve(stones, mine, theirs, rules="pool").move

    cardnim.judge(best_card, rules=["pool"]).assert_ok()
    assert cardnim.judge(best_card, rules=["pass-on"]).failures[0].text.count("under pass-on") > 0

"""The atlas, and the related games."""

import csv
import io
import json
import re
import runpy
import subprocess
import sys
from fractions import Fraction

import cardnim
import numpy
import pytest


def command(line):
    return subprocess.check_output([sys.executable, "-m", "cardnim", *line.split()], text=True)


def test_the_atlas_agrees_with_a_solver_in_python(root):
    wins_after = runpy.run_path(str(root / "examples/solver.py"))["wins_after"]
    rows = cardnim.atlas(stones=range(1, 31), cards=range(1, 6))
    assert [(row["stones"], row["cards"]) for row in rows] == [
        (s, k) for s in range(1, 31) for k in range(1, 6)
    ]
    for row in rows:
        hand = tuple(range(1, row["cards"] + 1))
        winning = [card for card in hand if wins_after(card, row["stones"], (hand, hand), 0)]
        assert row["winner"] == (0 if winning else 1), row
        assert row["move"] in (winning or [None]), row


def test_the_atlas_tells_nobody_from_unknown():
    assert cardnim.atlas(10, 5, players=3) == [dict(players=3, stones=10, cards=5, winner=None, move=None)]
    with pytest.warns(RuntimeWarning, match=r"unknown: 1 of 1 opening.*\(see timeout\)"):
        assert cardnim.atlas(5000, 200, players=3, timeout=0.05)[0]["winner"] == "unknown"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stones": range(5)}, "stones must be at least 1, not 0"),
        ({"stones": range(1, 9, 2)}, "stones: give a range of consecutive numbers"),
        ({"cards": range(3, 3)}, "cards: give a range of consecutive numbers"),
        ({"cards": [1, 2]}, "cards: [1, 2] is not a whole number"),
        ({"cards": 1001}, "the limit of 1,000"),
        ({"players": 9}, "players"),
        ({"max_cells": 3}, "over the cap of 3: narrow it, or raise max_cells"),
    ],
)
def test_a_bad_atlas_names_the_place_and_the_cause(options, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        cardnim.atlas(**{"stones": range(1, 5), "cards": 2, **options})


def test_variants_agree_with_the_independent_answers(root):
    lines = (root / "tests/variants/independent_answers.jsonl").read_text().splitlines()
    assert len(lines) == 300
    for case in map(json.loads, lines):
        value = cardnim.variant(case["game"], case["position"], **case["rules"])
        if case["rules"].get("players", 2) > 2:
            value = "nobody" if value is None else value + 1
        value = str(value) if isinstance(value, Fraction) else value
        assert (value, type(value)) == (case["value"], type(case["value"])), case


def test_variant_takes_lists_and_names_what_is_wrong():
    assert cardnim.variant("circular-nim", [2, 5, 2, 5], k=2, winner=True) is False
    half = Fraction(1, 2)
    # With even odds Alice empties the pile, or leaves that to Bob.
    assert cardnim.variant("lottery", 2, lottery=[[half, half]]) == half
    assert cardnim.variant("subtraction", 3, take={1, 2}, misere=numpy.False_) == 0
    for position, rules in [({9, 4}, {"cash": [1, 2]}), (b"9", {"cash": [1, 2]}), (9, {"cash": {8, 1}})]:
        with pytest.raises(ValueError, match=r"not (a set|bytes)"):
            cardnim.variant("cash", position, take=[1], **rules)
    with pytest.raises(ValueError, match=r"^n is not a rule of the circular-nim game, which has k$"):
        cardnim.variant("circular-nim", [2, 5], n=2)


@pytest.mark.parametrize(
    ("game", "positions", "options", "flags"),
    [
        ("yama-nim", [range(9), range(7)], {}, "--position 0..8,0..6"),
        (
            "chomp",
            [range(1, 5), 3, range(4)],
            {"winning_moves": True},
            "--position 1..4,3,0..3 --winning-moves",
        ),
        ("subtraction", range(30), {"take": range(2, 5)}, "--stones 0..29 --take 2..4"),
        (
            "circular-nim",
            (3, 5, 8, 2),
            {"k": range(1, 4), "winning_moves": True},
            "--position 3,5,8,2 --k 1..3",
        ),
        ("cash", 15, {"take": {1, 2}, "cash": (range(6, 10), 8)}, "--stones 15 --take 1,2 --cash 6..9,8"),
        (
            "subtraction-transfer",
            [range(5), 2],
            {"moves": [(range(1, 3), 0), (1, -1)]},
            "--position 0..4,2 --moves 1..2:0,1:-1",
        ),
        (
            "slow-nim",
            [range(4)] * 3,
            {"k": 2, "exact": True, "ascending": True, "winner": True},
            "--position 0..3,0..3,0..3 --k 2 --exact --ascending --winner",
        ),
        ("poset", range(3, 6), {"order": [(0, 1), (0, 2)]}, "--position 3..5 --order 0<1,0<2"),
        (
            "digraph-yama-nim",
            [range(4), 2, 3],
            {"edges": numpy.array([[0, 1], [2, 1]])},
            "--position 0..3,2,3 --edges 0-1,2-1",
        ),
        (
            "set-nim",
            [range(4), 2, 3],
            {"sets": [{0, 1}, range(1, 3), 2]},
            "--position 0..3,2,3 --sets 0-1,1-2,2",
        ),
        (
            "matrix-subtraction",
            range(4),
            {"matrix": [[1], (0, 1), [1, 1, 0]]},
            "--stones 0..3 --matrix 1,01,110",
        ),
        ("ending-partizan", range(9), {"take": (2, 3)}, "--stones 0..8 --take 2,3"),
    ],
)
def test_a_grid_has_the_rows_of_the_commands_csv(game, positions, options, flags):
    def cell(value):
        return ", ".join(value) if isinstance(value, list) else json.dumps(value).strip('"')

    rows = [
        {key: cell(value) for key, value in row.items()}
        for row in cardnim.variant_grid(game, positions, **options)
    ]
    assert len(rows) > 2
    assert rows == list(csv.DictReader(io.StringIO(command(f"variant {game} {flags} --format csv"))))


def test_a_grid_has_python_values():
    third = Fraction(1, 3)
    lotteries = [(third, 2 * third), [2 * third, third]]
    rows = cardnim.variant_grid("lottery", range(1, 3), lottery=lotteries, winning_moves=True)
    # Whoever takes the last stone loses, so with two the best lottery is the one that most often takes one.
    assert [row["value"] for row in rows] == [0, 2 * third]
    assert rows[1]["best_moves"] == cardnim.variant_moves("lottery", 2, lottery=lotteries) != []
    assert cardnim.variant_grid("lottery", 2, lottery=lotteries, approx=True)[0]["value"] == pytest.approx(
        2 / 3
    )
    assert [row["value"] for row in cardnim.variant_grid("zeckendorf", range(2, 6), players=3)] == [
        0,
        1,
        1,
        None,
    ]


def test_winning_moves_lead_to_lost_positions():
    for stones in range(12):
        leads = [str(take) for take in (1, 3, 4) if take <= stones and (stones - take) % 7 in (0, 2)]
        assert cardnim.variant_moves("subtraction", stones, take=(1, 3, 4)) == leads


@pytest.mark.parametrize(
    ("function", "game", "position", "options", "message"),
    [
        (cardnim.variant, "circular-nim", [2, 5, 2], {"k": "1..2"}, "only variant_grid takes"),
        (cardnim.variant, "poset", 3, {"order": [{0, 1}]}, "order: the order matters"),
        (cardnim.variant, "poset", 3, {"order": [(0, 1, 2)]}, "order: expected two numbers"),
        (cardnim.variant, "subtraction", 3, {"take": [1], "misere": "yes"}, "misere takes no value"),
        (cardnim.variant, "subtraction", 3, {}, "take: the subtraction game needs"),
        (cardnim.variant, "lottery", 3, {"lottery": [[1]], "winner": True}, "winner: this replaces"),
        (cardnim.variant_grid, "yama-nim", [range(0, 9, 2), 1], {}, "position: give a range of consecutive"),
        (cardnim.variant_grid, "yama-nim", [range(9)], {}, "position: give the two heaps"),
        (
            cardnim.variant_grid,
            "yama-nim",
            [range(9), 1],
            {"max_piles": 8},
            "narrow position, or raise max_piles",
        ),
    ],
)
def test_a_bad_grid_names_the_argument_and_no_flag(function, game, position, options, message):
    with pytest.raises(ValueError, match=re.escape(message)) as refusal:
        function(game, position, **options)
    assert "--" not in str(refusal.value)

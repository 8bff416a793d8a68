"""The action's last step, with the installed command in place of the one that it builds."""

import os
import shlex
import subprocess
import sys

import pytest

PYTHON = shlex.quote(sys.executable)


def act(root, command, inputs):
    variables = dict(zip(["INPUT_COMMAND", "INPUT_ARGS", "INPUT_SOLVER"], inputs), CARDNIM=command)
    assert all(f"{name}: " in (root / "action.yml").read_text() for name in variables)
    script = [sys.executable, ".github/action.py"]
    return subprocess.run(script, cwd=root, env=os.environ | variables, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("inputs", "status", "text"),
    [
        (["check", "fixtures/article\n--tag 'three-players'", ""], 0, "4 scenarios: 4 passed"),
        (["judge", "--suite any", f"{PYTHON} examples/solver.py"], 0, "positions passed"),
        (["judge", "--suite any", f"{PYTHON} examples/mistakes/repeats_dropped.py"], 1, "wrong outcome"),
        (["check", "'$(echo a).yaml'", ""], 2, "$(echo a).yaml: cannot be read"),
        (["check", r"puzzles\new.yaml '#a'", ""], 2, r"puzzles\new.yaml: cannot be read"),
        (["check", "'fixtures", ""], 2, "`args`: no closing quotation"),
        (["judge", "", ""], 2, "each needs the other"),
        (["solve", "", ""], 2, "must be check or judge"),
    ],
)
def test_the_inputs_become_a_command(root, command, inputs, status, text):
    result = act(root, command, inputs)
    assert result.returncode == status
    assert text in result.stdout


def test_a_name_is_no_command_to_the_runner(root, command, tmp_path):
    players = '[{name: "::error::forged", cards: 1..5}, {cards: 1..5}]'
    (tmp_path / "a.yaml").write_text(f"name: a\nstones: 10\nplayers: {players}\nexpect: {{winner: Bob}}")
    results = [act(root, command, ["check", f"'{tmp_path}'", ""]) for _ in range(2)]
    first, *lines, last = results[0].stdout.splitlines()
    token = first.removeprefix("::stop-commands::")
    assert any(line.lstrip().startswith("::error::forged") for line in lines)
    assert (last, results[0].stderr) == (f"::{token}::", "")
    assert token not in results[1].stdout

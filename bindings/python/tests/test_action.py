"""The action's last step, with the installed command in place of the one that it builds."""

import os
import shlex
import subprocess
import sys

import pytest

PYTHON = shlex.quote(sys.executable)


@pytest.mark.parametrize(
    ("inputs", "status", "text"),
    [
        (["check", "fixtures/article\n--tag 'three-players'", ""], 0, "4 scenarios: 4 passed"),
        (["judge", "--suite any", f"{PYTHON} examples/solver.py"], 0, "positions passed"),
        (["judge", "--suite any", f"{PYTHON} examples/mistakes/repeats_dropped.py"], 1, "wrong outcome"),
        (["check", "'$(echo a).yaml'", ""], 2, "$(echo a).yaml: cannot be read"),
        (["check", "'fixtures", ""], 2, "`args`: no closing quotation"),
        (["judge", "", ""], 2, "each needs the other"),
        (["solve", "", ""], 2, "must be check or judge"),
    ],
)
def test_the_inputs_become_a_command(root, command, inputs, status, text):
    variables = dict(zip(["INPUT_COMMAND", "INPUT_ARGS", "INPUT_SOLVER"], inputs), CARDNIM=command)
    assert all(f"{name}: " in (root / "action.yml").read_text() for name in variables)
    script = [sys.executable, ".github/action.py"]
    result = subprocess.run(script, cwd=root, env=os.environ | variables, capture_output=True, text=True)
    assert result.returncode == status
    assert text in result.stdout + result.stderr

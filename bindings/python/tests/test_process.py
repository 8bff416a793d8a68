"""The command, threads and signals."""

import json
import os
import signal
import subprocess
import sys
import threading

import cardnim
import pytest

HARD = "5000 1..200 1..200 1..200"
unix = pytest.mark.skipif(os.name != "posix", reason="it sends a signal")


@pytest.fixture
def run(command):
    return lambda *words: subprocess.run([command, *map(str, words)], capture_output=True, text=True)


def test_the_command_is_whole(root, run):
    assert run("--version").stdout == f"cardnim {cardnim.__version__}\n"
    assert run("check", root / "fixtures/article").returncode == 0
    assert run("judge", "--suite", "any", "--", sys.executable, root / "examples/solver.py").returncode == 0
    assert run("solve", "10", "5").returncode == 2
    assert run("solve", HARD, "--timeout", "0.05").returncode == 3


def test_a_function_fails_as_its_program_does(run):
    program = "import sys\nfor line in sys.stdin: print('loss', flush=True)"
    result = run("judge", "--json", "--suite", "any", "--", sys.executable, "-c", program)
    theirs, ours = (
        json.loads(result.stdout)["failures"][0],
        cardnim.judge(lambda *_: None, suites="any").failures[0],
    )
    assert result.returncode == 1
    assert (ours.verdict, ours.position) == (theirs["verdict"], theirs["position"])
    assert theirs["explanation"].splitlines()[-1] in str(ours)


def test_other_threads_run_during_a_solve():
    def solve():
        with pytest.raises(TimeoutError):
            cardnim.solve(HARD, timeout=1, threads=1)

    solver, turns = threading.Thread(target=solve), 0
    solver.start()
    while solver.is_alive():
        solver.join(0.001)
        turns += 1
    # With the GIL held, there would be one or two.
    assert turns > 10


@unix
@pytest.mark.parametrize(
    "call",
    [
        f"solve({HARD!r})",
        f"explain({HARD!r})",
        f"prove({HARD!r})",
        "check('.', timeout=None)",
        "variant('ordered-zeckendorf', 33)",
        f"judge(lambda *_: 1, suites=[], positions={HARD!r})",
        "judge(lambda *_: time.sleep(600))",
    ],
)
def test_ctrl_c_stops_the_work(call, tmp_path):
    (tmp_path / "a.yaml").write_text(f"name: a\nposition: {HARD}\nexpect: {{winner: Bob}}\n")
    script = f"""
import cardnim, os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    cardnim.{call}
except KeyboardInterrupt:
    print(cardnim.solve("10 1..5 1..5").move)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, timeout=30) == b"4\n"


@unix
def test_ctrl_c_ends_the_command(command):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([command, "oracle"], text=True, preexec_fn=as_in_a_terminal, **pipes) as oracle:
        print(f"10 1..5 1..5\n{HARD}", file=oracle.stdin, flush=True)
        assert oracle.stdout.readline() == "win 4\n"
        oracle.send_signal(signal.SIGINT)
        try:
            assert oracle.wait(timeout=30) == -signal.SIGINT
        finally:
            oracle.kill()
        assert oracle.stderr.read() == ""

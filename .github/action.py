"""The last step of action.yml: runs CARDNIM as the inputs say, and exits as it does."""

import os
import secrets
import shlex
import subprocess
import sys


def words(name: str) -> list[str]:
    lexer = shlex.shlex(os.environ[f"INPUT_{name.upper()}"], posix=True)
    # A backslash is part of a Windows path.
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        return list(lexer)
    except ValueError as error:
        raise ValueError(f"`{name}`: {str(error).lower()}") from None


def arguments() -> list[str]:
    command, args, solver = words("command"), words("args"), words("solver")
    if command not in (["check"], ["judge"]):
        raise ValueError("`command` must be check or judge")
    if bool(solver) != (command == ["judge"]):
        raise ValueError("`solver` goes with `command: judge`, and each needs the other")
    return [*command, *args, *(["--", *solver] if solver else [])]


def run() -> int:
    # The runner reads the two streams apart, so on one alone does the order of the lines hold.
    try:
        return subprocess.call([os.environ["CARDNIM"], *arguments()], stderr=subprocess.STDOUT)
    except ValueError as error:
        print(f"error: {error}")
        return 2


if __name__ == "__main__":
    # The runner would obey a line such as `::error::`, which a name or a solver's reply can start.
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}", flush=True)
    try:
        sys.exit(run())
    finally:
        print(f"\n::{token}::", flush=True)

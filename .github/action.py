"""The last step of action.yml: runs CARDNIM as the inputs say, and exits as it does."""

import os
import shlex
import subprocess
import sys


def words(name: str) -> list[str]:
    try:
        return shlex.split(os.environ[f"INPUT_{name.upper()}"])
    except ValueError as error:
        raise ValueError(f"`{name}`: {str(error).lower()}") from None


def arguments() -> list[str]:
    command, args, solver = words("command"), words("args"), words("solver")
    if command not in (["check"], ["judge"]):
        raise ValueError("`command` must be check or judge")
    if bool(solver) != (command == ["judge"]):
        raise ValueError("`solver` goes with `command: judge`, and each needs the other")
    return [*command, *args, *(["--", *solver] if solver else [])]


if __name__ == "__main__":
    try:
        sys.exit(subprocess.call([os.environ["CARDNIM"], *arguments()]))
    except ValueError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)

"""The `cardnim` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command, and returns its exit status."""
    # Python has changed these two, and the command and the programs that it starts expect them unchanged.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return _native.command(["cardnim", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

"""The `disc` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit status."""
    # The command takes Ctrl-C itself, and only if no one else has.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["disc", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

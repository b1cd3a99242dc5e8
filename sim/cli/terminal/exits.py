"""How a command ends when it cannot finish."""

import sys
from typing import NoReturn

INTERRUPTED = 130  # the shell's status for Ctrl-C


def fail(message: str, error: BaseException, status: int = 1) -> NoReturn:
    """An exception's notes say what to do next, such as how to resume."""
    from sim.cli.terminal.console import note

    note(" ".join([message, *getattr(error, "__notes__", [])]))
    sys.exit(status)

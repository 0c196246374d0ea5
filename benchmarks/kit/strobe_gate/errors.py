"""What stops a comparison from being made."""

import sys
from collections.abc import Callable
from pathlib import Path


class Refusal(Exception):
    """Input that cannot be judged. It is never a pass."""


def exit_status(command: Callable[[], bool]) -> int:
    """Runs a command, and returns 0 if it passed, 1 if it failed, and 2 if it could not be carried out."""
    try:
        return 0 if command() else 1
    except (Refusal, OSError) as error:
        print(f"{Path(sys.argv[0]).name}: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def progress(message: str, end: str = "\n") -> None:
    """Goes to standard error, which leaves standard output to the report."""
    print(message, end=end, file=sys.stderr, flush=True)

"""What can go wrong, each with the exit code that `bunker` gives it. Messages name the remedy."""

from collections.abc import Sequence
from difflib import get_close_matches

MOST_LISTED = 12


class BunkerError(Exception):
    """The system failed: a disk, a device or a program that is needed."""

    exit_code = 1


class InputError(BunkerError, ValueError):
    """A file, an option or a setting is at fault."""

    exit_code = 2


class MissingDataError(InputError, LookupError):
    """A result has no dataset of the name asked for."""


class SimulationError(BunkerError):
    """The solver started the shot, and it went wrong."""

    exit_code = 3


def choose(what: str, wanted: str, known: Sequence[str]) -> str:
    """Returns `wanted` if it is among `known`, and else says what could have been meant."""
    if wanted in known:
        return wanted
    offered = known if len(known) <= MOST_LISTED else get_close_matches(wanted, known, 5, 0)
    remedy = f"choose from {', '.join(map(repr, offered))}" if known else "there are none"
    more = f" or {len(known) - len(offered)} others" if len(offered) < len(known) else ""
    raise InputError(f"there is no {what} {wanted!r}: {remedy}{more}")

"""Errors and warnings, in Python's words."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Problem

_NOTES_SHOWN = 5


class GaveUpError(RuntimeError):
    """A limit came before the answer. `solve`, `check` and `describe` return a result instead."""

    limit: str | None = None
    """`time`, `memory` or `size`, if it was one of those."""

    problems: Sequence[Problem] = ()
    """What `generate` had made by then."""


def in_keywords(message: str) -> str:
    """Turns the command's `--time-limit` into `time_limit`, but not inside a user's quoted text."""

    def respell(found: re.Match[str]) -> str:
        return f"`{found[1].replace('-', '_')}`" if found[1] else found[0]

    return re.sub(r'"(?:[^"\\]|\\.)*"|(?<![^ (])--([a-z][a-z-]*)', respell, message)


def from_engine(message: str, excerpt: str | None, gave_up: bool, limit: str | None) -> Exception:
    message = in_keywords(message) + (f"\n{excerpt}" if excerpt else "")
    if not gave_up:
        return ValueError(message)
    error = GaveUpError(message)
    error.limit = limit
    return error


def tell(notes: Sequence[str], depth: int) -> None:
    """Warns of what was mended or looks odd. `depth` counts the calls up to the user's."""
    rest = len(notes) - _NOTES_SHOWN
    for note in [*notes[:_NOTES_SHOWN], *([f"and {rest} more notes"] if rest > 0 else [])]:
        warnings.warn(in_keywords(note), stacklevel=depth + 2)

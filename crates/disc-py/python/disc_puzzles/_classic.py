"""The two first puzzles, each in one call."""

from __future__ import annotations

import operator
from typing import SupportsIndex, TypeVar

from . import _native

_Peg = TypeVar("_Peg")


def move_discs(start: str, goal: str) -> tuple[int, list[str]]:
    """The fewest moves between two positions on the 3,2,3 board, and a list of so many.

    >>> move_discs("15040230", "45000231")
    (6, ['4->R', '5->M', '1->M', '4->L', '1->R', '5->L'])

    Raises `ValueError` if the goal cannot be reached, as can happen with six discs or more.
    """
    if not (isinstance(start, str) and isinstance(goal, str)):
        raise ValueError("the positions must be text, such as '15040230'; solve() takes lists")
    return _native.move_discs(start, goal)


def _height(discs: SupportsIndex) -> int:
    if not hasattr(discs, "__index__") or not 0 <= operator.index(discs) < 1 << 31:
        raise ValueError(f"bad discs: {discs!r} is not a number of discs")
    return operator.index(discs)


def hanoi_pairs(
    discs: SupportsIndex,
    source: _Peg | str = "A",
    destination: _Peg | str = "C",
    spare: _Peg | str = "B",
) -> list[tuple[_Peg | str, _Peg | str]]:
    """The shortest way to move a tower of up to 24 discs, as pairs. Anything can name a peg.

    >>> hanoi_pairs(2)
    [('A', 'B'), ('A', 'C'), ('B', 'C')]
    >>> hanoi_pairs(1, 0, 2, 1)
    [(0, 2)]
    """
    pegs = (source, destination, spare)
    if source in pegs[1:] or destination == spare:
        raise ValueError("the three pegs must differ")
    pairs = [(first, second) for first in pegs for second in pegs]
    return [pairs[move] for move in _native.hanoi_pairs(_height(discs))]


def hanoi_recipe(discs: SupportsIndex) -> str:
    """The shortest way to move a tower of up to 24 discs from A to C, as text.

    >>> hanoi_recipe(1)
    'Disc 1 from A to C\\n1 moves needed\\n'
    """
    return _native.hanoi_recipe(_height(discs))

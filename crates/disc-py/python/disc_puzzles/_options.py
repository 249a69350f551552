"""The keywords of each function, for type checkers and editors. The manual says what they mean."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias, TypedDict

Path: TypeAlias = str | PathLike[str]

Position: TypeAlias = Any
"""Text in any form, stacks as lists or arrays, a file's `Path`, a puzzle id, or a whole row."""

Rows: TypeAlias = Any
"""Dicts or puzzle ids, a data frame, a dict of columns, a file's name, or several `Path`s."""


_SYNONYMS = {"discs": "hanoi", "from": "from_"}


class Limits(TypedDict, total=False):
    time_limit: SupportsFloat | None
    memory_limit: SupportsIndex | str | None
    threads: SupportsIndex | None


class BoardOptions(Limits, total=False):
    board: Sequence[int] | str | None
    pegs: SupportsIndex | None
    stacks: SupportsIndex | None
    height: SupportsIndex | None
    headroom: SupportsIndex | None
    rules: str | None
    links: Sequence[str] | None
    names: Sequence[str] | None
    top_first: bool
    uneven: bool


class TowerOptions(BoardOptions, total=False):
    from_: int | str | None
    to: int | str | None
    spare: int | str | None


class PuzzleOptions(TowerOptions, total=False):
    hanoi: SupportsIndex | None
    bay: Path | None
    pddl: Path | None


class _Listing(TypedDict, total=False):
    notation: str | None
    method: str | None
    count: bool
    take: SupportsIndex | None


class HanoiOptions(TowerOptions, _Listing, total=False):
    skip: SupportsIndex | None


class SolveOptions(PuzzleOptions, _Listing, total=False):
    all: bool
    any_length: bool


class CheckOptions(PuzzleOptions, total=False):
    any_length: bool
    notation: str | None
    aliases: Mapping[str, str] | str | None
    strict: bool
    open_thinking: bool
    pick: str | None
    peg_base: int | None
    moves: bool
    candidates: bool


class SetOptions(BoardOptions, total=False):
    discs: SupportsIndex | None
    count: SupportsIndex | None
    all: bool
    seed: SupportsIndex | None
    start: Position
    goal: Position
    up_to_renaming: bool
    disc_names: Sequence[str] | None
    colours: SupportsIndex | None
    colors: SupportsIndex | None
    empty: SupportsIndex | None
    priorities: SupportsIndex | None
    forms: SupportsIndex | None
    match: Sequence[str] | None
    apart: bool
    shuffle: bool
    set: str | None


class ImageOptions(TypedDict, total=False):
    look: str | None
    labels: bool
    palette: Sequence[str] | Mapping[Any, str] | None
    size: SupportsIndex | tuple[int, int] | str | None
    background: str | None


class ShowOptions(PuzzleOptions, ImageOptions, total=False):
    pass


def only(options: Mapping[str, object], kind: Any) -> dict[str, object]:
    """The options, unless one is not among the keywords of `kind`."""
    for name in options.keys() - kind.__optional_keys__:
        if _SYNONYMS.get(name) not in kind.__optional_keys__:
            raise ValueError(f'there is no option "{name}" here')
    return dict(options)

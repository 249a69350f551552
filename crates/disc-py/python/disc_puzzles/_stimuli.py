"""A problem set as it is shown to people."""

from __future__ import annotations

import pathlib
from collections.abc import Mapping
from typing import TYPE_CHECKING

from . import _native
from ._options import Path, Rows, ShowOptions, only
from ._picture import Picture, drawn
from ._values import source

if TYPE_CHECKING:
    from typing_extensions import Unpack


def show_many(
    rows: Rows,
    *,
    svg: Path | None = None,
    png: Path | None = None,
    split: bool = False,
    field: Mapping[str, str] | None = None,
    **options: Unpack[ShowOptions],
) -> dict[str, Picture]:
    """Draws each row's problem, and returns the pictures by the names that their files get.

    >>> list(show_many(["shallice-1"], split=True, labels=False))
    ['1-start', '1-goal']

    `svg` or `png` is a folder to save them in. `split` gives the start and the goal a picture each.
    """
    given = source(rows)
    named = _native.show_many(given, dict(field or {}), split, only(options, ShowOptions))
    pictures = {name: drawn(picture) for name, picture in named}
    for ending, folder in (("svg", svg), ("png", png)):
        if folder is not None:
            pathlib.Path(folder).mkdir(parents=True, exist_ok=True)
            for name, picture in pictures.items():
                picture.save(_no_input(pathlib.Path(folder, f"{name}.{ending}"), given[1]))
    return pictures


def worksheet(
    rows: Rows,
    *,
    output: Path | None = None,
    title: str = "Puzzles",
    field: Mapping[str, str] | None = None,
    **options: Unpack[ShowOptions],
) -> str:
    """A printable worksheet with an answer key, as HTML. `output` is a file to save it in.

    >>> "Answer key" in worksheet(["shallice-1", "shallice-2"], title="Planning")
    True
    """
    given = source(rows)
    page = _native.worksheet(given, dict(field or {}), title, only(options, ShowOptions))
    if output is not None:
        _native.write_file(_no_input(pathlib.Path(output), given[1]), page.encode())
    return page


def _no_input(output: pathlib.Path, inputs: list[str]) -> pathlib.Path:
    if output.exists() and any(output.samefile(file) for file in inputs):
        raise ValueError(f"cannot write {output}: the rows are read from that file")
    return output

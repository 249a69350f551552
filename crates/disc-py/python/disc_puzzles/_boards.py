"""The functions for a whole board: its graph, and its table of distances."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from . import _native
from ._option_table import BoardOptions, Limits
from ._options import Path, Position, only
from ._results import Result, Space, TableInfo

if TYPE_CHECKING:
    from typing_extensions import Unpack


def space(
    discs: SupportsIndex | None = None, *, from_: Position = None, **options: Unpack[BoardOptions]
) -> Space:
    """Measures a puzzle's whole graph, or with `from_` the layers around one position.

    >>> space(3, board="london").diameter
    8
    >>> space(2, rules="hanoi", from_="tower").layers
    [1, 2, 2, 4]

    Raises `GaveUpError` at a limit.
    """
    request = "space" if from_ is None else "layers"
    return Space(
        *_native.ask(request, {**only(options, BoardOptions), "discs": discs, "start": from_})
    )


def graph(
    discs: SupportsIndex | None = None, *, from_: Position = None, **options: Unpack[BoardOptions]
) -> str:
    """The graph that `space` measures, as text for Graphviz.

    >>> graph(1, rules="hanoi").count(" -- ")
    3
    """
    return _native.ask("graph", {**only(options, BoardOptions), "discs": discs, "start": from_})[1]


def build_table(
    output: Path, *, discs: SupportsIndex, **options: Unpack[BoardOptions]
) -> TableInfo:
    """Writes a table of all the distances of a board, for `solve(table=…)`."""
    return TableInfo(
        *_native.build_table(output, {**only(options, BoardOptions), "discs": discs}).info()
    )


def table_info(file: Path) -> TableInfo:
    """Checks a table file's checksums, and says what it holds."""
    return TableInfo(*_native.Table(file).info())


def verify_table(file: Path, **options: Unpack[Limits]) -> Result:
    """Proves that every distance in a table file is exact, or raises `ValueError`."""
    return Result(*_native.Table(file).verify(options))

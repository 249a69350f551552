"""Pictures, for a terminal, a notebook or a file."""

from __future__ import annotations

import pathlib
from collections.abc import Callable
from dataclasses import dataclass

from . import _native
from ._options import Path


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing. `print` shows it as text, and a notebook as SVG."""

    text: str
    svg: str

    def save(self, path: Path) -> None:
        """Writes the SVG to a file."""
        file = pathlib.Path(path)
        if file.suffix.lower() != ".svg":
            raise ValueError(f"the picture is SVG, so the name {file.name!r} must end in .svg")
        file.write_text(self.svg, encoding="utf-8")

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.svg


def drawn(picture: _native.Picture, animate: bool = False) -> Picture:
    return Picture(picture.text(), picture.svg(animate))


def svg_if_any(draw: Callable[[], Picture | None]) -> str | None:
    """A notebook shows the `repr` of what is too large to draw."""
    try:
        picture = draw()
    except ValueError:
        return None
    return picture.svg if picture else None

"""Pictures, for a terminal, a notebook or a file."""

from __future__ import annotations

import pathlib
from collections.abc import Callable
from dataclasses import dataclass

from . import _native
from ._option_table import ImageOptions
from ._options import Path, only


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing. `print` shows it as text, and a notebook as SVG."""

    text: str
    svg: str

    @property
    def png(self) -> bytes:
        """The image as PNG. Of an animation, that is its first frame."""
        return _native.png(self.svg)

    def save(self, path: Path) -> None:
        """Writes the image to a file, as SVG or PNG by its name."""
        file = pathlib.Path(path)
        ending = file.suffix.lower()
        if ending not in (".svg", ".png"):
            raise ValueError(f"the name {file.name!r} must end in .svg or .png")
        _native.write_file(file, self.png if ending == ".png" else self.svg.encode())

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.svg


def drawn(
    picture: _native.Picture, animate: bool = False, style: ImageOptions | None = None
) -> Picture:
    if style:
        picture = picture.styled(only(style, ImageOptions))
    return Picture(picture.text(), picture.svg(animate))


def svg_if_any(draw: Callable[[], Picture | None]) -> str | None:
    """A notebook shows the `repr` of what is too large to draw."""
    try:
        picture = draw()
    except ValueError:
        return None
    return picture.svg if picture else None

"""A GIF written as its pictures come. All share one palette, and each holds only what has changed."""

from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image
from PySide6.QtGui import QColor

from artsim.core.arrays import Array
from artsim.gui.painting.theme import Theme

_UNCHANGED = 255  # the transparent colour, and so also the size of the palette
_COMMONEST = 64  # colours that are kept exactly, beside the theme's
_LEAVE_IN_PLACE = 1  # GIF's way to dispose of a picture
_RGB = 0xFFFFFF


def _channels(colours: Array) -> Array:
    return np.stack([colours >> 16, colours >> 8, colours], axis=-1).astype(np.uint8)


def palette_for(samples: list[Array], theme: Theme) -> Array:
    """Flat colours stay exact. The rest is shared among the blends at edges and in motion."""
    colours, counts = np.unique(np.concatenate(samples) & _RGB, return_counts=True)
    roles = [each for each in (*vars(theme).values(), *theme.categories) if isinstance(each, QColor)]
    exact = np.union1d([each.rgb() & _RGB for each in roles], colours[np.argsort(-counts)[:_COMMONEST]])
    weighted = np.repeat(colours, np.log2(counts).astype(int) + 1)
    blends = Image.fromarray(_channels(weighted)[None]).quantize(_UNCHANGED - len(exact), kmeans=3)
    return np.vstack([_channels(exact), np.array(blends.getpalette(), np.uint8).reshape(-1, 3)])[:_UNCHANGED]


class Gif:
    rate = 20  # pictures a second. GIF counts in hundredths.

    def __init__(self, file: BinaryIO, size: tuple[int, int], palette: Array) -> None:
        self._file = file
        self._palette = palette.astype(np.float32)
        # Pillow's own mapping to a palette is coarse, and turns white to grey.
        self._nearest = np.full(_RGB + 1, _UNCHANGED, np.uint8)
        self._colours = np.zeros(size[::-1], np.uint32)
        self._shown = np.full(size[::-1], _UNCHANGED, np.uint8)
        self._pending: tuple[Image.Image, tuple[int, int]] | None = None  # until its length is known
        self._length = 0
        screen = Image.new("P", size)
        screen.putpalette(palette.tobytes().ljust(3 * 256, b"\0"))
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])

    def end(self) -> None:
        self._write_pending()
        self._file.write(b";")

    def add(self, argb: Array, length: int) -> None:
        moved = argb != self._colours
        indices = self._shown.copy()
        indices[moved] = self._indices(argb[moved] & _RGB)
        if (changed := indices != self._shown).any():
            self._write_pending()
            rows, columns = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
            box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            patch = np.where(changed[box], indices[box], np.uint8(_UNCHANGED))
            self._pending = Image.fromarray(patch), (int(columns[0]), int(rows[0]))
        self._colours = argb
        self._shown = indices
        self._length += length

    def _indices(self, colours: Array) -> Array:
        new = np.unique(colours[self._nearest[colours] == _UNCHANGED])
        distances = (self._palette**2).sum(axis=1) - 2 * _channels(new).astype(np.float32) @ self._palette.T
        self._nearest[new] = distances.argmin(axis=1)
        return np.asarray(self._nearest[colours])

    def _write_pending(self) -> None:
        if self._pending:
            duration = self._length * 1000 // self.rate
            blocks = GifImagePlugin.getdata(
                *self._pending, duration=duration, transparency=_UNCHANGED, disposal=_LEAVE_IN_PLACE
            )
            self._file.writelines(blocks)
        self._length = 0

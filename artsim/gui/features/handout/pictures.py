"""The pictures of a web page: each panel of a screen apart, so that a phone can put one below the other."""

import io
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from artsim.files import lessons
from artsim.gui.features.export.offscreen import Offscreen
from artsim.gui.features.handout.screens import SCREEN, lecture_of
from artsim.gui.painting.images import argb_of, blank_image
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.slide import prepare_slide
from artsim.gui.painting.slide_pictures import fitted_picture
from artsim.gui.painting.theme import Theme
from artsim.gui.state.steps import run_on_thread
from artsim.gui.state.worker import Job

DENSITY = 1.5  # pixels for each of the screen's: sharp on a phone, where a panel has the whole width
ENLARGED = round(SCREEN[0] * DENSITY), round(SCREEN[1] * DENSITY)
_TEMPLATE_ROOM = QRectF(0, 0, 140, 48)
_TEMPLATE_DENSITY = 3
_DRAWING_ROOM = 900, 560
_DRAWING_DENSITY = 2
# In a lossless picture, quality and method trade size for time.
_EXACT: dict[str, Any] = {"lossless": True, "quality": 25, "method": 2}
_FOR_PHOTOGRAPHS: dict[str, Any] = {"quality": 80}


class Picture(NamedTuple):
    number: int  # of its file in the album
    width: int  # on the page, at its usual size
    height: int
    name: str


class Album:
    """Pictures as WebP files. One that comes again, as a panel does while it stands still, is kept once."""

    def __init__(self) -> None:
        self.files: list[bytes] = []
        self._numbers: dict[bytes, int] = {}

    def panels(self, offscreen: Offscreen) -> Job[list[Picture]]:
        screen = lecture_of(offscreen)
        parts = sorted(
            (part for part in screen.parts.values() if part.isVisible()), key=lambda part: part.x()
        )
        image = yield from offscreen.image(from_vectors=True)
        pictures = []
        for part in parts:
            place = QRect(part.mapTo(screen, part.rect().topLeft()) * DENSITY, part.size() * DENSITY)
            number = yield from self._add(image.copy(place.adjusted(1, 1, -1, -1)))
            pictures.append(Picture(number, part.width(), part.height(), part.accessibleName()))
        return pictures

    def template(self, offscreen: Offscreen, weights: tuple[float, ...]) -> Job[Picture]:
        """Of an option of a question."""
        scene = offscreen.session.scene()
        theme = offscreen.session.theme
        image = blank_image(*(_TEMPLATE_ROOM.size() * _TEMPLATE_DENSITY).toSize().toTuple())
        image.fill(theme.window)
        with QPainter(image) as painter:
            painter.scale(_TEMPLATE_DENSITY, _TEMPLATE_DENSITY)
            pen = Pen(painter, theme)
            picture = scene.cell_layout.fit(pen, _TEMPLATE_ROOM, 18, gaps=scene.cell_layout.is_row)
            picture.paint(pen, np.array(weights) / scene.template_top, theme.shades())
            place = painter.transform().mapRect(picture.bounds).toRect()
        number = yield from self._add(image.copy(place))
        return Picture(number, round(picture.bounds.width()), round(picture.bounds.height()), "Template")

    def drawing(self, picture: lessons.Picture, caption: str, theme: Theme) -> Job[Picture]:
        """A slide's own picture, as the window paints it: in its theme and with its font."""
        yield from run_on_thread(partial(prepare_slide, "", {"": picture}))
        strip = fitted_picture(picture, theme, *_DRAWING_ROOM)
        width, height = (max(1, round(side)) for side in (strip.width, strip.height))
        image = blank_image(width * _DRAWING_DENSITY, height * _DRAWING_DENSITY)
        image.fill(theme.window)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(_DRAWING_DENSITY, _DRAWING_DENSITY)
            strip.paint(painter)
        return Picture((yield from self._add(image, picture.kind != "jpeg")), width, height, caption)

    def _add(self, image: QImage, is_exact: bool = True) -> Job[int]:
        return (yield from run_on_thread(partial(self._number_of, image, is_exact)))

    def _number_of(self, image: QImage, is_exact: bool) -> int:
        pixels = argb_of(image)
        key = sha256(pixels.data).digest() + str(pixels.shape).encode()
        if key not in self._numbers:
            self._numbers[key] = len(self.files)
            channels = np.dstack([(pixels >> shift).astype(np.uint8) for shift in (16, 8, 0)])
            options = _EXACT if is_exact else _FOR_PHOTOGRAPHS
            Image.fromarray(channels).save(file := io.BytesIO(), "WEBP", **options)
            self.files.append(file.getvalue())
        return self._numbers[key]

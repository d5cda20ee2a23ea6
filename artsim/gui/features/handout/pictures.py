"""The pictures of a web page: each panel of a screen apart, so that a phone can put one below the other."""

import io
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from PIL import Image
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from artsim.gui.features.export.offscreen import Offscreen
from artsim.gui.features.handout.screens import SCREEN
from artsim.gui.features.lecture.screen import LectureScreen
from artsim.gui.painting.images import argb_of, blank_image
from artsim.gui.painting.pen import Pen
from artsim.gui.state.steps import run_on_thread
from artsim.gui.state.worker import Job

DENSITY = 1.5  # pixels for each of the screen's: sharp on a phone, where a panel has the whole width
ENLARGED = round(SCREEN[0] * DENSITY), round(SCREEN[1] * DENSITY)
_TEMPLATE_ROOM = QRectF(0, 0, 140, 48)
_TEMPLATE_DENSITY = 3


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
        screen = offscreen.widget
        assert isinstance(screen, LectureScreen)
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

    def _add(self, image: QImage) -> Job[int]:
        return (yield from run_on_thread(partial(self._number_of, image)))

    def _number_of(self, image: QImage) -> int:
        pixels = argb_of(image)
        key = sha256(pixels).digest() + str(pixels.shape).encode()
        if key not in self._numbers:
            self._numbers[key] = len(self.files)
            channels = np.dstack([(pixels >> shift).astype(np.uint8) for shift in (16, 8, 0)])
            Image.fromarray(channels).save(file := io.BytesIO(), "WEBP", lossless=True, quality=25, method=2)
            self.files.append(file.getvalue())
        return self._numbers[key]

"""A vector as a picture: a grid of pixels for patterns, a row of bars for points."""

import math
from abc import ABC, abstractmethod
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from artsim.core.arrays import Array
from artsim.core.model import AnyModel
from artsim.core.numbers import subscript
from artsim.gui.drawing.pen import Pen, inset
from artsim.gui.drawing.theme import Ramp
from artsim.sim.dataset import Dataset

LONGEST_ROW = 12  # patterns of up to so many bits stay one row, with digits
_SMALLEST_MARKED_CELL = 8
_MOST_VECTOR_BARS = 1000


class Look(NamedTuple):
    """How a data set's vectors are laid out."""

    features: int
    shape: tuple[int, int] | None  # None for bars
    halves: int = 1  # 2 with complement coding

    @classmethod
    def of(cls, data: Dataset) -> Self:
        return cls(data.features, (data.grid or _folded(data.features)) if data.is_patterns else None)

    def coded_by(self, model: AnyModel) -> Self:
        """As F1 and the weights hold it. A coding that is not one entry a feature is drawn as bars."""
        halves = 1 + model.complement_coded
        features = model.components // halves
        return self._replace(
            features=features, shape=self.shape if features == self.features else None, halves=halves
        )

    @property
    def components(self) -> int:
        return self.features * self.halves

    @property
    def is_row(self) -> bool:
        return self.shape is None or self.shape[0] == 1

    @property
    def is_wide(self) -> bool:
        """A row, or a grid so flat that it too is best set one above another."""
        return self.shape is None or self.is_row or self.shape[1] >= 5 * self.shape[0]

    def component_name(self, i: int) -> str:
        name = f"a{subscript(i % self.features + 1)}"
        return name if i < self.features else f"1−{name}"

    def fit(
        self, pen: Pen, area: QRectF, largest_cell: float = 40, align: float = 0.5, gaps: bool = True
    ) -> "Picture":
        if self.shape is None:
            return Bars(self, area, largest_cell)
        return Grid(self, self.shape, pen, area, largest_cell, align, gaps)


def _folded(features: int) -> tuple[int, int]:
    """Rows of bits without a stated grid are folded into a shape that is near to a square."""
    if features <= LONGEST_ROW:
        return 1, features
    root = math.isqrt(features)
    width = next((w for w in range(root, (2 * root) // 3, -1) if features % w == 0), root + 1)
    return -(-features // width), width


def image_of(argb: Array) -> QImage:
    height, width = argb.shape
    return QImage(
        np.ascontiguousarray(argb).data, width, height, QImage.Format.Format_ARGB32_Premultiplied
    ).copy()


def argb_of(image: QImage) -> Array:
    if image.format() != QImage.Format.Format_RGB32:
        image = image.convertToFormat(QImage.Format.Format_ARGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


@lru_cache(maxsize=64)
def _stencil(rows: int, columns: int, cell: int) -> QImage:
    """Rounded squares with gaps between them, in device pixels."""
    gap, radius = max(1, round(cell / 14)), cell / 9
    image = QImage(columns * cell, rows * cell, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        if rows * columns > 1:
            painter.fillRect(image.rect(), _stencil(1, 1, cell))
        else:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawRoundedRect(QRectF(0, 0, cell - gap, cell - gap), radius, radius)
    return image


class Picture(ABC):
    bounds: QRectF
    cell_size: float

    @abstractmethod
    def cell(self, i: int) -> QRectF: ...

    @abstractmethod
    def at(self, point: QPointF) -> int | None: ...

    @abstractmethod
    def paint(self, pen: Pen, levels: Array, ramp: Ramp | None = None) -> None: ...

    @abstractmethod
    def mark_unmatched(self, pen: Pen, levels: Array, unmatched: Array) -> None: ...

    @abstractmethod
    def _colour_in(self, pen: Pen, chosen: Array, colour: QColor) -> None: ...

    def outline(self, pen: Pen, chosen: Array, colour: QColor) -> None:
        if self.cell_size * min(pen.density, 1.7) < 6:
            self._colour_in(pen, chosen, colour)
            return
        for i in np.flatnonzero(chosen).tolist():
            pen.box(self.cell(i), None, colour, self.cell_size / 9, width=2 if self.cell_size > 12 else 1.5)


class Grid(Picture):
    def __init__(
        self,
        look: Look,
        shape: tuple[int, int],
        pen: Pen,
        area: QRectF,
        largest_cell: float,
        align: float,
        gaps: bool,
    ) -> None:
        self._look, (self._rows, self._columns) = look, shape
        rows, columns = shape
        gap = max(1, max(shape) // 12) if look.halves == 2 else 0
        beside = (rows, columns * look.halves + gap)
        beneath = (rows * look.halves + gap, columns)
        sizes = [min(area.height() / h, area.width() / w) for h, w in (beside, beneath)]
        self._span = beside if sizes[0] >= sizes[1] else beneath
        self._second = (self._span[0] - rows, self._span[1] - columns)  # where the complement half begins
        pixels = max(min(max(sizes), largest_cell) * pen.density, 0.01)
        self._pixels = int(pixels) if pixels >= 3 else pixels
        self.cell_size = self._pixels / pen.density
        self._gap = (
            max(1, round(self._pixels / 14)) / pen.density
            if gaps and self._pixels >= max(3, 6 * min(pen.density, 1.5) - 1)
            else 0
        )
        height, width = (cells * self.cell_size for cells in self._span)
        left, top = (
            area.left() + (area.width() - width) * align,
            area.top() + (area.height() - height) * align,
        )
        self.bounds = QRectF(pen.snap(left), pen.snap(top), width, height)

    def cell(self, i: int) -> QRectF:
        half, i = divmod(i, self._look.features)
        row, column = i // self._columns + half * self._second[0], i % self._columns + half * self._second[1]
        side = self.cell_size - self._gap
        return QRectF(
            self.bounds.left() + column * self.cell_size, self.bounds.top() + row * self.cell_size, side, side
        )

    def at(self, point: QPointF) -> int | None:
        place = (point - self.bounds.topLeft()) / self.cell_size
        for half in range(self._look.halves):
            row, column = (
                math.floor(place.y()) - half * self._second[0],
                math.floor(place.x()) - half * self._second[1],
            )
            if (
                row >= 0
                and 0 <= column < self._columns
                and row * self._columns + column < self._look.features
            ):
                return half * self._look.features + row * self._columns + column
        return None

    def paint(self, pen: Pen, levels: Array, ramp: Ramp | None = None) -> None:
        self._fill(pen, (ramp or pen.theme.shades()).argb(levels))
        if self._look.halves == 2:
            between = self.bounds.center() - QPointF(self._gap, self._gap) / 2
            rule = QRectF(between.x() - 0.5, self.bounds.top(), 1, self.bounds.height())
            if self._second[0]:
                rule = QRectF(self.bounds.left(), between.y() - 0.5, self.bounds.width(), 1)
            pen.box(rule, pen.theme.idle_wire)

    def mark_unmatched(self, pen: Pen, levels: Array, unmatched: Array) -> None:
        if self.cell_size * min(pen.density, 1.7) < _SMALLEST_MARKED_CELL:
            self._colour_in(pen, unmatched > 1e-9, pen.theme.reset)
            return
        for i in np.flatnonzero(unmatched > 1e-9).tolist():
            mark_cell(pen, self.cell(i), filled=levels[i] < 0.5)

    def _colour_in(self, pen: Pen, chosen: Array, colour: QColor) -> None:
        self._fill(pen, chosen * np.uint32(colour.rgba()))

    def _fill(self, pen: Pen, argb: Array) -> None:
        if pen.is_vector and self._gap:
            for i in np.flatnonzero(argb).tolist():
                pen.box(self.cell(i), QColor.fromRgba(int(argb[i])), radius=self.cell_size / 9)
            return
        cells = np.zeros((self._look.halves, self._rows * self._columns), np.uint32)
        cells[:, : self._look.features] = argb.reshape(self._look.halves, -1)
        canvas = np.zeros(self._span, np.uint32)
        canvas[: self._rows, : self._columns] = cells[0].reshape(self._rows, -1)
        canvas[-self._rows :, -self._columns :] = cells[-1].reshape(self._rows, -1)
        # Qt's own enlarging can be a pixel out, which shows as a hairline in the next cell.
        enlarged = int(self._pixels) if self._gap else 1
        image = image_of(canvas.repeat(enlarged, axis=1).repeat(enlarged, axis=0))
        if self._gap:
            with QPainter(image) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
                painter.drawImage(0, 0, _stencil(*self._span, int(self._pixels)))
        elif self._pixels < 1 and not pen.is_vector:  # picking pixels would drop thin strokes
            height, width = (max(1, round(n * self._pixels)) for n in self._span)
            image = image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
        pen.painter.drawImage(self.bounds, image)


def mark_cell(pen: Pen, rect: QRectF, filled: bool = True) -> None:
    """The sign of an unmatched pixel."""
    side = min(rect.width(), rect.height())
    pen.box(rect, pen.theme.reset_tint if filled else None, pen.theme.reset, side / 9)
    pen.cross(rect.center().x(), rect.center().y(), side * 0.42, pen.theme.reset, max(1.2, side / 11))


class Bars(Picture):
    def __init__(self, look: Look, area: QRectF, largest_cell: float) -> None:
        self._look = look
        self._gap = min(6, area.width() / 30) * (look.halves - 1)
        self.cell_size = min(largest_cell, (area.width() - self._gap) / look.components)
        self.bounds = inset(area, (area.width() - self._gap - self.cell_size * look.components) / 2, 0)

    def cell(self, i: int) -> QRectF:
        left = self.bounds.left() + i * self.cell_size + self._gap * (i >= self._look.features)
        gap = 3 if self.cell_size >= 14 else 1 if self.cell_size >= 3 else 0
        width = self.cell_size - gap
        return QRectF(left, self.bounds.top(), width, self.bounds.height())

    def at(self, point: QPointF) -> int | None:
        x = point.x() - self.bounds.left()
        i = int((x - self._gap * (x > self.bounds.width() / 2)) / self.cell_size)
        return min(i, self._look.components - 1) if self.bounds.contains(point) else None

    def paint(self, pen: Pen, levels: Array, ramp: Ramp | None = None) -> None:
        ramp = ramp or pen.theme.shades()
        floor = np.zeros(len(levels))
        self._fill(pen, floor, floor + 1, pen.theme.off)
        self._fill(pen, floor, levels, ramp.stops[-1])

    def mark_unmatched(self, pen: Pen, levels: Array, unmatched: Array) -> None:
        self._fill(pen, levels, levels + unmatched, pen.theme.reset, hatched=True)

    def _colour_in(self, pen: Pen, chosen: Array, colour: QColor) -> None:
        self._fill(pen, np.zeros(len(chosen)), chosen * 0.12, colour)

    def _fill(self, pen: Pen, low: Array, high: Array, colour: QColor, hatched: bool = False) -> None:
        low, high, height = low.clip(0, 1), high.clip(0, 1), self.bounds.height()
        is_thin = self._look.components > 24 and self.cell_size < 8
        if is_thin and not (pen.is_vector and len(low) <= _MOST_VECTOR_BARS):
            self._fill_as_image(pen, low, high, colour)
            return
        for i, (bottom, top) in enumerate(zip(low.tolist(), high.tolist(), strict=True)):
            if top - bottom <= 1e-9:
                continue
            bar = self.cell(i).adjusted(0, (1 - top) * height, 0, -bottom * height)
            if is_thin:
                pen.painter.fillRect(bar, colour)
                continue
            bar.setTop(min(bar.top(), bar.bottom() - 1))
            if hatched and bar.height() > 5:
                pen.box(bar, pen.theme.reset_tint)
                pen.hatch(bar, colour)
            fill, line = (None, colour) if hatched else (colour, None)
            pen.box(bar, fill, line, min(2, bar.width() / 8))

    def _fill_as_image(self, pen: Pen, low: Array, high: Array, colour: QColor) -> None:
        rows, columns = (
            max(1, round(side * pen.density)) for side in (self.bounds.height(), self.bounds.width())
        )
        picked = np.linspace(0, len(low), columns, endpoint=False).astype(int)
        level = (np.arange(rows)[::-1, None] + 0.5) / rows
        inside = (low[picked] < level) & (level < high[picked])
        pen.painter.drawImage(self.bounds, image_of(inside * np.uint32(colour.rgba())))

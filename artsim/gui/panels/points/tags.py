"""What is written on the plane: category numbers, the current point and the verdicts."""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.core.arrays import Floats
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset, square
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded
from artsim.gui.panels.points.plane import Plane
from artsim.gui.panels.points.regions import last_reset, placed, region_of
from artsim.gui.panels.points.shapes import Shape, bounds
from artsim.narration.naming import input_label
from artsim.sim.steps import Phase

_BADGE, _SMALL_BADGE = 19, 16
_AREA_A_BADGE = 2800
_CORNERS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1)])
_MOST_BADGES = 40


def _take_free_place(places: Iterable[QRectF], taken: list[QRectF], view: QRectF) -> QRectF:
    """Choose the first place that overlaps the fewest taken ones, once in view, and add it to `taken`."""
    inner = inset(view, 1)
    tried = []
    for place in places:
        if not inner.contains(place):
            place.moveLeft(clamp(place.left(), inner.left(), inner.right() - place.width()))
            place.moveTop(clamp(place.top(), inner.top(), inner.bottom() - place.height()))
        tried.append((sum(map(place.intersects, taken)), place))
        if not tried[-1][0]:
            break
    taken.append(min(tried, key=itemgetter(0))[1])
    return taken[-1]


def _place_badges(
    polygons: list[Floats], taken: list[QRectF], view: QRectF, size: int, most: int
) -> list[QRectF | None]:
    """For at most `most` of the polygons in view, the largest first.

    A badge goes beside the vertex that lies farthest towards some corner, which for a box is that corner.
    It keeps out of the other polygons' bounds if it can.
    """
    places: list[QRectF | None] = [None] * len(polygons)
    if not polygons or not most:
        return places
    longest = max(map(len, polygons))
    vertices = np.array(
        [each if len(each) == longest else np.resize(each, (longest, 2)) for each in polygons]
    )
    low, high = vertices.min(axis=1), vertices.max(axis=1)
    first, last = np.array(inset(view, -1).getCoords()).reshape(2, 2)
    chosen = np.flatnonzero(((high > first) & (low < last)).all(axis=1))
    if len(polygons) > most:
        chosen = chosen[np.argsort((low - high)[chosen].sum(axis=1), kind="stable")[:most]]
    distances = size * np.where((high - low)[chosen, 0] > 6, 0.36, 0.52)
    farthest = (vertices[chosen] @ _CORNERS.T).argmax(axis=1)
    centres = vertices[chosen[:, None], farthest] + _CORNERS * distances[:, None, None]
    x, y = centres[..., :1], centres[..., 1:]
    is_covered = ((x > low[:, 0]) & (x < high[:, 0]) & (y > low[:, 1]) & (y < high[:, 1])).any(axis=2)
    centres = np.take_along_axis(centres, np.argsort(is_covered, kind="stable")[..., None], axis=1)
    for k, corners in zip(chosen.tolist(), centres.tolist(), strict=True):
        places[k] = _take_free_place((square(x, y, size) for x, y in corners), taken, view)
    return places


@lru_cache(maxsize=4)
def _cached_places(
    polygons: tuple[bytes, ...], view: tuple[float, float, float, float], size: int, most: int
) -> list[QRectF | None]:
    return _place_badges(
        [np.frombuffer(each).reshape(-1, 2) for each in polygons], [], QRectF(*view), size, most
    )


class Tags:
    def __init__(self, pen: Pen, scene: Scene, plane: Plane) -> None:
        self._pen = pen
        self._scene = scene
        self._plane = plane
        self._taken: list[QRectF] = []

    def paint(self, shapes: list[Shape]) -> None:
        frame = self._scene.frame
        self._paint_badges(shapes)
        self._paint_point()
        if frame.joined is not None:
            self._write_verdict(frame.joined, "✓ joins through category {}", True)
        elif frame.passed:
            self._write_verdict(frame.active, "✓ category {} accepts", True)
        self._write_verdict(last_reset(frame), "× category {} reset", False)

    def _paint_badges(self, shapes: list[Shape]) -> None:
        """Where there is no room for all, the largest get theirs. Many boxes of one cluster need none."""
        frame = self._scene.frame
        rect = self._plane.rect
        room = int(min(_MOST_BADGES, rect.width() * rect.height() / _AREA_A_BADGE))
        are_few = len(shapes) <= room // 2
        size = _BADGE if are_few else _SMALL_BADGE
        most = 0 if frame.model.joins and not are_few else room
        lit = frame.active, frame.joined, self._scene.focus.category
        polygons = tuple(shape.polygon.tobytes() for shape in shapes)
        for shape, place in zip(shapes, _cached_places(polygons, rect.getRect(), size, most), strict=True):
            if not place and shape.category in lit:
                (place,) = _place_badges([shape.polygon], self._taken.copy(), rect, size, 1)
            if place:
                self._taken.append(place)
                badge = self._pen.badge(place.center().x(), place.center().y(), shape.category, size=size)
                self._scene.explain(badge, "", shape.category)

    def _write_verdict(self, j: int | None, words: str, passed: bool) -> None:
        polygon = placed(self._plane, region_of(self._scene.frame, j, self._plane.axes))
        if j is not None and polygon is not None:
            self._write(words.format(j + 1), self._pen.theme.verdict(passed), bounds(polygon))

    def _paint_point(self) -> None:
        pen = self._pen
        frame = self._scene.frame
        theme = pen.theme
        if not (shown := frame.presentation):
            return
        x, y = self._plane.from_data(frame.experiment, shown.values, shown.label).tolist()
        closing = self._scene.during(Phase.PRESENT)
        self._taken.append(square(x, y, 20))
        with pen.layer(closing):
            pen.circle(x, y, 8 + 30 * (1 - closing), faded(theme.window, 0.85 * closing), theme.ink, 2)
            if frame.phase is Phase.NO_FIT:
                pen.text(x, y, "?", 12, bold=True, anchor=CENTRE)
            else:
                pen.circle(
                    x, y, 3, pen.category(frame.active or 0) if frame.phase is Phase.LEARN else theme.ink
                )
            self._write(input_label(frame, shown), theme.ink, square(x, y, 20))

    def _write(self, text: str, colour: QColor, around: QRectF) -> None:
        if not around.intersects(self._plane.rect):
            return
        width = text_width(text, 12, True) + 8
        x, y = around.center().x(), around.center().y()
        corners = (
            (x - width / 2, around.top() - 17),
            (x - width / 2, around.bottom() + 1),
            (around.right() + 1, y - 8),
            (around.left() - width - 1, y - 8),
        )
        place = _take_free_place(
            [QRectF(left, top, width, 16) for left, top in corners], self._taken, self._plane.rect
        )
        self._pen.box(place, faded(self._pen.theme.window, 0.8), radius=4)
        self._pen.text(place.center().x(), place.center().y(), text, 12, colour, True, CENTRE)

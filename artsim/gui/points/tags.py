"""What is written on the plane: category numbers, the current point and the verdicts."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.gui.drawing.pen import CENTRE, Pen, clamp, inset, square, text_width
from artsim.gui.drawing.scene import Scene
from artsim.gui.drawing.theme import faded
from artsim.gui.points.plane import Plane
from artsim.gui.points.shapes import Shape, bounds, last_reset, region_on
from artsim.sim.naming import input_label
from artsim.sim.steps import Phase

_BADGE, _AREA_A_BADGE = 19, 5000


class Tags:
    """Each tag takes the place, among a few, where it covers the fewest earlier ones."""

    def __init__(self, pen: Pen, scene: Scene, plane: Plane) -> None:
        self._pen, self._scene, self._plane = pen, scene, plane
        self._taken: list[QRectF] = []

    def paint(self, shapes: list[Shape]) -> None:
        frame, rect = self._scene.frame, self._plane.rect
        self._paint_point()
        lit = frame.active, self._scene.focus.category
        has_room = len(shapes) <= rect.width() * rect.height() / _AREA_A_BADGE
        for shape in sorted(shapes, key=lambda shape: shape.category not in lit):
            if has_room or shape.category in lit:
                self._paint_badge(shape)
        for j, passed in ((frame.active if frame.passed else None, True), (last_reset(frame), False)):
            if j is not None and (polygon := region_on(self._plane, frame, j)) is not None:
                text = f"✓ category {j + 1} accepts" if passed else f"× category {j + 1} reset"
                self._write(text, self._pen.theme.verdict(passed), bounds(polygon))

    def _free(self, places: list[QRectF]) -> QRectF:
        rect = inset(self._plane.rect, 1)
        for place in places:
            place.moveLeft(clamp(place.left(), rect.left(), rect.right() - place.width()))
            place.moveTop(clamp(place.top(), rect.top(), rect.bottom() - place.height()))
        self._taken.append(min(places, key=lambda place: sum(map(place.intersects, self._taken))))
        return self._taken[-1]

    def _paint_badge(self, shape: Shape) -> None:
        if not inset(box := bounds(shape.polygon), -1).intersects(self._plane.rect):
            return
        # Beside the vertex that lies farthest towards each corner, which for a box is that corner.
        places = []
        for towards in ((1, -1), (-1, -1), (1, 1), (-1, 1)):
            x, y = shape.polygon[(shape.polygon @ towards).argmax()] + [
                k * (7 if box.width() > 6 else 10) for k in towards
            ]
            places.append(square(x, y, _BADGE))
        centre = self._free(places).center()
        self._scene.explain(
            self._pen.badge(centre.x(), centre.y(), shape.category, size=_BADGE), "", shape.category
        )

    def _paint_point(self) -> None:
        pen, frame, theme = self._pen, self._scene.frame, self._pen.theme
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
        width, (x, y) = text_width(text, 12, True) + 8, (around.center().x(), around.center().y())
        corners = (
            (x - width / 2, around.top() - 17),
            (x - width / 2, around.bottom() + 1),
            (around.right() + 1, y - 8),
            (around.left() - width - 1, y - 8),
        )
        place = self._free([QRectF(left, top, width, 16) for left, top in corners])
        self._pen.box(place, faded(self._pen.theme.window, 0.8), radius=4)
        self._pen.text(place.center().x(), place.center().y(), text, 12, colour, True, CENTRE)

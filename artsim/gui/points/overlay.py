"""What is drawn on the plane besides the points: categories, the acceptance region and the current point."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from artsim.core.arrays import Floats
from artsim.core.geometry import Axes, Region
from artsim.gui.drawing.pen import CENTRE, Pen, clamp, inset, square, text_width
from artsim.gui.drawing.scene import Scene
from artsim.gui.drawing.theme import faded
from artsim.gui.points.plane import Plane
from artsim.sim.frame import Frame
from artsim.sim.naming import input_label
from artsim.sim.steps import Phase

_MOST_OUTLINES, _MOST_BADGES = 150, 30


def region_of(frame: Frame, j: int | None, axes: Axes) -> Region | None:
    """Where a category would have accepted the presented point, with the weights that it was tested on."""
    shown = frame.presentation
    if not shown or j is None or j >= shown.before.count or not len(shown.search.T):
        return None
    at = int(np.argmax(np.append(shown.search.resets, j) == j))  # the attempt that tested it
    return frame.model.acceptance(shown.column(j), shown.a, axes, shown.search.vigilance_after(at))


def last_reset(frame: Frame) -> int | None:
    return (
        frame.active
        if frame.phase is Phase.RESET
        else int(frame.inhibited[-1])
        if len(frame.inhibited)
        else None
    )


def _outlines(scene: Scene, plane: Plane) -> list[tuple[int, Floats, bool]]:
    """Each category on show with its polygon on the canvas, a learning one on its way to its new shape."""
    frame, count = scene.frame, scene.frame.network.count
    few = {frame.active, scene.focus.category, *frame.inhibited[-2:].tolist()}
    nodes = (
        list(range(count))
        if count <= _MOST_OUTLINES
        else sorted(j for j in few if j is not None and j < count)
    )
    outlines = frame.model.outlines(frame.network.weights[:, nodes], plane.axes)
    if outlines is None:
        return []
    polygons, j = plane.from_unit(outlines.polygons), frame.learner
    if (
        frame.presentation
        and j is not None
        and (old := frame.model.outlines(frame.presentation.before.weights[:, j : j + 1], plane.axes))
    ):
        for start in plane.from_unit(old.polygons):
            polygons[nodes.index(j)] = start + (polygons[nodes.index(j)] - start) * scene.during(Phase.LEARN)
    return list(zip(nodes, polygons, outlines.unsettled.tolist(), strict=True))


def _bounds(polygon: Floats) -> QRectF:
    return QRectF(QPointF(*polygon.min(axis=0)), QPointF(*polygon.max(axis=0)))


def paint_below(pen: Pen, scene: Scene, plane: Plane) -> None:
    frame, theme = scene.frame, pen.theme
    outlines = _outlines(scene, plane)
    if frame.expects and (region := region_of(frame, frame.active, plane.axes)) and len(region.polygon):
        polygon, colour = plane.from_unit(region.polygon), theme.verdict(frame.passed)
        box = next((_bounds(shape) for j, shape, _ in outlines if j == frame.active), _bounds(polygon))
        start = np.clip(polygon, box.topLeft().toTuple(), box.bottomRight().toTuple())
        polygon = start + (polygon - start) * scene.during(Phase.EXPECT)
        pen.polygon(polygon.tolist(), faded(colour, 0.09), colour, 1.6, dash=frame.passed is False)
    if (j := last_reset(frame)) != frame.active and (region := region_of(frame, j, plane.axes)):
        pen.polygon(plane.from_unit(region.polygon).tolist(), None, theme.reset, 1.3, dash=True)

    for j, polygon, unsettled in outlines:
        is_lit = j in (frame.active, scene.focus.category)
        fill = (
            faded(theme.category(j), 0.2 if j == scene.focus.category else 0.09)
            if len(outlines) <= _MOST_BADGES or is_lit
            else None
        )
        pen.polygon(polygon.tolist(), fill, theme.category(j), 2 if is_lit else 1, dash=unsettled)
        scene.explain(inset(_bounds(polygon), -3), "", j)
    scene.spots.sort(key=lambda spot: -spot.rect.width() * spot.rect.height())  # small shapes lie on top

    shown = frame.presentation
    if shown and frame.phase is Phase.RESONATE and frame.active is not None and not shown.is_probe:
        grown = frame.model.outlines(shown.after.weights[:, frame.active : frame.active + 1], plane.axes)
        for polygon in plane.from_unit(grown.polygons) if grown else ():
            pen.polygon(polygon.tolist(), None, theme.ink, 1, dash=True)


def paint_above(pen: Pen, scene: Scene, plane: Plane) -> None:
    frame, theme, outlines = scene.frame, pen.theme, _outlines(scene, plane)
    inside, taken = inset(plane.rect, 11), []
    if frame.presentation:
        x, y = plane.from_data(frame.presentation.values).tolist()
        taken.append(square(x, y, 22))
    for j, polygon, _ in sorted(
        outlines, key=lambda outline: outline[0] not in (frame.active, scene.focus.category)
    ):
        box = inset(_bounds(polygon), -7)
        if (len(outlines) <= _MOST_BADGES or j in (frame.active, scene.focus.category)) and box.intersects(
            plane.rect
        ):
            corners = (box.topRight(), box.topLeft(), box.bottomRight(), box.bottomLeft())
            places = [
                square(
                    clamp(c.x(), inside.left(), inside.right()),
                    clamp(c.y(), inside.top(), inside.bottom()),
                    19,
                )
                for c in corners
            ]
            centre = _free(places, taken).center()
            scene.explain(pen.badge(centre.x(), centre.y(), j, size=19), "", j)

    if not (shown := frame.presentation):
        return
    x, y = plane.from_data(shown.values).tolist()
    closing = scene.during(Phase.PRESENT)
    with pen.layer(closing):
        pen.circle(x, y, 8 + 30 * (1 - closing), faded(theme.window, 0.85 * closing), theme.ink, 2)
        if frame.phase is Phase.NO_FIT:
            pen.text(x, y, "?", 12, bold=True, anchor=CENTRE)
        else:
            pen.circle(
                x,
                y,
                3,
                theme.category(frame.active)
                if frame.phase is Phase.LEARN and frame.active is not None
                else theme.ink,
            )
        if plane.rect.contains(x, y):
            _paint_tag(pen, plane, input_label(frame, shown), theme.ink, square(x, y, 20), taken)
    for tested, passed in ((frame.active if frame.passed else None, True), (last_reset(frame), False)):
        if tested is not None and (region := region_of(frame, tested, plane.axes)) and len(region.polygon):
            around = _bounds(plane.from_unit(region.polygon))
            text = f"✓ category {tested + 1} accepts" if passed else f"× category {tested + 1} reset"
            if around.intersects(plane.rect):
                _paint_tag(pen, plane, text, theme.verdict(passed), around, taken)


def _free(places: list[QRectF], taken: list[QRectF]) -> QRectF:
    place = min(places, key=lambda place: sum(place.intersects(other) for other in taken))
    taken.append(place)
    return place


def _paint_tag(
    pen: Pen, plane: Plane, text: str, colour: QColor, around: QRectF, taken: list[QRectF]
) -> None:
    """Words beside a shape, on the side where they cover least."""
    width, rect, centre = text_width(text, 12, True) + 8, plane.rect, around.center()
    sides = (
        (centre.x(), around.top() - 10),
        (centre.x(), around.bottom() + 10),
        (around.right() + width / 2, centre.y()),
        (around.left() - width / 2, centre.y()),
    )
    places = [
        QRectF(
            clamp(x - width / 2, rect.left(), rect.right() - width),
            clamp(y - 8, rect.top(), rect.bottom() - 16),
            width,
            16,
        )
        for x, y in sides
    ]
    place = _free(places, taken)
    pen.box(place, faded(pen.theme.window, 0.8), radius=4)
    pen.text(place.center().x(), place.center().y(), text, 12, colour, True, CENTRE)

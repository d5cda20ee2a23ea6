"""Lines and marks in a plane: shapes, arrows, bells and traces over time."""

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Floats
from artsim.core.diagram.figures import Line, Mark, Plot, Tone
from artsim.gui.painting.lettering import CENTRE, first_fitting, text_width
from artsim.gui.painting.pen import Point
from artsim.gui.painting.rects import clamp, inset, square
from artsim.gui.painting.theme import faded
from artsim.gui.panels.neurons.curves import paint_curve
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices

_BADGE = 20
_FOOT = 16
_FAR = 10_000  # Qt is slow to clip a line that goes further
_ROOM_FOR_BADGES = 120  # on a smaller plane they would hide the shapes


class _Axes:
    """The part of a rectangle that a plot's lines take, and where its coordinates lie there."""

    def __init__(self, rect: QRectF, plot: Plot) -> None:
        above = (_BADGE + 4 + 14 * any(mark.words for mark in plot.marks)) * plot.has_badges_on_top
        frame = rect.adjusted(0, above, 0, -_FOOT * bool(plot.foot))
        spans = np.diff([plot.across, plot.up]).ravel()
        if plot.is_square:
            width, height = spans * min(frame.width() / spans[0], frame.height() / spans[1])
            frame = inset(frame, (frame.width() - width) / 2, (frame.height() - height) / 2)
        self.frame = frame
        self._scale = np.array([frame.width(), -frame.height()]) / spans
        self._origin = (frame.left(), frame.bottom()) - self._scale * (plot.across[0], plot.up[0])

    def placed(self, points: Floats) -> Floats:
        return np.asarray((self._origin + points * self._scale).clip(-_FAR, _FAR))

    def inside(self, x: float, y: float = 0) -> Point:
        """A point's place, or the nearest within the frame."""
        frame = self.frame
        x, y = self.placed(np.array([x, y])).tolist()
        return clamp(x, frame.left(), frame.right()), clamp(y, frame.top(), frame.bottom())


def paint_plot(d: Drawing, rect: QRectF, plot: Plot) -> None:
    axes = _Axes(rect, plot)
    frame = axes.frame
    if plot.is_framed:
        d.pen.box(frame, d.theme.window, d.theme.hairline, 3)
    lines = [(line, axes.placed(_until(line, plot.cursor))) for line in plot.lines if len(line.points)]
    with d.pen.layer(clip=inset(frame, 0 if plot.is_framed else -2)):
        for line, points in sorted(lines, key=lambda each: each[0].tone is Tone.LIVE):
            _paint_line(d, line, points)
    if plot.cursor is not None:
        d.pen.box(QRectF(axes.inside(plot.cursor)[0], frame.top(), 1.5, frame.height()), d.theme.ink)
    _name_lines(d, rect if plot.is_square else frame, lines, plot)

    marks = [(*axes.inside(mark.x, mark.y), mark) for mark in plot.marks]
    badges = [each for each in marks if each[2].category is not None]
    if plot.has_badges_on_top:
        _paint_badges_on_top(d, rect, badges)
    elif frame.width() >= _ROOM_FOR_BADGES:
        _paint_badges_in_place(d, frame, badges)
    for x, y, mark in marks:
        if mark.category is None:
            d.pen.circle(x, y, 6, d.theme.window, d.colour(mark.tone), 1.5)
            d.pen.circle(x, y, 3.2, d.colour(mark.tone))

    foot = first_fitting(rect.width(), *choices(plot.foot), size=SMALL)
    half = text_width(foot, SMALL) / 2
    x = frame.center().x() if plot.foot_at is None else axes.inside(plot.foot_at)[0]
    x = clamp(x, rect.left() + half, rect.right() - half)
    d.pen.text(x, rect.bottom() - 3, foot, SMALL, d.theme.muted, anchor=CENTRE)


def _until(line: Line, cursor: float | None) -> Floats:
    """A trace up to the cursor. A level runs on."""
    points = line.points
    if cursor is None or line.tone is Tone.SILENT:
        return points
    now = cursor, np.interp(cursor, points[:, 0], points[:, 1])
    return np.vstack([points[points[:, 0] < cursor], now])


def _paint_line(d: Drawing, line: Line, points: Floats) -> None:
    colour = d.colour(line.tone, line.category)
    is_live = line.tone is Tone.LIVE or (
        line.category is not None and line.category == d.scene.focus.category
    )
    is_dashed = line.tone is Tone.SILENT
    if line.is_arrow:
        paint_curve(d.pen, points, colour, 2.2, has_head=True)
    elif not line.is_filled:
        d.pen.stroke(points.tolist(), colour, 1 if is_dashed else 1.6, is_dashed)
    elif np.ptp(points, axis=0).max() < 4:
        x, y = points.mean(axis=0).tolist()
        d.pen.circle(x, y, 3, colour)
    else:
        fill = None if is_dashed else faded(colour, 0.3 if is_live else 0.1)
        d.pen.polygon(points.tolist(), fill, colour, 2 if is_live else 1.2, is_dashed)


def _name_lines(d: Drawing, room: QRectF, lines: list[tuple[Line, Floats]], plot: Plot) -> None:
    """Each name goes by its line's end. One that would lie on another is left out."""
    taken: list[QRectF] = []
    for line, points in sorted(lines, key=lambda each: (each[0].category is not None, each[1][-1, 1])):
        if not (text := first_fitting(room.width() / 3, *choices(line.words), size=SMALL, bold=True)):
            continue
        width = text_width(text, SMALL, True)
        x, y = points[-1].tolist()
        if line.is_arrow:
            x, y = (x - width / 2 - 2, y - 8) if line.category is None else (x + 4, y - 3)
        else:
            x, y = (x + 5, y) if plot.cursor is not None else (x - width, y - 8)
        if plot.cursor is not None and x + width > room.right():
            continue
        x = clamp(x, room.left(), room.right() - width - 1)
        y = clamp(y, room.top() + 6, room.bottom() - 6)
        label = QRectF(x, y - 5.5, width, 11)
        if not any(label.intersects(other) for other in taken):
            taken.append(label)
            if not line.is_arrow and plot.cursor is None:  # it lies over other lines
                d.pen.box(inset(label, -2, -1), faded(d.theme.panel, 0.85), radius=3)
            d.pen.text(x, y, text, SMALL, d.colour(Tone.LIVE, line.category if plot.cursor else None), True)


def _paint_badges_in_place(d: Drawing, frame: QRectF, marks: list[tuple[float, float, Mark]]) -> None:
    """One that would lie on another is left out, but never the active category's."""
    taken: list[QRectF] = []
    for x, y, mark in sorted(marks, key=lambda each: each[2].category != d.scene.frame.active):
        assert mark.category is not None
        y = max(y - 9, frame.top() + 9)
        if not any(other.intersects(square(x, y, 20)) for other in taken):
            taken.append(d.pen.badge(x, y, mark.category, size=16))


def _paint_badges_on_top(d: Drawing, room: QRectF, marks: list[tuple[float, float, Mark]]) -> None:
    """In a row above their places, pushed apart where they would touch."""
    marks = sorted(marks, key=lambda each: each[0])
    pitch = min(70 if any(mark.words for *_, mark in marks) else 30, room.width() / max(1, len(marks)))
    xs = [x for x, *_ in marks]
    for k in range(len(xs)):
        xs[k] = max(xs[k], xs[k - 1] + pitch if k else room.left() + pitch / 2)
    for k in reversed(range(len(xs))):
        xs[k] = min(xs[k], xs[k + 1] - pitch if k + 1 < len(xs) else room.right() - pitch / 2)
    for x, (foot, top, mark) in zip(xs, marks, strict=True):
        j = mark.category
        assert j is not None
        y = top - _BADGE / 2 - 4
        d.pen.stroke([(x, y), (foot, top)], d.theme.idle_wire, 1)
        badge = d.pen.badge(x, y, j, j < d.scene.frame.network.count, _BADGE)
        if mark.tone is not Tone.IDLE:
            d.pen.box(inset(badge, -3), None, d.colour(mark.tone), _BADGE / 2 + 3, 2)
        is_active = mark.tone is not Tone.IDLE
        d.write(x, y - 19, mark.words, pitch - 2, SMALL, d.text_colour(mark.tone), is_active, CENTRE)
        d.scene.explain(square(x, y, _BADGE + 6), f"Category {j + 1}", j)

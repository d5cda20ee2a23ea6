"""Under the canvas: what its marks mean, and the verdicts in words."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from artsim.core.choosing import NO_CLASS
from artsim.core.display import display_of
from artsim.gui.painting.lettering import first_fitting
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import square
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.points.markers import paint_marker
from artsim.gui.panels.points.shapes import last_reset, region_of
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel
from artsim.sim.run import UNSEEN

_KEY, _UPPER, _LOWER = 10, 30, 49  # the heights of its three lines


class Remark(NamedTuple):
    passed: bool | None
    lead: str
    rest: str


def _remarks(scene: Scene) -> Iterator[Remark]:
    frame = scene.frame
    active = frame.active
    is_in_play = active is not None and frame.expects and frame.passed is not False
    if is_in_play and (region := region_of(frame, active, scene.axes)):
        yield Remark(frame.passed, f"Category {(active or 0) + 1} accepts", region.accepts)
    if (j := last_reset(frame)) is not None and (region := region_of(frame, j, scene.axes)):
        is_wrong = frame.presentation and j in frame.presentation.search.wrong
        yield Remark(
            False, f"Category {j + 1} was reset:", "it has the wrong class" if is_wrong else region.refusal
        )


class Legend(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Legend", height=58)
        self.hint = ""

    def paint(self, pen: Pen, scene: Scene) -> None:
        remarks = list(_remarks(scene))
        marks = self.session.marks
        model = scene.frame.model
        outlines = display_of(model).outlines(scene.frame.network.weights[:, :0], scene.axes)
        key = bool(model.teacher), outlines.noun if outlines else ""
        pen.cached_image(
            QRectF(0, 0, self.area.width(), 2 * _KEY), ("legend", key), partial(self._paint_key, *key)
        )
        for y, remark in zip((_UPPER, _LOWER), remarks, strict=False):
            self._paint_remark(pen, y, remark)
        if not remarks:
            self._write(pen, 1, _UPPER, f"{self.hint}.")
        if marks and len(remarks) < 2:
            pen.circle(8, _LOWER, 6, None, pen.theme.ink, 1.2)
            self._write(pen, 20, _LOWER, marks.meaning)
        elif not remarks:
            self._write(pen, 1, _LOWER, "Wheel zooms, right-drag pans, double-click fits.")

    def _write(self, pen: Pen, x: float, y: float, text: str) -> float:
        return pen.text(x, y, text, colour=pen.theme.muted, room=self.area.right() - x)

    def _paint_key(self, is_supervised: bool, shape: str, pen: Pen) -> None:
        ink = pen.theme.ink
        pen.circle(8, _KEY, 6, None, ink, 1.6)
        pen.circle(8, _KEY, 2.2, ink)
        x = self._write(pen, 20, _KEY, "current point") + 18
        label, meaning = (NO_CLASS, "no class") if is_supervised else (UNSEEN, "not presented yet")
        paint_marker(pen, x, _KEY, label, 3.6)
        x = self._write(pen, x + 9, _KEY, meaning) + 20
        if shape:
            pen.box(square(x, _KEY, 12), None, ink, dash=True)
            words = first_fitting(self.area.right() - x - 12, f"{shape} after learning", "learned")
            self._write(pen, x + 12, _KEY, words)

    def _paint_remark(self, pen: Pen, y: float, remark: Remark) -> None:
        passed = remark.passed
        colour = pen.theme.verdict(remark.passed)
        pen.box(QRectF(1, y - 7, 14, 14), pen.theme.tint(passed), colour, 5, dash=passed is False)
        if passed is not None:
            pen.sign(8, y, 5.5, passed)
        self._write(pen, pen.text(20, y, remark.lead, 12, colour, bold=True) + 4, y, remark.rest)

"""Back-propagation and ART side by side. The curves are drawn in as far as the session's position."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QShowEvent

from artsim.core.progress import Progress
from artsim.demos.forgetting import CENTRES as CLASS_CENTRES
from artsim.demos.forgetting import (
    CLASSES,
    HIDDEN_UNITS,
    POINTS_PER_TASK,
    Answers,
    LearnerComparison,
    compare_learners,
    two_tasks,
)
from artsim.gui.features.demos.demo import Demo, paint_titled_chart
from artsim.gui.painting.images import image_of
from artsim.gui.painting.lettering import CENTRE, RIGHT
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.theme import faded
from artsim.gui.panels.points.markers import category_style, paint_marker
from artsim.gui.state.session import Session
from artsim.gui.state.settings import get_setting
from artsim.gui.widgets.chart import Axis
from artsim.gui.widgets.panel import is_offscreen

_MILLISECONDS = 8000  # for both tasks
_GAP = 18


class Forgetting(Demo[LearnerComparison]):
    name = "Back-propagation and ART learn two tasks"
    _comparison: ClassVar[LearnerComparison | None] = None

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.share = 0.0  # of the stream of points, as far as it is drawn
        self.motion = QVariantAnimation(self)
        self.motion.valueChanged.connect(self._draw_to)
        session.moved.connect(self._follow)

    @classmethod
    def prepare(cls, progress: Progress) -> LearnerComparison:
        cls._comparison = cls._comparison or compare_learners(two_tasks(), progress)
        return cls._comparison

    def subject(self) -> object:
        return "constant"  # the result does not depend on the session

    def job(self, rho: float) -> Callable[[Progress], LearnerComparison]:
        return self.prepare

    def receive(self, found: LearnerComparison) -> None:
        super().receive(found)
        self._follow()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        """Follow the session's position: animate forwards, and jump backwards."""
        frame = self.session.frame
        if not (self.found and self.isVisible() and len(frame.run)):
            return
        goal = max(0, frame.done) / len(frame.run)
        self.motion.stop()
        if goal <= self.share or get_setting("reduced_motion", bool) or is_offscreen(self):
            self._draw_to(goal)
            return
        self.motion.blockSignals(True)
        self.motion.setKeyValues([(0, self.share), (1, goal)])
        self.motion.setDuration(round(_MILLISECONDS * (goal - self.share)))
        self.motion.blockSignals(False)
        self.motion.start()

    def _draw_to(self, share: float) -> None:
        self.share = share
        self.changed()

    def _samples_shown(self, found: LearnerComparison) -> int:
        return round(self.share * len(found.seen))

    def describe(self, found: LearnerComparison) -> str:
        if not (shown := self._samples_shown(found)):
            return "Nothing has been learned yet."
        backprop = found.backprop[shown - 1]
        art = found.art[shown - 1]
        return f"Accuracy on task A is {backprop.on_a:.0%} for back-propagation and {art.on_a:.0%} for ART."

    def paint_result(self, pen: Pen, area: QRectF, found: LearnerComparison) -> None:
        shown = self._samples_shown(found)
        side = min(area.height() - 66, area.width() * 0.295)
        area.setTop(area.top() + (area.height() - 66 - side) / 2)
        left, right = (QRectF(area.left() + k * (side + _GAP), area.top() + 24, side, side) for k in (0, 1))
        for rect, samples, title, remark in (
            (left, found.backprop, "Back-propagation", f"{HIDDEN_UNITS} hidden"),
            (right, found.art, "ART", "with a teacher"),
        ):
            pen.heading(rect.left(), area.top() + 8, title, remark, rect.right())
            self._paint_learner(pen, rect, found, samples[shown - 1] if shown else None)
        for corners, label in zip(
            found.boxes[shown - 1] if shown else (), found.links.tolist(), strict=False
        ):
            places = (right.left(), right.bottom()) + corners * (side, -side)
            pen.polygon(places.tolist(), None, pen.theme.category(label), 1.5)
        rest = QRectF(right.right() + _GAP, area.top(), area.right() - right.right() - _GAP, side + 50)
        self._paint_curves(pen, rest, found, shown)
        y = right.bottom() + 36
        pen.cross(area.left() + 4, y, 6, pen.theme.reset)
        pen.text(area.left() + 13, y, "a test point that gets a wrong answer", 11, pen.theme.muted)
        if shown == len(found.seen):
            control = f"Back-propagation on A and B mixed: A {found.mixed.on_a:.0%}, B {found.mixed.on_b:.0%}"
            pen.text(area.right(), y, control, 11, pen.theme.muted, anchor=RIGHT)

    def _paint_learner(self, pen: Pen, rect: QRectF, found: LearnerComparison, now: Answers | None) -> None:
        theme = pen.theme
        side = rect.width()
        has_met_b = self.share > 0.5
        pen.box(rect, theme.panel)
        if now:
            tints = theme.territory_tints()
            pen.painter.drawImage(rect, image_of(tints[now.regions]))
        pen.box(rect, None, theme.hairline)
        for k, ((a1, a2), label) in enumerate(
            zip(found.test.values, found.test.labels.tolist(), strict=True)
        ):
            x, y = rect.left() + a1 * side, rect.bottom() - a2 * side
            if label >= 2 and not has_met_b:
                pen.circle(x, y, side / 100, theme.window, theme.idle_bar)
            elif now and now.answers[k] != label:
                pen.cross(x, y, side / 36, theme.reset, 1.5)
            else:
                paint_marker(pen, x, y, category_style(label), side / 80)
        for name, (a1, a2) in zip(CLASSES, CLASS_CENTRES.tolist(), strict=True):
            y = rect.top() + 10 if a2 > 0.5 else rect.bottom() - 10
            pen.text(rect.left() + a1 * side, y, name, 12, bold=True, anchor=CENTRE)
        for task, accuracy, at in (("A", now and now.on_a, 0.25), ("B", now and now.on_b, 0.75)):
            x, y = rect.left() + at * side, rect.bottom() + 15
            if accuracy is not None and (task == "A" or has_met_b):
                pen.verdict(x, y, f"{task}: {accuracy:.0%}", accuracy >= 0.9, 14, anchor=CENTRE)
            else:
                pen.text(x, y, f"{task}: not yet", 12, theme.muted, anchor=CENTRE)

    def _paint_curves(self, pen: Pen, area: QRectF, found: LearnerComparison, shown: int) -> None:
        n = POINTS_PER_TASK
        theme = pen.theme
        tasks = Axis("points presented", 0, 2 * n, ((n / 2, "learning A"), (1.5 * n, "learning B")))
        chart = paint_titled_chart(
            pen, area, tasks, Axis.divided("accuracy", 0, 1, ".0%"), "Accuracy on task A"
        )
        plot = chart.plot
        pen.box(plot.adjusted(plot.width() / 2, 0, 0, 0), faded(theme.idle_bar, 0.1))
        curves: tuple[tuple[str, list[Answers], QColor, bool], ...] = (
            ("ART", found.art, theme.resonance, False),
            ("back-prop.", found.backprop, theme.reset, True),
        )
        for k, (name, samples, colour, is_dashed) in enumerate(curves):
            points = [
                chart.at(seen, now.on_a) for seen, now in zip(found.seen, samples[:shown], strict=False)
            ]
            pen.stroke(points, colour, 2.5, is_dashed)
            if points:
                pen.circle(*points[-1], 4 - k, colour)
            x, y = plot.left() + plot.width() * 0.08, plot.bottom() - 28 + 16 * k
            pen.stroke([(x, y), (x + 18, y)], colour, 2.5, is_dashed)
            pen.text(x + 23, y, name, 11)

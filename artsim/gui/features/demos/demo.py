"""What the demos share: they compute on a worker, and only while they are seen."""

from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from PySide6.QtCore import QMargins, QPointF, QRectF
from PySide6.QtGui import QMouseEvent, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QPushButton

from artsim.core.progress import Progress
from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.toolbar.vigilance import set_vigilance
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.chart import AXIS_HEIGHT, AXIS_WIDTH, Axis, Chart, ChartPanel
from artsim.gui.widgets.controls import STRETCH, column, row

Result = TypeVar("Result")

MARGIN = 20
_USUAL_WIDTH = 1000
_USUAL_HEIGHT = 440
_SWEEP = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1.0)
VIGILANCE = Axis.divided("vigilance ρ", 0, 1)


def paint_titled_chart(pen: Pen, area: QRectF, x: Axis, y: Axis, title: str, remark: str = "") -> Chart:
    """Paint a heading and a chart's axes within `area`."""
    pen.heading(area.left(), area.top() + 8, title, remark, area.right())
    chart = Chart(area.adjusted(AXIS_WIDTH, 28, -6, -AXIS_HEIGHT), x, y)
    chart.paint(pen)
    return chart


class Demo(ChartPanel, Generic[Result]):
    """A demo with its own data. It takes its vigilance from the session."""

    name: ClassVar[str]  # for a screen reader

    def __init__(self, session: Session) -> None:
        super().__init__(session, self.name)
        self.found: Result | None = None
        self.problem = ""
        self._subject: object = None
        self._worker = Worker(self, finishes_within=0.12)
        self._worker.failed.connect(self.show_error)
        session.edited.connect(self.refresh)

    @classmethod
    def prepare(cls, progress: Progress) -> object:
        """Slow work whose result is kept, which any thread may do before the demo is shown."""

    def subject(self) -> object:
        """What the result depends on."""
        return self.session.rho

    def job(self, rho: float) -> Callable[[Progress], Result]:
        raise NotImplementedError

    def paint_result(self, pen: Pen, area: QRectF, found: Result) -> None:
        raise NotImplementedError

    def describe(self, found: Result) -> str:
        """The result in words, for a screen reader."""
        raise NotImplementedError

    def add_buttons(self, *buttons: QPushButton) -> None:
        """Put buttons at the bottom left."""
        self.setLayout(column(STRETCH, row(*buttons, STRETCH)))

    def refresh(self) -> None:
        if self.isVisible() and self._subject != self.subject():
            self._subject = self.subject()
            job = self.job(self.session.rho)
            self._worker.submit(job, self.receive)

    def receive(self, found: Result) -> None:
        self.found = found
        self.changed()

    def changed(self) -> None:
        if self.found is not None:
            self.setAccessibleDescription(self.problem or self.describe(self.found))
        self.update()

    def show_error(self, problem: str) -> None:
        self.problem = problem
        self.changed()

    @property
    def enlargement(self) -> float:
        """An extra zoom, so that text grows with the pictures in a large window."""
        return max(1, min(self.area.width() / _USUAL_WIDTH, self.area.height() / _USUAL_HEIGHT))

    def place(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return super().place(event) / self.enlargement

    def paint(self, pen: Pen, scene: Scene) -> None:
        k = self.enlargement
        pen.painter.scale(k, k)
        pen = Pen(pen.painter, pen.theme)  # with colours of its own, not the session's categories'
        area = QRectF(QPointF(), self.area.size() / k).adjusted(MARGIN, 12, -MARGIN, -6)
        if self.found is not None:
            self.paint_result(pen, area, self.found)
        else:
            x, y = area.center().x(), area.center().y()
            pen.text(x, y, self.problem or "Computing…", 14, pen.theme.muted, anchor=CENTRE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if layout := self.layout():
            layout.setContentsMargins(QMargins(MARGIN, 0, 0, 6) * (self.session.zoom * self.enlargement))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()


class SweepingDemo(Demo[Result]):
    """A demo that also charts measures against vigilance. A click or a drag on a chart sets it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.curves: list[tuple[float, ...]] = []  # the measures at each vigilance of the sweep so far
        self._sweep_worker = Worker(self)
        self._has_swept = False

    @property
    def sweep(self) -> tuple[float, ...]:
        """The vigilances at which the measures are charted."""
        return _SWEEP

    def measures(self, found: Result) -> tuple[float, ...]:
        raise NotImplementedError

    def receive(self, found: Result) -> None:
        super().receive(found)
        if not self._has_swept:
            self._has_swept = True
            jobs = [self.job(rho) for rho in self.sweep]
            self._sweep_worker.stream(lambda report: (job(report) for job in jobs), self._extend)

    def _extend(self, found: Result) -> None:
        self.curves.append(self.measures(found))
        self.update()

    def recompute(self) -> None:
        """Discard the results and compute them again, after the data has changed."""
        self._worker.cancel()
        self._sweep_worker.cancel()
        self.curves = []
        self._has_swept = False
        self._subject = None
        self.refresh()

    def paint_sweeps(self, pen: Pen, rho: float, found: Result) -> None:
        """One measure on each chart, with a ring on the present result."""
        for k, (chart, now) in enumerate(zip(self.charts, self.measures(found), strict=True)):
            points = [chart.at(at, values[k]) for at, values in zip(self.sweep, self.curves, strict=False)]
            pen.stroke(points, pen.theme.ink, 1.8)
            x, y = chart.at(rho, now)
            pen.stroke([(x, chart.plot.top()), (x, chart.plot.bottom())], pen.theme.muted, 1, dash=True)
            pen.circle(x, y, 4, pen.theme.window, pen.theme.ink, 2)

    def is_on_chart(self, event: QMouseEvent) -> bool:
        return any(chart.plot.contains(self.place(event)) for chart in self.charts)

    def drag_to(self, x: float, drag: object) -> None:
        set_vigilance(self.session, round(x, 2), drag)

"""Under two vigilances: a line from each box to the box through which it joined its cluster."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal

from artsim.analysis.joins import joined_through
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.points.plane import Plane
from artsim.gui.panels.points.shapes import MOST_OUTLINES, Shape
from artsim.gui.state.worker import Worker
from artsim.sim.run import Run


class Joins(QObject):
    """Finds a run's joins in the background."""

    ready = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)
        self._run: Run | None = None
        self._through: dict[int, int] = {}

    def of(self, run: Run) -> Mapping[int, int]:
        if run is not self._run:
            self._run = run
            self._through = {}
            self._worker.cancel()
            if run.experiment.model.joins:
                self._worker.submit(lambda report: joined_through(run, MOST_OUTLINES, report), self._receive)
        return self._through

    def _receive(self, through: dict[int, int]) -> None:
        self._through = through
        self.ready.emit()


def paint_joins(pen: Pen, scene: Scene, plane: Plane, shapes: list[Shape], joins: Mapping[int, int]) -> None:
    frame = scene.frame
    if not frame.model.joins:
        return
    centres = {shape.category: shape.polygon.mean(axis=0).tolist() for shape in shapes}
    for j, through in joins.items():
        if j in centres and through in centres:
            pen.stroke([centres[j], centres[through]], pen.category(j), 1.4)
    if frame.presentation and frame.joined in centres:
        point = plane.from_data(frame.experiment, frame.presentation.values, frame.presentation.label)
        pen.stroke([point.tolist(), centres[frame.joined]], pen.theme.ink, 2)

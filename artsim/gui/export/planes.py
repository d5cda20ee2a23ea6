"""Points as shapes, where the screen keeps an image of them."""

from PySide6.QtWidgets import QWidget

from artsim.gui.drawing.pen import Pen
from artsim.gui.drawing.scene import Scene
from artsim.gui.points.painting import PlanePainter
from artsim.gui.points.plane import Plane


class _VectorPlanePainter(PlanePainter):
    def _paint_points(self, pen: Pen, scene: Scene, plane: Plane) -> None:
        frame, lit = scene.frame, scene.focus.category
        if pen.is_vector and (layer := self.layer(frame.experiment, plane, pen.density)).has_markers:
            layer.paint_markers(pen, frame.point_hues, None if lit is None else frame.labels == lit)
        else:
            super()._paint_points(pen, scene, plane)


def use_vector_markers(stage: QWidget) -> None:
    for widget in stage.findChildren(QWidget):
        for name, value in list(vars(widget).items()):
            if type(value) is PlanePainter:
                setattr(widget, name, _VectorPlanePainter())

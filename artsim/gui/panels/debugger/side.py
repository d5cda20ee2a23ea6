"""One side of a comparison."""

from dataclasses import replace

from PySide6.QtCore import QRectF

from artsim.core.numbers import counted
from artsim.gui.painting.lettering import RIGHT
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Focus, Scene
from artsim.gui.panels.points.painting import PlanePainter
from artsim.gui.panels.points.plane import Plane
from artsim.gui.panels.weights.direction import TopDown
from artsim.gui.panels.weights.tiles import paint_tiles
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel
from artsim.sim.frame import Frame


class Side(Panel):
    """One run's categories at the position of the timeline."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, f"Run {name}")
        self._name = name
        self._plane = PlanePainter()
        self.frame: Frame | None = None
        self.setting = ""

    def paint(self, pen: Pen, scene: Scene) -> None:
        area = self.area
        frame = self.frame
        end = pen.text(0, 9, self._name, 14, bold=True) + 6
        if not frame:
            return
        count = counted(frame.network.count, "category")
        pen.text(area.right(), 9, count, colour=pen.theme.muted, anchor=RIGHT)
        pen.text(end, 9, self.setting, room=area.width() - end - 84)
        # The two runs number their categories differently, so only A responds to the pointer.
        scene = scene if frame is scene.frame else replace(scene, frame=frame, focus=Focus(), hit_areas=[])
        pen.colour_index = frame.colour_index
        body = area.adjusted(0, 22, 0, 0)
        still = replace(scene, progress=1)  # shares the scene's hit areas
        if not frame.data.is_patterns:
            side = min(body.width(), body.height())
            plane = Plane.filling(QRectF(0, body.top(), side, side), scene.axes)
            self._plane.paint(pen, still, plane, self.session.marks)
            return

        def first_rows(per_row: int, pitch: float, top: float) -> tuple[range, float]:
            rows = max(1, int(body.height() // pitch))
            first = max(0, (frame.active or 0) // per_row - rows + 1)
            return range(first, first + rows), body.top() - first * pitch

        paint_tiles(pen, TopDown(still, pen.theme), body, first_rows)

"""The circuit, put together from its parts."""

from functools import partial

from PySide6.QtCore import QRectF

from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.category_finder import CategoryFinder
from artsim.gui.panels.circuit import wires
from artsim.gui.panels.circuit.f0 import paint_f0
from artsim.gui.panels.circuit.f1 import paint_f1
from artsim.gui.panels.circuit.f2 import needs_compact_f2, paint_f2
from artsim.gui.panels.circuit.layout import SHORT_FIELD, Layout
from artsim.gui.panels.circuit.map_field import paint_teacher
from artsim.gui.panels.circuit.orienting import paint_orienting
from artsim.gui.panels.circuit.working import WorkingForm, WorkingSwitch
from artsim.gui.panels.context import PanelContext
from artsim.gui.widgets.panel import Panel
from artsim.sim.steps import Phase


class CircuitPanel(Panel):
    animated_phases = tuple(Phase)

    def __init__(self, context: PanelContext) -> None:
        session = context.session
        super().__init__(session, "Circuit")
        self._has_controls = not (context.in_lecture or session.view.is_figure)
        self._finder = CategoryFinder(session, self, "Go to number")
        self.finder = self._finder.box
        self.finder.setParent(self)
        self.working = WorkingForm(session, context.player)
        self.working.setParent(self)
        self.working.hide()
        self.working.task_changed.connect(self._place_working)
        self.working.follow_frame()
        if self._has_controls:
            self.header = WorkingSwitch(session)

    def _place_working(self) -> None:
        """It covers a field that the question does not need."""
        task = self.working.task
        self.working.setVisible(task is not None)
        if task:
            layout = Layout.of(self.area, self.session.frame.model)
            field = {Phase.MATCH: layout.orienting, Phase.RESET: layout.f1}.get(task.phase, layout.f2)
            zoom = self.session.zoom
            self.working.setGeometry(QRectF(field.topLeft() * zoom, field.size() * zoom).toAlignedRect())

    def _place_finder(self) -> None:
        zoom = self.session.zoom
        frame = self.session.frame
        f2 = Layout.of(self.area, frame.model).f2
        self.finder.setVisible(
            self._has_controls and needs_compact_f2(f2, frame.nodes) and f2.height() >= SHORT_FIELD
        )
        self._finder.offer(frame.network.count)
        self.finder.setGeometry(*(round(v * zoom) for v in (f2.right() - 128, f2.top() + 6, 118, 24)))

    def follow_session(self) -> None:
        super().follow_session()
        self._place_finder()

    def resizeEvent(self, event: object) -> None:
        self._place_finder()
        self._place_working()

    def paint(self, pen: Pen, scene: Scene) -> None:
        layout = Layout.of(self.area, scene.frame.model)
        sender = paint_f2(pen, scene, layout.f2)
        paint_f0(pen, scene, layout.f0)
        if not layout.gain.isEmpty():
            wires.paint_gain(pen, scene, layout)
        paint_orienting(pen, scene, layout.orienting)
        wires.paint_orienting_wires(pen, scene, layout)
        paint_f1(pen, scene, layout.f1, partial(wires.paint_loop, pen, scene, layout, sender))
        if scene.frame.model.teacher:
            paint_teacher(pen, scene, layout, sender)

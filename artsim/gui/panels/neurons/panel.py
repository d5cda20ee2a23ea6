"""The panel that shows the network's own architecture, in motion."""

from functools import partial

from PySide6.QtCore import QRectF

from artsim.core.diagram.diagram import Diagram, in_motion
from artsim.core.diagram.moment import History, Viewpoint
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.neurons.legend import LEGEND_HEIGHT, Legend, paint_legend
from artsim.gui.panels.neurons.painter import Painter
from artsim.gui.state.last_value import LastValue
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.panel import Panel, is_offscreen
from artsim.narration.diagram import diagram_before, diagram_of, has_history, history_of, nodes_to_draw
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase

_NO_HISTORY = History()
_ROOM_FOR_MARGINS = 340
_WAIT_SECONDS = 0.008  # for a history. A slower one is drawn when it comes.


class NeuronsPanel(Panel):
    animated_phases = tuple(Phase)

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context.session, "Neurons")
        self._in_lecture = context.in_lecture
        self.header = Legend(context.session)
        self.header.setParent(self)
        self.header.hide()  # until the centre of the window takes it
        self.painter = Painter()
        self._worker = Worker(self)
        self._history: tuple[Presentation | None, History] = None, _NO_HISTORY
        self._before = LastValue[Diagram]()
        self._after = LastValue[Diagram]()
        context.session.moved.connect(self._fetch_history)

    def showEvent(self, event: object) -> None:
        self._fetch_history()

    def _fetch_history(self) -> None:
        frame = self.session.frame
        shown = frame.presentation
        if not shown or shown is self._history[0] or not has_history(frame.model) or not self.isVisible():
            return
        if is_offscreen(self):
            self._keep_history(shown, history_of(shown))
            return
        self._history = shown, _NO_HISTORY
        self._worker.submit(lambda _: history_of(shown), partial(self._keep_history, shown), _WAIT_SECONDS)

    def _keep_history(self, shown: Presentation, history: History) -> None:
        self._history = shown, history
        self.update()

    def _viewpoint(self, scene: Scene) -> Viewpoint:
        """A category that is pinned or pointed at elsewhere is drawn in full."""
        view = self.session.view
        frame = scene.frame
        wanted: tuple[int, ...] = () if scene.pinned is None else (scene.pinned,)
        if (lit := scene.focus.category) is not None and lit not in nodes_to_draw(frame, wanted):
            wanted = (lit, *wanted)
        axes = None if frame.data.is_patterns else scene.axes
        return Viewpoint(axes, scene.input_top, view.hides_future, view.weights_form == "Fractions", wanted)

    def paint(self, pen: Pen, scene: Scene) -> None:
        frame = scene.frame
        history = self._history[1] if self._history[0] is frame.presentation else _NO_HISTORY
        key = frame, self._viewpoint(scene), history
        after = self._after.get(key, lambda: diagram_of(*key))
        before = self._before.get(key, lambda: diagram_before(*key)) if scene.progress < 1 else after
        is_low = self._in_lecture or self.area.height() < _ROOM_FOR_MARGINS
        side = 6 if self._in_lecture else 14
        area = self.area.adjusted(side, 2 if is_low else 8, -side, -2 if is_low else -4)
        if self.session.view.is_figure:
            paint_legend(pen, scene, QRectF(area.left(), area.top(), area.width(), LEGEND_HEIGHT))
            area.adjust(0, LEGEND_HEIGHT + 4, 0, -8)
        self.painter.paint(pen, scene, area, after.grids, in_motion(before, after, scene.progress))

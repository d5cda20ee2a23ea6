"""The left column: the patterns or the points, whichever the data is."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget

from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.patterns.panel import PatternsPanel

if TYPE_CHECKING:
    from artsim.gui.panels.points.panel import PointsPanel


class DataPanel(QStackedWidget):
    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self._context = context
        self.patterns = PatternsPanel(context.session, context.player, context.sources)
        self.points: PointsPanel | None = None
        self.addWidget(self.patterns)
        context.session.edited.connect(self._follow_data)
        self._follow_data()

    def _follow_data(self) -> None:
        context = self._context
        if context.session.experiment.data.is_patterns:
            self.setCurrentWidget(self.patterns)
            return
        if self.points is None:
            from artsim.gui.panels.points.panel import PointsPanel  # pyqtgraph is slow to import

            self.points = PointsPanel(context.session, context.player, context.sources)
            self.addWidget(self.points)
        self.setCurrentWidget(self.points)

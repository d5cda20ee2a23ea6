"""The left column: the patterns or the points, whichever the data is, or its rows as a table."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QStackedWidget

from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.patterns.panel import PatternsPanel
from artsim.gui.widgets.error_guard import ErrorGuarded

if TYPE_CHECKING:
    from artsim.gui.panels.points.panel import PointsPanel
    from artsim.gui.panels.typed.panel import TypedPanel


class DataPanel(ErrorGuarded, QStackedWidget):
    """The points and the table are made when they are first shown, so that the window opens sooner."""

    reshaped = Signal()  # `wanted_width` may have changed

    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self._context = context
        self.patterns = PatternsPanel(context.session, context.player, context.sources)
        self.points: PointsPanel | None = None
        self.typed: TypedPanel | None = None
        self.addWidget(self.patterns)
        self.currentChanged.connect(lambda: self.reshaped.emit())
        context.session.edited.connect(self._follow_data)
        context.session.watch(self, ("data_mode",), self._follow_data)
        self._follow_data()

    @property
    def menus(self) -> dict[QMenu, bool]:
        """Each page's menu, and whether that page is shown."""
        pages = self.patterns, self.points, self.typed
        return {page.menu: page is self.currentWidget() for page in pages if page}

    @property
    def wanted_width(self) -> float:
        """At which the table shows all its columns. 0 while it is not shown."""
        return self.typed.wanted_width if self.typed and self.typed is self.currentWidget() else 0

    def _follow_data(self) -> None:
        session = self._context.session
        if session.view.data_mode == "Table":
            self.setCurrentWidget(self.typed or self._add_typed())
        elif session.experiment.data.is_patterns:
            self.setCurrentWidget(self.patterns)
        else:
            self.setCurrentWidget(self.points or self._add_points())

    def _add_points(self) -> "PointsPanel":
        from artsim.gui.panels.points.panel import PointsPanel

        context = self._context
        self.points = PointsPanel(context.session, context.player, context.sources, context.tables)
        self.addWidget(self.points)
        return self.points

    def _add_typed(self) -> "TypedPanel":
        from artsim.gui.panels.typed.panel import TypedPanel

        self.typed = TypedPanel(self._context)
        self.typed.table.refreshed.connect(self.reshaped)
        self.addWidget(self.typed)
        return self.typed

"""The left column for points: tools, canvas, the choice of axes and colours, and a legend."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from artsim.core.scale import Scale
from artsim.gui.panels import glossary
from artsim.gui.panels.class_chooser import ClassChooser
from artsim.gui.panels.context import DataSources, TableExports
from artsim.gui.panels.data_switch import DataSwitch
from artsim.gui.panels.points.canvas import Canvas
from artsim.gui.panels.points.choosers import AxisChoosers, ColourChooser, ToolChooser
from artsim.gui.panels.points.legend import Legend
from artsim.gui.panels.points.projection import Projection
from artsim.gui.panels.points.selection import SelectionBar
from artsim.gui.panels.points.tools import KEYS, Tool, takes_classes
from artsim.gui.panels.source_button import SourceButton
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, column, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.menus import add
from artsim.gui.widgets.panel import tooltip
from artsim.sim.dataset import Dataset
from artsim.sim.steps import Phase

_ROOM_FOR_LEGEND = 400  # in a lower panel the canvas needs it more
_ROOM_FOR_THREE_LINES = 540
_ROOM_FOR_CAPTION = 430


def _loaded_scale(data: Dataset) -> Scale | None:
    """Identifies a loaded data set, since no edit changes its scale."""
    return data.scale if data.is_loaded else None


class PointsPanel(ErrorGuarded, QWidget):
    def __init__(self, session: Session, player: Player, sources: DataSources, tables: TableExports) -> None:
        super().__init__()
        self._session = session
        self.canvas = Canvas(session, player)
        self.legend = Legend(session)
        self.selection = SelectionBar(session, tables)
        self.tools = ToolChooser(session)
        self.axes = AxisChoosers(session)
        self.colours = ColourChooser(session)
        self.classes = ClassChooser(session)
        self.territories = QCheckBox("Territories")
        self.territories.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.territories.setToolTip(tooltip(glossary.TERRITORIES))
        self.territories.clicked.connect(
            lambda: session.change_view(territories=self.territories.isChecked())
        )
        source = SourceButton(session, sources)
        head = row(DataSwitch(session), source, STRETCH, self.colours, self.classes, spacing=6)
        above = QWidget()
        above.setLayout(
            column(head, row(self.tools, self.territories, spacing=6, grow=self.tools), spacing=5)
        )
        parts = above, self.canvas, self.axes, self.legend, self.selection
        self.setLayout(column(*parts, spacing=3, margins=(16, 8, 14, 4), grow=self.canvas))
        for controls in (above, self.axes):
            controls.setVisible(not session.view.is_figure)
        self.menu = self._make_menu()
        self._loaded = _loaded_scale(session.frame.data)
        # Fixed for a figure, so that the canvas keeps its size through a video.
        self._figure_lines = 2 if session.frame.phase is Phase.FINISH else 3
        session.moved.connect(self._refresh)
        session.watch(self, ("tool", "axes", "components", "colours_by_class", "territories"), self._refresh)
        session.watch(self, ("selected_points", "zoom"), self._arrange)
        self._refresh()

    def _make_menu(self) -> QMenu:
        menu = QMenu("&Points", self)
        for tool in Tool:
            add(menu, f"{tool} Tool", self.tools.segments.buttons[tool].click, KEYS[tool])
        menu.addSeparator()
        self.selection.add_entries(menu)
        menu.addSeparator()
        add(menu, "Zoom &In", partial(self._zoom, 1.5), "+", "=")
        add(menu, "Zoom &Out", partial(self._zoom, 1 / 1.5), "-")
        add(menu, "&Fit", self.canvas.fit, "0")
        add(menu, "Show or Hide &Territories", self.territories.click, "R")
        return menu

    def _zoom(self, factor: float) -> None:
        self.canvas.zoom_by(factor, self.canvas.plane().rect.center())

    def resizeEvent(self, event: object) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The selection's buttons take the legend's place, so that the canvas keeps its size."""
        view = self._session.view
        height = self.height() / view.zoom
        self.colours.caption.setVisible(self.width() >= _ROOM_FOR_CAPTION * view.zoom)
        has_selection = bool(view.selected_points) and not view.is_figure
        fitting_lines = 3 if height >= _ROOM_FOR_THREE_LINES else 2
        self.legend.set_lines(self._figure_lines if view.is_figure else fitting_lines)
        self.legend.setVisible(height >= _ROOM_FOR_LEGEND and not has_selection)
        self.selection.setFixedHeight(self.legend.height())
        self.selection.setVisible(has_selection)

    def _refresh(self) -> None:
        session = self._session
        data = session.frame.data
        if data.is_patterns:
            return
        if (loaded := _loaded_scale(data)) is not self._loaded:
            self._loaded = loaded
            session.change_view(tool=None)
        for each in (self.tools, self.axes, self.colours):
            each.refresh()
        self.classes.setVisible(takes_classes(session))
        self.territories.setEnabled(not Projection.of(session).components)
        self.territories.setChecked(session.shows_territories and self.territories.isEnabled())
        is_select = self.canvas.tool is Tool.SELECT
        self.canvas.viewport().setCursor(
            Qt.CursorShape.ArrowCursor if is_select else Qt.CursorShape.CrossCursor
        )

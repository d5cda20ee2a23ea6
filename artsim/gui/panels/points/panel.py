"""The left column for points: tools, canvas, the choice of axes and a legend."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QComboBox, QMenu, QSizePolicy, QWidget

from artsim.core.numbers import subscript
from artsim.core.scale import Scale
from artsim.gui.panels import glossary
from artsim.gui.panels.class_chooser import ClassChooser
from artsim.gui.panels.context import DataSources
from artsim.gui.panels.points.canvas import Canvas, Tool
from artsim.gui.panels.points.legend import Legend
from artsim.gui.panels.points.plane import plots_target
from artsim.gui.panels.source_button import SourceButton
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, Segments, chooser, column, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.menus import add
from artsim.gui.widgets.panel import tooltip
from artsim.sim.dataset import Dataset

_TOOLS = {
    Tool.SELECT: ("V", "Click a point to see its search. The data stays as it is"),
    Tool.ADD: ("A", "Click to add a point. Drag one to move it; click it to see its search"),
    Tool.SPRAY: ("S", "Hold the button to scatter points"),
    Tool.ERASE: ("E", "Brush points out"),
    Tool.TAG: ("T", "Brush over points to give them the chosen class"),
    Tool.PRESENT: ("P", "Click a place: the network, as it stands, searches and learns it"),
    Tool.PROBE: ("B", "Click a place: the network searches, and learns nothing"),
}
_BESIDE_THE_TOOLS = 130  # the margins, and enough of the data's title to know it by
_ROOM_FOR_LEGEND = 380  # in a lower panel the canvas needs it more


def _loaded_scale(data: Dataset) -> Scale | None:
    """Identifies a loaded data set, since no edit changes its scale."""
    return data.scale if data.is_loaded else None


class PointsPanel(ErrorGuarded, QWidget):
    def __init__(self, session: Session, player: Player, sources: DataSources) -> None:
        super().__init__()
        self._session = session
        self.canvas = Canvas(session, player)
        self._legend = Legend(session)
        self.tools = Segments({tool: f"{hint} ({key})" for tool, (key, hint) in _TOOLS.items()})
        self.tools.chosen.connect(lambda tool: session.change_view(tool=tool))
        self.tool_list = chooser("Tool", "What a click on the canvas does")  # where the buttons would not fit
        self.tool_list.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.tool_list.activated.connect(lambda: self.tools.buttons[self.tool_list.currentData()].click())
        self._plotted = label(style="remark")
        self.classes = ClassChooser(session)
        self.territories = QCheckBox("Territories")
        self.territories.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.territories.setToolTip(tooltip(glossary.TERRITORIES))
        self.territories.clicked.connect(
            lambda: session.change_view(territories=self.territories.isChecked())
        )
        self._plotted.setMinimumWidth(1)
        self.across = chooser("Feature across", "The feature plotted across")
        self.up = chooser("Feature up", "The feature plotted upwards")
        for box in (self.across, self.up):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(4)
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            box.activated.connect(partial(self._choose_axis, box))
        self._axes = QWidget()
        self._axes.setLayout(row(label("→", "remark"), self.across, label("↑", "remark"), self.up, spacing=6))
        self._settings = row(
            row(self._axes, self._plotted), row(self.classes, STRETCH, self.territories), spacing=6
        )
        self.setLayout(
            column(
                row(SourceButton(session, sources), STRETCH, self.tools, self.tool_list),
                self.canvas,
                self._settings,
                self._legend,
                spacing=3,
                margins=(16, 8, 14, 6),
                grow=self.canvas,
            )
        )
        self.menu = QMenu("&Points", self)
        for tool, (key, _) in _TOOLS.items():
            add(self.menu, f"{tool} Tool", self.tools.buttons[tool].click, key)
        self.menu.addSeparator()
        add(self.menu, "Zoom &In", partial(self._zoom, 1.5), "+", "=")
        add(self.menu, "Zoom &Out", partial(self._zoom, 1 / 1.5), "-")
        add(self.menu, "&Fit", self.canvas.fit, "0")
        add(self.menu, "Show or Hide &Territories", self.territories.click, "R")
        self._named: object = None
        self._offered: list[Tool] = []
        self._loaded = _loaded_scale(session.frame.data)
        self._shown_tool: Tool | None = None
        session.moved.connect(self._refresh)
        session.watch(self, ("tool", "axes", "territories"), self._refresh)
        self._refresh()

    def _zoom(self, factor: float) -> None:
        self.canvas.zoom_by(factor, self.canvas.plane().rect.center())

    def _show_tool(self) -> None:
        tool = self.canvas.tool
        if tool is self._shown_tool:
            return
        self._shown_tool = tool
        self.tools.buttons[tool].setChecked(True)
        cursor = Qt.CursorShape.ArrowCursor if tool is Tool.SELECT else Qt.CursorShape.CrossCursor
        self.canvas.viewport().setCursor(cursor)
        self._legend.hint = _TOOLS[tool][1]
        self._legend.update()

    def _offer_tools(self) -> None:
        """The menu has them all. On loaded data Select takes the place of Spray in the row."""
        left_out = {Tool.SPRAY if self._loaded else Tool.SELECT, *([Tool.TAG] * self.classes.isHidden())}
        tools = [tool for tool in _TOOLS if tool is self.canvas.tool or tool not in left_out]
        if tools != self._offered:
            self._offered = tools
            self.tool_list.clear()
            for tool in tools:
                self.tool_list.addItem(f"{tool} tool", str(tool))
            for name, each in self.tools.buttons.items():
                each.setVisible(name in tools)
            self._fit_tools()
        self.tool_list.setCurrentIndex(tools.index(self.canvas.tool))

    def _fit_tools(self) -> None:
        fits = self.tools.sizeHint().width() + _BESIDE_THE_TOOLS * self._session.zoom <= self.width()
        self.tools.setVisible(fits)
        self.tool_list.setVisible(not fits)

    def resizeEvent(self, event: object) -> None:
        self._fit_tools()
        self._legend.setVisible(self.height() >= _ROOM_FOR_LEGEND * self._session.zoom)

    def _choose_axis(self, box: QComboBox, feature: int) -> None:
        """Choosing the other axis's feature swaps the two."""
        across, up = self._session.axes
        if box is self.across:
            self._session.change_view(axes=(feature, across if feature == up else up))
        else:
            self._session.change_view(axes=(up if feature == across else across, feature))

    def _refresh(self) -> None:
        frame = self._session.frame
        data = frame.data
        axes = self._session.axes
        if data.is_patterns:
            return
        is_taught = bool(frame.model.teacher) and not plots_target(frame.experiment)
        self.classes.setVisible(is_taught)
        loaded = _loaded_scale(data)
        if loaded is not self._loaded or (not is_taught and self.canvas.tool is Tool.TAG):
            self._loaded = loaded
            self._session.change_view(tool=None)
        self._show_tool()
        self._offer_tools()
        # The features' names would not fit on one line with the class, nor long ones with Territories.
        has_long_names = any(len(data.feature_names[axis]) > 12 for axis in axes if data.feature_names)
        needs_two_lines = (is_taught or has_long_names) and data.features > 2
        direction = QBoxLayout.Direction
        self._settings.setDirection(direction.TopToBottom if needs_two_lines else direction.LeftToRight)
        self._settings.setStretch(0, 0 if needs_two_lines else 1)
        self.territories.setChecked(self._session.shows_territories)
        if (data.feature_names, data.features) != self._named:
            self._named = data.feature_names, data.features
            given = data.feature_names or [""] * data.features
            names = [f"a{subscript(i + 1)}  {name}".strip() for i, name in enumerate(given)]
            self._plotted.setText(
                "     ".join(f"{arrow} {name}" for arrow, name in zip("→↑", names, strict=False))
            )
            for box in (self.across, self.up):
                box.clear()
                box.addItems(names)
        self._axes.setVisible(data.features > 2)
        self._plotted.setVisible(data.features <= 2)
        for box, axis in zip((self.across, self.up), axes, strict=False):
            box.setCurrentIndex(axis)

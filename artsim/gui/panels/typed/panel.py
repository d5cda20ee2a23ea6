"""The left column in Table mode: the rows, the problem's rules, and the ways to other data."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from artsim.core.numbers import counted
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.data_switch import DataSwitch
from artsim.gui.panels.source_button import SourceButton
from artsim.gui.panels.typed.menu import RowsMenu
from artsim.gui.panels.typed.rules import Rules
from artsim.gui.panels.typed.typing_table import TypingTable
from artsim.gui.widgets.bindings import bind_segments
from artsim.gui.widgets.controls import STRETCH, Segments, button, chooser, column, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.panel import is_offscreen
from artsim.sim import edits
from artsim.sim.holdout import with_test

_BESIDE_THE_COLUMNS = 50  # the margins, the frame and the scroll bar
_WIDTHS = 240, 280, 440
_ROOM_FOR_ROWS = 250  # with the switches and the buttons
_FEWEST_IN_A_GRID = 6


class TypedPanel(ErrorGuarded, QWidget):
    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        session = context.session
        self._session = session
        self._sources = context.sources
        table = TypingTable(session, context.player)
        self.table = table
        self.menu = RowsMenu(table, context.player)
        self.part = Segments(
            {"Training": "The rows that are learned", "Test": "Rows that are only classified"}
        )
        bind_segments(session, "table_part", self.part)
        self.part.chosen.connect(self._start_typing)
        self.shape = chooser("Grid", "The shape in which a row is drawn. Its values stay as they are.")
        self.shape.setObjectName("small")
        self.shape.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.shape.activated.connect(self._change_grid)
        self._results = button(
            "Show results", "Open the Test tab at these rows' answers", self._show_results, "link"
        )
        self.status = label(style="remark")
        self.status.setMinimumWidth(1)
        self.rules = Rules(session)
        if session.view.is_figure:
            self.rules.hide()
        new = button("New problem", "Start an empty table", context.sources.new_problem)
        load = button("Load…", "Open a file of rows. You can also drop it on the window.", self._load)
        self.setLayout(
            column(
                row(DataSwitch(session), STRETCH, SourceButton(session, context.sources), spacing=4),
                row(self.part, STRETCH, self._results, self.status, self.shape, spacing=4),
                table,
                self.rules,
                row(new, load, spacing=6),
                spacing=6,
                margins=(16, 8, 16, 10),
                grow=table,
            )
        )
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(lambda at: self.menu.popup(table.viewport().mapToGlobal(at)))
        table.refreshed.connect(self._refresh)
        session.replaced.connect(self._start_typing)
        self._refresh()

    @property
    def wanted_width(self) -> float:
        """In a few steps, so that the window is not laid out anew for each bit of the first row."""
        wanted = self.table.columns.wanted_width + _BESIDE_THE_COLUMNS
        return next((width for width in _WIDTHS if width >= wanted), _WIDTHS[-1])

    def _start_typing(self) -> None:
        """An empty table takes the keys at once."""
        if self.isVisible() and not self.table.new_line and not is_offscreen(self):
            self.table.setFocus()
            self.table.go_to_new_line()

    def showEvent(self, event: object) -> None:
        self._start_typing()

    def resizeEvent(self, event: object) -> None:
        spare = self.height() - round(_ROOM_FOR_ROWS * self._session.zoom)
        self.rules.fit_into(self.width(), min(spare, self.height() // 2))

    def _refresh(self) -> None:
        """Over the table there is room for one of: how far the line has got, a link, the grid, the count."""
        typed = self.table.typed
        data = self._session.experiment.data
        n = data.features
        shown: QWidget = self.status
        if (unfinished := typed.unfinished).cells:
            is_ready = typed.form.width and unfinished.is_whole(n)
            self.status.setText("Enter adds it" if is_ready else unfinished.size_text(typed.form.width))
        elif typed.is_test and typed.data.rows:
            shown = self._results
        elif typed.form.width and data.is_patterns and n >= _FEWEST_IN_A_GRID:
            shown = self.shape
            self._list_shapes(n, CellLayout.of(data).shape or (1, n))
        else:
            self.status.setText(counted(typed.data.rows, "row") if typed.data.rows else "")
        for each in (self.status, self._results, self.shape):
            each.setVisible(each is shown)

    def _list_shapes(self, n: int, shown: tuple[int, int]) -> None:
        shapes = sorted(
            {shown, *((height, n // height) for height in range(1, n // 2 + 1) if not n % height)}
        )
        self.shape.clear()
        for height, width in shapes:
            self.shape.addItem(f"{width} wide", (height, width))
        self.shape.setCurrentIndex(shapes.index(shown))

    def _change_grid(self) -> None:
        height, width = self.shape.currentData()
        if (height, width) != CellLayout.of(self._session.experiment.data).shape:
            self._session.edit("Change Grid", partial(edits.fold, grid=(height, width)))

    def _show_results(self) -> None:
        self._session.change_view(tab="accuracy", accuracy_part="Answers", test_conditions=None)

    def _load(self) -> None:
        if not self.table.typed.is_test:
            self._sources.choose_file()
            return
        self._sources.read_test_file(
            lambda rows: self._session.edit("Open Test File", partial(with_test, dataset=rows))
        )

"""The preview's view of a file's own lines."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QCursor, QFont, QFontDatabase, QFontMetrics, QShowEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QWidget

from artsim.files.reading import Attempt
from artsim.gui.painting.theme import Theme
from artsim.gui.widgets.controls import zoom_of
from artsim.gui.widgets.error_guard import ErrorGuarded

Index = QModelIndex | QPersistentModelIndex
_MONOSPACED = ["Cascadia Mono", "Consolas", "Menlo", "DejaVu Sans Mono"]


class _Lines(QAbstractTableModel):
    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme
        self._font = QFont()
        self._skipped = 0
        self.faulty: int | None = None
        self.lines: list[tuple[int | None, str]] = []  # None stands for lines that are not shown

    def fill(self, attempt: Attempt, font: QFont) -> None:
        self.beginResetModel()
        self._font = font
        self._skipped = attempt.choices.skip or 0
        self.faulty = attempt.error.line if attempt.error else None
        self.lines = []
        last = 0
        for number, text in sorted(attempt.outline.lines.items()):
            if number > last + 1:
                self.lines.append((None, "…"))
            self.lines.append((number, text))
            last = number
        if last < attempt.outline.line_count:
            self.lines.append((None, "…"))
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.lines)

    def columnCount(self, parent: Index | None = None) -> int:
        return 2

    def data(self, index: Index, role: int = 0) -> Any:
        number, text = self.lines[index.row()]
        theme = self._theme
        roles = Qt.ItemDataRole
        is_faulty = number is not None and number == self.faulty
        is_faint = index.column() == 0 or number is None or number <= self._skipped
        side = Qt.AlignmentFlag.AlignLeft if index.column() else Qt.AlignmentFlag.AlignRight
        answers: dict[int, Any] = {
            roles.DisplayRole: _visible(text) if index.column() else f"{number or ''} ",
            roles.FontRole: self._font,
            roles.TextAlignmentRole: side | Qt.AlignmentFlag.AlignVCenter,
            roles.ForegroundRole: theme.reset if is_faulty else theme.idle_bar if is_faint else theme.ink,
            roles.BackgroundRole: theme.reset_tint if is_faulty else None,
        }
        return answers.get(role)


def _visible(line: str) -> str:
    line = line.replace("\t", " → ")
    return line if line.isprintable() else "".join(mark if mark.isprintable() else "·" for mark in line)


class RawLines(ErrorGuarded, QTableView):
    skip_chosen = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._model = _Lines(self, theme)
        self.setModel(self._model)
        self.horizontalHeader().hide()
        self.horizontalHeader().setMinimumSectionSize(1)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setAutoScroll(False)
        self.setAccessibleName("The file's lines")
        self.clicked.connect(self._offer_skip)

    def show_attempt(self, attempt: Attempt) -> None:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setFamilies([*_MONOSPACED, font.family()])
        font.setPixelSize(round(12 * zoom_of(self)))
        metrics = QFontMetrics(font)
        model = self._model
        scrolled = self.verticalScrollBar().value()
        model.fill(attempt, font)
        digits = len(str(max(attempt.outline.lines, default=0)))
        longest = _visible(
            max((text for _, text in model.lines), key=lambda t: len(t.expandtabs(4)), default="")
        )
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 2)
        self.setColumnWidth(0, metrics.horizontalAdvance("0" * (digits + 3)))
        self.setColumnWidth(1, metrics.horizontalAdvance(longest + "000"))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        self._scroll_to_fault()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._scroll_to_fault()

    def _scroll_to_fault(self) -> None:
        for at, (number, _) in enumerate(self._model.lines):
            if number and number == self._model.faulty:
                self.scrollTo(self._model.index(at, 0), QTableView.ScrollHint.PositionAtCenter)

    def _offer_skip(self, index: QModelIndex) -> None:
        if number := self._model.lines[index.row()][0]:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(f"Start at Line {number:,}", partial(self.skip_chosen.emit, number - 1))
            menu.popup(QCursor.pos())

"""The rules that a problem sheet states, in its book's symbols. Vigilance is in the toolbar."""

import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from artsim.core.kind import ModelKind
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.toolbar.parameter_editors import ParameterEditors, ValueField
from artsim.gui.panels.toolbar.parameter_form import ParameterForm
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, button, column, label, row, rule
from artsim.gui.widgets.panel import tooltip
from artsim.sim.experiment import MOST_EPOCHS

_PASSES = "passes"
_NARROWEST = 160  # of a rule with its symbol
_MOST_ON_A_LINE = 2
_LINE = 31


class Rules(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._kind: ModelKind | None = None
        self._room = 0, 0
        self._arranged: object = None
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.viewport().setAutoFillBackground(False)
        more = button("More…", "All the model's parameters, each with what it means", self._show_all, "link")
        heading = row(label("Rules of the problem", "strong"), STRETCH, more, spacing=0)
        self.setLayout(column(rule(), heading, self._scroller, margins=(0, 2, 0, 0)))
        session.edited.connect(self._refresh)
        self._refresh()

    def fit_into(self, width: int, height: int) -> None:
        """In pixels. Rules that need more height scroll."""
        self._room = width, height
        self._refresh()

    def _make_page(self) -> None:
        parameters = self._session.experiment.model.parameters
        page = QWidget()
        stated = (name for name in parameters.stated if name in type(parameters).model_fields)
        self._parameters = ParameterEditors(self._session, (*stated, "max_categories", "strict"), page)
        self._parameters.refused.connect(self._refuse)
        self._parameters.unchanged.connect(self._refresh)
        passes = ValueField(placeholderText="until stable")
        passes.setAccessibleName("Passes")
        passes.setAccessibleDescription("How many times the rows are presented: the number of epochs.")
        passes.editingFinished.connect(lambda: self._set_passes(passes.text()))
        *first, test = self._parameters.by_name.items()
        self.editors = dict([*first, (_PASSES, passes), test])
        self.labels = {name: label(style="symbol") for name in self.editors}
        for name, editor in self.editors.items():
            for widget in (self.labels[name], editor):
                widget.setParent(page)
                widget.setToolTip(tooltip(f"{editor.accessibleName()}\n{editor.accessibleDescription()}"))
            editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            if isinstance(editor, QLineEdit):  # Enter gives the keys back to the window
                editor.returnPressed.connect(editor.clearFocus, Qt.ConnectionType.QueuedConnection)
            elif isinstance(editor, QComboBox):
                editor.view().setMinimumWidth(editor.sizeHint().width() + 24)
        self._grid = QGridLayout(page)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(0)
        self._grid.setHorizontalSpacing(8)
        self._scroller.setWidget(page)
        page.setAutoFillBackground(False)

    def _refresh(self) -> None:
        experiment = self._session.experiment
        if experiment.model.kind is not self._kind:
            self._kind = experiment.model.kind
            self._make_page()
        self._parameters.refresh()
        self.editors[_PASSES].setProperty("text", str(experiment.epochs or ""))
        self._arrange(self._symbols() | {_PASSES: "Passes"})

    def _symbols(self) -> dict[str, str]:
        return {each.name: each.symbol for each in self._session.experiment.model.parameters.sheet()}

    def _arrange(self, symbols: dict[str, str]) -> None:
        zoom = self._session.zoom
        width, height = self._room
        per_line = int(clamp((width / zoom - 32) // _NARROWEST, 1, _MOST_ON_A_LINE))
        shown = [name for name in self.editors if name in symbols]
        lines = -(-len(shown) // per_line)
        line = round(_LINE * zoom)
        self._scroller.setFixedHeight(line * max(1, min(lines, (height - line) // line)))
        if (arranged := (self._kind, symbols, per_line, zoom)) == self._arranged:
            return
        self._arranged = arranged
        for name, editor in self.editors.items():
            for widget in (self.labels[name], editor):
                self._grid.removeWidget(widget)
                widget.setVisible(name in symbols)
        for k in range(self._grid.rowCount() + lines):
            self._grid.setRowMinimumHeight(k, line if k < lines else 0)
        for k in range(self._grid.columnCount() + 2 * per_line):
            holds_editors = k % 2 == 1 and k < 2 * per_line
            self._grid.setColumnStretch(k, int(holds_editors))
        for k, name in enumerate(shown):
            side, at = divmod(k, lines)
            self.labels[name].setText(symbols[name])
            self.labels[name].setIndent(8 if side else 0)
            self._grid.addWidget(self.labels[name], at, 2 * side)
            self._grid.addWidget(self.editors[name], at, 2 * side + 1)

    def _refuse(self, reason: str) -> None:
        """The message uses the form's symbols. The field goes back to the value in force."""
        symbols = self._symbols()
        self._session.show_error(re.sub(r"\w+", lambda word: symbols.get(word[0], word[0]), reason))
        self._refresh()

    def _set_passes(self, text: str) -> None:
        text = text.strip()
        if text and not (re.fullmatch("[0-9]{1,6}", text) and 1 <= int(text) <= MOST_EPOCHS):
            self._session.show_error(
                f"Passes must be a whole number from 1 to {MOST_EPOCHS:,}. Empty means until stable."
            )
        elif (epochs := int(text) if text else None) != self._session.experiment.epochs:
            self._session.edit("Change Passes", lambda experiment: experiment.edited(epochs=epochs))
        self._refresh()

    def _show_all(self) -> None:
        ParameterForm(self._session, self).show_at(self.mapToGlobal(QPoint(self.width() + 8, 0)))

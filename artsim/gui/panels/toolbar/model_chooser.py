"""The models as their family tree, each with a line on what it is for."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.gui.painting.lettering import text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.panels.toolbar.switching import switch_model
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import STYLE
from artsim.gui.widgets.asking import ask_to_open
from artsim.gui.widgets.panel import tooltip
from artsim.models import MODELS, load_model, own_models

_ROW = 39
_INDENT = 16
_WIDTH = 780
_LOAD = "Your own model…"

# A model, and for it and each ancestor: has it a later sibling?
Branch = tuple[ModelKind, tuple[bool, ...]]


def family(
    kinds: list[ModelKind], parent: str | None = None, goes_on: tuple[bool, ...] = ()
) -> Iterator[Branch]:
    children = [kind for kind in kinds if kind.parent == parent]
    for kind in children:
        path = (*goes_on, kind is not children[-1]) if parent else ()
        yield kind, path
        yield from family(kinds, kind.name, path)


class _Branches(QStyledItemDelegate):
    def __init__(self, session: Session, parent: QComboBox) -> None:
        super().__init__(parent)
        self._session = session
        self.family: list[Branch] = []

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(_WIDTH, _ROW) * self._session.zoom

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme = self._session.theme
        zoom = self._session.zoom
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.scale(zoom, zoom)
        pen = Pen(painter, theme)
        width = option.rect.width() / zoom
        pen.box(
            QRectF(0, 0, width, _ROW),
            theme.off if option.state & QStyle.StateFlag.State_Selected else theme.window,
        )
        if index.row() < len(self.family):
            self._paint_branch(pen, width, *self.family[index.row()])
        else:
            pen.text(10, 12, _LOAD, 13, bold=True)
            pen.text(10, 28, "Run a Python file that defines choice, match and learning.", 12)
        painter.restore()

    def _paint_branch(self, pen: Pen, width: float, kind: ModelKind, path: tuple[bool, ...]) -> None:
        theme = pen.theme
        for depth, goes_on in enumerate(path, 1):
            x = depth * _INDENT - 2.0
            is_own = depth == len(path)
            if goes_on or is_own:
                pen.box(QRectF(x, 0, 1, _ROW if goes_on else 12), theme.idle_wire)
            if is_own:
                pen.box(QRectF(x, 11, 9, 1), theme.idle_wire)
        left = 10 + _INDENT * len(path)
        x = pen.text(left, 12, kind.title, 13, bold=True) + 8
        if kind.teacher:
            tag = QRectF(x, 4, text_width("supervised", 11) + 12, 16)
            pen.box(tag, None, theme.idle_wire, 8)
            x = pen.text(x + 6, 12, "supervised", 11, theme.muted) + 14
        pen.text(x, 12, kind.caveat, 11, theme.muted, room=width - x - 8)
        pen.text(left, 28, kind.summary, 12, room=width - left - 8)


class ModelChooser(QComboBox):
    def __init__(self, session: Session) -> None:
        super().__init__(maxVisibleItems=20)
        self._session = session
        self.setAccessibleName("Model")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._branches = _Branches(session, self)
        self.setItemDelegate(self._branches)
        self._list(MODELS.values())
        self.activated.connect(self._choose)
        session.edited.connect(self._refresh)
        session.watch(self, STYLE, self._refresh)
        self._refresh()

    def _list(self, kinds: Iterable[ModelKind]) -> None:
        self.clear()
        self._branches.family = list(family(list(kinds)))
        for k, (kind, _) in enumerate(self._branches.family):
            self.addItem(kind.title, kind)
            self.setItemData(k, tooltip(kind.caveat), Qt.ItemDataRole.ToolTipRole)
        self.addItem(_LOAD)

    def _list_own_too(self) -> None:
        """Also list users' own models. Finding them is too slow for start-up."""
        kind = self._session.experiment.model.kind
        in_use = kind.alternatives.kinds.values() if kind.alternatives else (kind,)
        self._list((MODELS | {each.name: each for each in (*own_models(), *in_use)}).values())

    def showPopup(self) -> None:
        self._list_own_too()
        self._refresh()
        self.view().setMinimumWidth(round(_WIDTH * self._session.zoom))
        super().showPopup()

    def _choose(self) -> None:
        if kind := self.currentData():
            switch_model(self._session, kind)
        else:
            ask_to_open(self.window(), "Run a Model File", ("*.py",), self._load)
        self._refresh()

    def _load(self, path: Path) -> None:
        try:
            switch_model(self._session, load_model(path))
        except InputError as error:
            self._session.show_error(str(error))

    def _refresh(self) -> None:
        model = self._session.experiment.model
        if all(kind is not model.kind for kind, _ in self._branches.family):
            self._list_own_too()
        self.setCurrentIndex([kind for kind, _ in self._branches.family].index(model.kind))
        size = 13 if text_width(model.title, 13, True) < 150 else 12
        if (style := f"QComboBox {{ font-size: {round(size * self._session.zoom)}px }}") != self.styleSheet():
            self.setStyleSheet(style)
        self.setToolTip(tooltip(f"{model.kind.summary} {model.kind.caveat}"))

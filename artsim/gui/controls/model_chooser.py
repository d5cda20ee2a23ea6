"""The models as their family tree, each with a line on what it is for."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from artsim.core.model import AnyModel
from artsim.gui.drawing.lettering import text_width
from artsim.gui.drawing.panel import tooltip
from artsim.gui.drawing.pen import Pen
from artsim.gui.session import Session
from artsim.models import MODELS
from artsim.sim import edits
from artsim.sim.experiment import refusal
from artsim.sim.holding import switched

_ROW, _INDENT, _WIDTH = 39, 16, 780

# A model, and for it and each ancestor: has it a later sibling?
Branch = tuple[type[AnyModel], tuple[bool, ...]]


def family(parent: str | None = None, goes_on: tuple[bool, ...] = ()) -> Iterator[Branch]:
    children = [kind for kind in MODELS.values() if kind.kinship.parent == parent]
    for kind in children:
        path = (*goes_on, kind is not children[-1]) if parent else ()
        yield kind, path
        yield from family(kind.name, path)


def switch_model(session: Session, kind: type[AnyModel]) -> None:
    """The data stays. If the model cannot take it, say why and offer the way forward."""
    title = f"Switch to {kind.title}"
    if reason := refusal(kind, session.experiment.data):
        convert = partial(session.edit, title, lambda old: switched(edits.threshold(old), kind))
        session.tell(reason, {"Threshold each value at half its range": convert}, is_error=True)
    elif type(session.experiment.model) is not kind:
        session.edit(title, lambda experiment: switched(experiment, kind))


class _Branches(QStyledItemDelegate):
    def __init__(self, session: Session, parent: QComboBox) -> None:
        super().__init__(parent)
        self._session, self._family = session, list(family())

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(_WIDTH, _ROW) * self._session.zoom

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        (kind, path), theme, zoom = self._family[index.row()], self._session.theme, self._session.zoom
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.scale(zoom, zoom)
        pen, width = Pen(painter, theme), option.rect.width() / zoom
        pen.box(
            QRectF(0, 0, width, _ROW),
            theme.off if option.state & QStyle.StateFlag.State_Selected else theme.window,
        )
        for depth, goes_on in enumerate(path, 1):
            x, is_own = depth * _INDENT - 2.0, depth == len(path)
            if goes_on or is_own:
                pen.box(QRectF(x, 0, 1, _ROW if goes_on else 12), theme.idle_wire)
            if is_own:
                pen.box(QRectF(x, 11, 9, 1), theme.idle_wire)
        left = 10 + _INDENT * len(path)
        x = pen.text(left, 12, kind.title, 13, bold=True) + 8
        if kind.is_supervised():
            tag = QRectF(x, 4, text_width("supervised", 11) + 12, 16)
            pen.box(tag, None, theme.idle_wire, 8)
            x = pen.text(x + 6, 12, "supervised", 11, theme.muted) + 14
        pen.text(x, 12, kind.kinship.caveat, 11, theme.muted, room=width - x - 8)
        pen.text(left, 28, kind.kinship.summary, 12, room=width - left - 8)
        painter.restore()


class ModelChooser(QComboBox):
    def __init__(self, session: Session) -> None:
        super().__init__(maxVisibleItems=20)
        self._session = session
        self.setAccessibleName("Model")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setItemDelegate(_Branches(session, self))
        for k, (kind, _) in enumerate(family()):
            self.addItem(kind.title, kind.name)
            self.setItemData(k, tooltip(kind.kinship.caveat), Qt.ItemDataRole.ToolTipRole)
        self.activated.connect(self._choose)
        session.edited.connect(self._refresh)
        session.restyled.connect(self._refresh)
        self._refresh()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(round(_WIDTH * self._session.zoom))
        super().showPopup()

    def _choose(self) -> None:
        switch_model(self._session, MODELS[self.currentData()])
        self._refresh()

    def _refresh(self) -> None:
        model = self._session.experiment.model
        self.setCurrentIndex(self.findData(model.name))
        size = 13 if text_width(model.title, 13, True) < 150 else 12
        if (style := f"QComboBox {{ font-size: {round(size * self._session.zoom)}px }}") != self.styleSheet():
            self.setStyleSheet(style)
        self.setToolTip(tooltip(f"{model.kinship.summary} {model.kinship.caveat}"))

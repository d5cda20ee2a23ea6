"""The list of a lesson's steps, with their thumbnails. A drag reorders them."""

from collections.abc import Hashable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from artsim.files.lessons import Step
from artsim.gui.features.lecture.author import Author
from artsim.gui.painting.lettering import RIGHT
from artsim.gui.painting.markdown import BOLD
from artsim.gui.painting.markdown_lines import Type, plain_lines
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.strips import paint_at
from artsim.gui.state.session import Session
from artsim.gui.widgets.error_guard import ErrorGuarded

_THUMBNAIL = QSize(112, 63)
_ROW = 75


def _summary(step: Step) -> str:
    kind = "Slide" if step.is_slide else "Plays" if step.play else "Phases" if step.until else "View"
    return " · ".join([kind, *["question"] * bool(step.question or step.ask), *["notes"] * bool(step.notes)])


class _Rows(QStyledItemDelegate):
    def __init__(self, steps: "StepList") -> None:
        super().__init__(steps)
        self._list = steps

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(1, round(_ROW * self._list.session.zoom))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        zoom = self._list.session.zoom
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.scale(zoom, zoom)
        self._list.paint_row(painter, QRectF(0, 0, option.rect.width() / zoom, _ROW), index.row())
        painter.restore()


class StepList(ErrorGuarded, QListWidget):
    lacks_thumbnail = Signal()

    def __init__(self, session: Session, author: Author) -> None:
        super().__init__()
        self.session = session
        self._author = author
        self._steps: tuple[Step, ...] = ()
        self._thumbnails: dict[Hashable, QImage] = {}
        self._last_shown: dict[int, QImage] = {}  # by row, so that typing does not make a thumbnail blink
        self.setAccessibleName("Steps")
        self.setStyleSheet("border: none; outline: none")
        self.setItemDelegate(_Rows(self))
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.currentRowChanged.connect(author.select)
        self.model().rowsMoved.connect(self._move)

    def _move(self, _parent: QModelIndex, start: int, _end: int, _target: QModelIndex, before: int) -> None:
        self._author.select(start)
        self._author.move(before - (before > start))

    def show_steps(self, steps: tuple[Step, ...], number: int) -> None:
        if [id(step) for step in steps if step is not steps[number]] != [
            id(step) for k, step in enumerate(self._steps) if k != number
        ]:
            self._last_shown.clear()
        self._steps = steps
        keys = set(map(self._key, range(len(steps))))
        self._thumbnails = {key: image for key, image in self._thumbnails.items() if key in keys}
        self.blockSignals(True)
        while self.count() > len(steps):
            self.takeItem(len(steps))
        self.addItems([""] * (len(steps) - self.count()))
        for k, step in enumerate(steps):
            self.item(k).setText(step.title)
        self.setCurrentRow(number)
        self.blockSignals(False)
        self.viewport().update()

    def _key(self, number: int) -> Hashable:
        """All that its thumbnail shows."""
        step = self._steps[number]
        words = (step.title, step.text, not number) if step.is_slide else ()
        position = step.until if step.play else step.start
        return step.experiment, position, step.focus, repr(step.view), words, self.session.view.dark

    def without_thumbnail(self) -> int | None:
        """The first such step in view."""
        in_view = self.viewport().rect()
        rows = (k for k in range(self.count()) if self.visualItemRect(self.item(k)).intersects(in_view))
        return next((k for k in rows if self._key(k) not in self._thumbnails), None)

    def set_thumbnail(self, step: Step, image: QImage | None) -> None:
        width = round(_THUMBNAIL.width() * self.session.zoom * self.devicePixelRatio() * 2)
        small = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation) if image else QImage()
        for k, each in enumerate(self._steps):
            if each is step:
                self._thumbnails[self._key(k)] = small
        self.viewport().update()

    def paint_row(self, painter: QPainter, area: QRectF, number: int) -> None:
        pen = Pen(painter, self.session.theme)
        theme = pen.theme
        step = self._steps[number]
        is_selected = number == self.currentRow()
        if is_selected:
            pen.box(inset(area, 1), theme.off, theme.ink if self.hasFocus() else None, 8)
        frame = QRectF(28, 6, _THUMBNAIL.width(), _THUMBNAIL.height())
        pen.text(22, frame.center().y(), str(number + 1), 11, theme.muted, is_selected, RIGHT)
        pen.box(frame, theme.window)
        if (image := self._thumbnails.get(self._key(number))) is None:
            self.lacks_thumbnail.emit()
            image = self._last_shown.get(number, QImage())
        self._last_shown[number] = image
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(frame, image)
        pen.box(frame, None, theme.idle_wire if is_selected else theme.hairline)
        words = QRectF(frame.right() + 9, frame.top(), area.right() - frame.right() - 13, 3 * 15.9)
        title = plain_lines(step.title or "Untitled", Type(12, theme.ink, marks=BOLD), words.width())
        with pen.layer(clip=words):
            paint_at(painter, title, words.left(), words.top())
        pen.text(words.left(), frame.bottom() - 7, _summary(step), 11, theme.muted, room=words.width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moves: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._author.delete()
        elif event.key() in moves and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._author.move(self.currentRow() + moves[event.key()])
        else:
            super().keyPressEvent(event)

"""The base of the editor's forms, each of which edits some fields of the selected step."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from artsim.files.lessons import Step
from artsim.gui.features.lecture.author import Author
from artsim.gui.widgets import shortcuts
from artsim.gui.widgets.error_guard import ErrorGuarded

Field = QLineEdit | QPlainTextEdit


def is_one_of(event: QEvent, *keys: shortcuts.Shortcut) -> bool:
    pressed = QKeySequence(event.keyCombination()) if isinstance(event, QKeyEvent) else None
    return any(pressed in each.keys for each in keys)


def show_text(field: Field, text: str) -> None:
    """The cursor stays where it is while the field already has this text."""
    with QSignalBlocker(field):
        if isinstance(field, QLineEdit):
            if field.text() != text:
                field.setText(text)
                field.setCursorPosition(len(text) * field.hasFocus())
        elif field.toPlainText() != text:
            field.setPlainText(text)
            if field.hasFocus():
                field.moveCursor(QTextCursor.MoveOperation.End)


class Form(ErrorGuarded, QWidget):
    def __init__(self, author: Author) -> None:
        super().__init__()
        self.author = author
        self.typing = object()  # what is typed in one visit to a field is undone together

    @property
    def step(self) -> Step:
        assert self.author.draft
        return self.author.draft.step

    def show_step(self, step: Step) -> None:
        raise NotImplementedError

    def revise(self, title: str, /, **changes: Any) -> None:
        self.author.revise(title, replace(self.step, **changes))

    def type_in(self, title: str, /, **changes: Any) -> None:
        self.author.revise(title, replace(self.step, **changes), self.typing)

    def line(self, name: str, hint: str = "") -> QLineEdit:
        field = QLineEdit(placeholderText=hint)
        field.setAccessibleName(name)
        field.installEventFilter(self)
        return field

    def lines(self, name: str, hint: str) -> QPlainTextEdit:
        field = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True, undoRedoEnabled=False)
        field.setAccessibleName(name)
        field.document().setDocumentMargin(8)
        field.installEventFilter(self)
        return field

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        """Undo is the lesson's, and no field's own."""
        is_line_end = isinstance(event, QKeyEvent) and event.text() == "\r"
        if event.type() == QEvent.Type.FocusIn or is_line_end:
            self.typing = object()
        return is_one_of(event, shortcuts.UNDO, shortcuts.REDO)

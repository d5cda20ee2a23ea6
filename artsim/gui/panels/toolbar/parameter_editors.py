"""A control for each of a model's parameters. The popover and the problem's rules both lay them out."""

from collections.abc import Iterable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from artsim.core.errors import InputError
from artsim.core.numbers import exact
from artsim.core.parameters import SheetRule
from artsim.files.typed.numbers import typed_number
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import chooser
from artsim.gui.widgets.error_guard import ErrorGuarded


class ValueField(ErrorGuarded, QLineEdit):
    """Text, where a spin box would round 0.0001 and read "0,7" by the locale. Typing replaces it."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self._select)  # after the click has placed the cursor

    def _select(self) -> None:
        if self.hasFocus() and not self.isModified():
            self.selectAll()


class ParameterEditors(QObject):
    refused = Signal(str)  # why
    unchanged = Signal()  # a value was given again

    def __init__(self, session: Session, names: Iterable[str], parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        parameters = session.experiment.model.parameters
        self.by_name = {name: self._editor(parameters.rule(name)) for name in names}
        for name, editor in self.by_name.items():
            field = type(parameters).model_fields[name]
            editor.setAccessibleName(field.title or name)
            editor.setAccessibleDescription(field.description or "")

    def _editor(self, rule: SheetRule) -> QWidget:
        name = rule.name
        if set(rule.choices.values()) == {"on", "off"}:
            box = QCheckBox()
            box.clicked.connect(lambda on: self._set(name, on))
            return box
        if rule.choices:
            choices = chooser(name)
            for value, title in rule.choices.items():
                choices.addItem(_capitalised(title) if title == value else title, value)
            choices.activated.connect(lambda: self._set(name, choices.currentData()))
            return choices
        line = ValueField(placeholderText=rule._replace(value=None).text)
        line.editingFinished.connect(lambda: self._set(name, _value_of(line.text())))
        return line

    def refresh(self) -> None:
        values = self._session.experiment.model.parameters.in_use()
        for name, editor in self.by_name.items():
            value = values.get(name)
            if isinstance(editor, QCheckBox):
                editor.setChecked(bool(value))
            elif isinstance(editor, QComboBox):
                editor.setCurrentIndex(editor.findData(value))
            elif isinstance(editor, QLineEdit):
                editor.setText("" if value is None else exact(value))
                editor.setCursorPosition(0)

    def _set(self, name: str, value: object) -> None:
        experiment = self._session.experiment
        if name not in experiment.model.parameters.in_use():
            return
        editor = self.by_name[name]
        if isinstance(editor, QLineEdit) and not editor.isModified():  # it shows the value rounded
            return
        try:
            changed = experiment.with_parameters({name: value})
        except InputError as error:
            self.refused.emit(str(error))
            return
        if changed.model.parameters.in_use() == experiment.model.parameters.in_use():
            self.unchanged.emit()
        else:
            self._session.edit(f"Change {editor.accessibleName()}", lambda _: changed)


def _capitalised(word: str) -> str:
    is_abbreviation = word.endswith(("+", "-"))
    return word.upper() if is_abbreviation else word.capitalize()


def _value_of(text: str) -> object:
    """A fraction or a root is worked out. The parameters read any other text themselves."""
    if any(mark in text for mark in ("/", "√", "sqrt")):
        with suppress(InputError):
            return typed_number(text)
    return text

"""A popover made from the parameters that the model declares."""

from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLineEdit, QScrollArea, QWidget

from artsim.core.errors import InputError
from artsim.core.numbers import exact
from artsim.core.parameters import without
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, button, chooser, column, label, row
from artsim.gui.widgets.screen_room import corner_on, room_on


def _range_text(field: FieldInfo) -> str:
    words = {"gt": "above", "ge": "from", "lt": "below", "le": "up to"}
    limits = (
        f"{word} {getattr(limit, key):,.10g}"
        for key, word in words.items()
        for limit in field.metadata
        if hasattr(limit, key)
    )
    return ", ".join(limits)


class ParameterForm(QFrame):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._session = session
        self.setObjectName("popover")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFixedWidth(round(600 * session.zoom))
        model = session.experiment.model
        # The toolbar has the controls for vigilance, and for choosing among a model's alternatives.
        fields = without(model.kind.without_selector(model.kind.parameter_type.model_fields), {"rho"})
        # The model's own parameters come before those that all models have.
        names = sorted(fields, key=lambda name: name in ("uncommitted", "max_categories"))
        self.editors = {name: self._editor(name, fields[name]) for name in names}
        self._rows = {name: self._row(self.editors[name], fields[name]) for name in names}
        self.problem = label(style="problem", wrap=True)
        defaults = button("Defaults", "Set these parameters back. Vigilance stays.", self._restore)
        head = row(label(f"{model.title} parameters", "title"), STRETCH, defaults)
        self._page = QWidget()
        self._scroller = QScrollArea(widgetResizable=True)
        self._page.setLayout(
            column(head, *self._rows.values(), self.problem, spacing=10, margins=(16, 12, 16, 14))
        )
        self._scroller.setWidget(self._page)
        for each in (self._page, self._scroller.viewport()):
            each.setAutoFillBackground(False)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._scroller))
        session.edited.connect(self._refresh)

    def show_at(self, corner: QPoint) -> None:
        self.move(corner)
        self._refresh()
        self.show()
        self._fit()  # the rows know their heights only once they are shown

    def _editor(self, name: str, field: FieldInfo) -> QWidget:
        if field.annotation is bool:
            box = QCheckBox()
            box.clicked.connect(lambda on: self._set(name, on))
            return box
        if get_origin(field.annotation) is Literal:
            choices = chooser(name)
            for choice in get_args(field.annotation):
                is_abbreviation = choice.endswith(("+", "-"))
                choices.addItem(choice.upper() if is_abbreviation else choice.capitalize(), choice)
            choices.activated.connect(lambda: self._set(name, choices.currentData()))
            return choices
        # Text, where a spin box would round 0.0001 and read "0,7" by the locale.
        line = QLineEdit()
        if field.default is None:
            line.setPlaceholderText("none" if name == "max_categories" else "automatic")
        line.editingFinished.connect(lambda: self._set(name, line.text()))
        return line

    def _row(self, editor: QWidget, field: FieldInfo) -> QWidget:
        title = field.title or ""
        meaning = field.description or ""
        limits = _range_text(field)
        editor.setAccessibleName(title)
        editor.setAccessibleDescription(f"{meaning} {limits}".strip())
        if not isinstance(editor, QCheckBox):
            editor.setFixedWidth(round(112 * self._session.zoom))
        heading = row(label(title, "strong"), label(limits, "fine"), STRETCH)
        words = column(heading, label(meaning, "remark", wrap=True), spacing=1)
        holder = QWidget()
        holder.setLayout(row(words, column(editor, STRETCH), spacing=12, grow=words))
        return holder

    def _refresh(self) -> None:
        values = self._session.experiment.model.parameters.in_use()
        for name, editor in self.editors.items():
            value: Any = values.get(name)
            self._rows[name].setVisible(name in values)
            if isinstance(editor, QCheckBox):
                editor.setChecked(bool(value))
            elif isinstance(editor, QComboBox):
                editor.setCurrentIndex(editor.findData(value))
            elif isinstance(editor, QLineEdit):
                editor.setText("" if value is None else exact(value))
        self._say("")

    def _say(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self._fit()
        if problem:
            self._scroller.verticalScrollBar().setValue(self._page.height())

    def _fit(self) -> None:
        """As high as its rows. On a screen that is too low for them, they scroll."""
        border = 2 * self.frameWidth()
        screen = self.screen()
        wanted = self._page.heightForWidth(self.width() - border) + border
        is_cut = wanted > screen.availableSize().height()
        policy = Qt.ScrollBarPolicy
        self._scroller.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if is_cut else policy.ScrollBarAlwaysOff
        )
        place = self.geometry()
        place.setHeight(min(wanted, room_on(screen).height()))
        place.moveTopLeft(corner_on(screen, place))
        self.setGeometry(place)

    def _set(self, name: str, value: object) -> None:
        experiment = self._session.experiment
        if name not in experiment.model.parameters.in_use():
            return
        try:
            changed = experiment.with_parameters({name: value})
        except InputError as error:
            self._say(str(error))
            return
        if changed.model.parameters.in_use() == experiment.model.parameters.in_use():
            self._refresh()
        else:
            self._session.edit(f"Change {self.editors[name].accessibleName()}", lambda _: changed)

    def _restore(self) -> None:
        model = self._session.experiment.model
        rho = {"rho": model.parameters.rho}
        self._session.edit("Restore Defaults", lambda old: old.with_model(model.kind).with_parameters(rho))

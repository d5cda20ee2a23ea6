"""A popover made from the parameters that the model declares."""

from pydantic.fields import FieldInfo
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea, QWidget

from artsim.core.parameters import without
from artsim.gui.panels.toolbar.parameter_editors import ParameterEditors
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, button, column, label, row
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
        names = sorted(fields, key=lambda name: name in ("uncommitted", "max_categories", "strict"))
        self._editors = ParameterEditors(session, names, self)
        self._editors.refused.connect(self._say)
        self._editors.unchanged.connect(self._refresh)
        self.editors = self._editors.by_name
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

    def _row(self, editor: QWidget, field: FieldInfo) -> QWidget:
        title = field.title or ""
        meaning = field.description or ""
        limits = _range_text(field)
        editor.setAccessibleDescription(f"{meaning} {limits}".strip())
        if not isinstance(editor, QCheckBox):
            editor.setFixedWidth(round(140 * self._session.zoom))
        heading = row(label(title, "strong"), label(limits, "fine"), STRETCH)
        words = column(heading, label(meaning, "remark", wrap=True), spacing=1)
        holder = QWidget()
        holder.setLayout(row(words, column(editor, STRETCH), spacing=12, grow=words))
        return holder

    def _refresh(self) -> None:
        self._editors.refresh()
        in_use = self._session.experiment.model.parameters.in_use()
        for name, each in self._rows.items():
            each.setVisible(name in in_use)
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

    def _restore(self) -> None:
        model = self._session.experiment.model
        rho = {"rho": model.parameters.rho}
        self._session.edit("Restore Defaults", lambda old: old.with_model(model.kind).with_parameters(rho))

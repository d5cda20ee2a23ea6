"""Picks one of the data's classes, none, or a new one."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QPixmap, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit

from artsim.gui.state.session import Session
from artsim.gui.widgets.dialogs import FormDialog
from artsim.gui.widgets.error_guard import ErrorGuarded

_MOST_LISTED = 100


def _offered_classes(session: Session) -> tuple[str, ...]:
    """The data's classes. Data without any is offered A and B."""
    names = session.experiment.data.class_names or ()
    return (*names, *("A", "B")[len(names) :]) if names in ((), ("A",)) else names[:_MOST_LISTED]


def chosen_class(session: Session) -> str:
    name = session.view.class_name
    return _offered_classes(session)[0] if name is None else name


class ClassChooser(ErrorGuarded, QComboBox):
    chosen = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=6)
        self._session = session
        self._listed: tuple[object, ...] = ()
        self.setAccessibleName("Class")
        self.setToolTip("The class that the teacher gives")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(self._choose)
        session.edited.connect(self._refresh)
        session.watch(self, ("class_name", "dark"), self._refresh)
        self._refresh()

    @property
    def current(self) -> str:
        return chosen_class(self._session)

    def show_class(self, name: str) -> None:
        self._session.change_view(class_name=name)

    def _refresh(self) -> None:
        name = self.current
        names = _offered_classes(self._session)
        names += (name,) * (bool(name) and name not in names)
        if (names, self._session.theme) != self._listed:
            self._listed = names, self._session.theme
            self.clear()
            for colour_index, each in enumerate(names):
                swatch = QPixmap(10, 10)
                swatch.fill(self._session.theme.category(colour_index))
                self.addItem(QIcon(swatch), each, each)
            self.addItem("No class", "")
            self.addItem("New class…")
        self.setCurrentIndex(names.index(name) if name else len(names))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignore the wheel, so that scrolling past cannot change a class."""
        event.ignore()

    def _choose(self) -> None:
        if self.currentData() is not None:
            self._take(self.currentData())
            return
        self._refresh()
        name = QLineEdit(maxLength=200)
        dialog = FormDialog(self, "New Class", {"Name": name}, "Add")
        dialog.accepted.connect(lambda: self._take(name.text().strip()))
        dialog.open()

    def _take(self, name: str) -> None:
        self.show_class(name)
        self.chosen.emit(name)

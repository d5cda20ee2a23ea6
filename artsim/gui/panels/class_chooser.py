"""Picks one of the data's classes, none, or a new one."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QPixmap, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit

from artsim.gui.state.session import Session
from artsim.gui.widgets.dialogs import FormDialog
from artsim.gui.widgets.error_guard import Contained

_MOST_LISTED = 100


class ClassChooser(Contained, QComboBox):
    chosen = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=6)
        self._session = session
        self._listed: tuple[object, ...] = ()
        self.current = ""
        self.setAccessibleName("Class")
        self.setToolTip("The class that the teacher gives")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(self._choose)
        session.replaced.connect(self._start)
        for signal in (session.edited, session.restyled):
            signal.connect(lambda: self.show_class(self.current))
        self._start()

    def _names(self) -> tuple[str, ...]:
        """Data without classes is offered two, to begin with."""
        names = self._session.experiment.data.class_names or ()
        return (*names, *("A", "B")[len(names) :]) if names in ((), ("A",)) else names[:_MOST_LISTED]

    def _start(self) -> None:
        self.show_class(self._names()[0])

    def show_class(self, name: str) -> None:
        self.current, names = name, self._names()
        names += (name,) * (bool(name) and name not in names)
        if (names, self._session.theme) != self._listed:
            self._listed = names, self._session.theme
            self.clear()
            for hue, each in enumerate(names):
                swatch = QPixmap(10, 10)
                swatch.fill(self._session.theme.category(hue))
                self.addItem(QIcon(swatch), each, each)
            self.addItem("No class", "")
            self.addItem("New class…")
        self.setCurrentIndex(names.index(name) if name else len(names))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling that strays over it must not give a pattern another class."""
        event.ignore()

    def _choose(self) -> None:
        if self.currentData() is not None:
            self._take(self.currentData())
            return
        self.show_class(self.current)
        name = QLineEdit(maxLength=200)
        dialog = FormDialog(self, "New Class", {"Name": name}, "Add")
        dialog.accepted.connect(lambda: self._take(name.text().strip()))
        dialog.open()

    def _take(self, name: str) -> None:
        self.show_class(name)
        self.chosen.emit(name)

"""A window's size and open tools, as it was left."""

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMainWindow

from artsim.gui.features.main_view.view import MainView
from artsim.gui.panels.registry import TABS
from artsim.gui.state.settings import get_setting, set_setting
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.screen_room import FRAME, corner_on, room_on


class _ScreenFitter(ErrorGuarded, QObject):
    """Shrinks a new window to its screen, and brings it wholly onto it as it is first shown."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._shrink_to(window.screen())
        window.installEventFilter(self)

    def _shrink_to(self, screen: QScreen) -> None:
        self._screen = screen
        if not self._window.isMaximized():
            self._window.resize(self._window.size().boundedTo(room_on(screen)))

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._window.removeEventFilter(self)
            if self._window.testAttribute(Qt.WidgetAttribute.WA_Moved):  # or else the system places it
                self._place()
        return False

    def _place(self) -> None:
        window = self._window
        screen = QGuiApplication.screenAt(window.geometry().center()) or self._screen
        if screen is not self._screen:
            self._shrink_to(screen)
        corner = corner_on(screen, QRect(window.pos(), window.size().grownBy(FRAME)))
        if corner != window.pos() and not window.isMaximized():
            # Once it has been created, `move` would take the corner for that of its contents.
            window.setGeometry(QRect(corner + QPoint(FRAME.left(), FRAME.top()), window.size()))


def restore_layout(window: QMainWindow, main_view: MainView) -> None:
    if not window.restoreGeometry(get_setting("geometry", QByteArray)):
        window.resize(1280, 720)
    _ScreenFitter(window)
    main_view.session.change_view(shows_map=get_setting("map", bool))
    tabs = {kind.title: kind for kind in TABS if not kind.needs_column}  # the circuit is always seen first
    if tab := tabs.get(get_setting("tab", str)):
        main_view.drawer.open(tab)


def save_layout(main_view: MainView, geometry: QByteArray) -> None:
    set_setting("geometry", geometry)
    set_setting("map", main_view.session.view.shows_map)
    set_setting("tab", main_view.drawer.current.title if main_view.drawer.current else "")

"""Turns a window into the full-screen lecture, and back, with the lecturer's notes on another display."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QBoxLayout, QMainWindow

from artsim.gui.features.main_view.view import MainView
from artsim.gui.state.settings import get_setting, set_setting
from artsim.gui.widgets.screen_room import FRAME
from artsim.gui.widgets.shortcuts import key_name, lessons_key_name

if TYPE_CHECKING:
    from artsim.gui.features.lecture.notes import Notes
    from artsim.gui.features.lecture.screen import LectureScreen


def _remembered() -> QScreen | None:
    name = get_setting("display", str)
    return next((each for each in QGuiApplication.screens() if each.name() == name), None) if name else None


def _other_than(screen: QScreen) -> QScreen | None:
    return next((each for each in QGuiApplication.screens() if each is not screen), None)


class Projector:
    def __init__(self, window: QMainWindow, main_view: MainView, pages: QBoxLayout) -> None:
        self._window = window
        self._main_view = main_view
        self._pages = pages
        self.lecture: LectureScreen | None = None
        self.geometry_before: QByteArray | None = None  # while a lecture is on
        self.notes: Notes | None = None
        self._screen = window.screen()  # the lecture's
        self._lesson_was_open = False
        main_view.guide.turned.connect(self._follow_lesson)

    def toggle(self) -> None:
        if self.geometry_before:
            self.leave()
        else:
            self.start()

    def start(self) -> None:
        """Until a display is chosen, a lesson goes to the second one, and leaves the first to the notes."""
        if self.geometry_before:
            return
        usual = self._window.screen()
        if self._main_view.guide.lesson and usual is QGuiApplication.primaryScreen():
            usual = _other_than(usual) or usual
        self.enter(_remembered() or usual)

    def choose(self, screen: QScreen) -> None:
        set_setting("display", screen.name())
        self.enter(screen)

    def enter(self, screen: QScreen) -> None:
        from artsim.gui.features.lecture.screen import LectureScreen  # not at start-up

        window = self._window
        main_view = self._main_view
        self.geometry_before = self.geometry_before or window.saveGeometry()
        if not self.lecture:
            self.lecture = LectureScreen(main_view.workspace.context, main_view.guide)
            self.lecture.controls.left.connect(self.leave)
            self.lecture.hide()
            self._pages.addWidget(self.lecture)
        main_view.drawer.open(None)
        main_view.hide()
        if not main_view.session.view.lecture:
            main_view.session.change_view(lecture="all", scroll={}, table_selections={})
            main_view.guide.show_focus()
        window.menuBar().setFixedHeight(0)  # hiding it would disable its shortcuts
        window.setMinimumSize(640, 400)  # whatever the panels ask for at the last zoom
        if screen is not window.screen():
            window.showNormal()
            window.setScreen(screen)
            window.move(screen.geometry().topLeft())
        window.showFullScreen()
        self.lecture.show()
        self.lecture.setFocus()
        self._screen = screen
        if self.notes and self.notes.isVisible():
            self.show_notes()
        self._lesson_was_open = False
        self._follow_lesson()
        if not main_view.guide.lesson:
            main_view.session.tell(
                f"{key_name('PgDown')} and {key_name('PgUp')} step. Q asks before each decision. "
                f"{lessons_key_name()} lists the lessons. B blanks the screen, and Esc leaves."
            )

    def _follow_lesson(self) -> None:
        """The notes open with a lesson, but not on a display that may be the room's."""
        is_open = self._main_view.guide.lesson is not None
        is_projected = self._screen is _remembered() or self._screen is not QGuiApplication.primaryScreen()
        if is_open and not self._lesson_was_open and is_projected and _other_than(self._screen):
            self.show_notes()
        self._lesson_was_open = is_open

    def toggle_notes(self) -> None:
        if self.notes and self.notes.isVisible():
            self.notes.hide()
        else:
            self.start()
            self.show_notes()

    def show_notes(self) -> None:
        """They fill the other display. With only one, they float over the lecture, for a rehearsal."""
        from artsim.gui.features.lecture.notes import Notes  # not at start-up

        if not self.lecture or not self.geometry_before:
            return
        if not self.notes:
            self.notes = Notes(
                self._window, self._main_view.session, self._main_view.guide, self.lecture.blank
            )
            self.notes.swapped.connect(lambda: self.choose(_other_than(self._screen) or self._screen))
        other = _other_than(self._screen)
        self.notes.swap.setVisible(other is not None)
        if other:
            self.notes.hide()  # or a window manager may keep it where it is
            self.notes.setScreen(other)
            self.notes.setGeometry(other.availableGeometry().marginsRemoved(FRAME))
        self.notes.show()

    def leave(self) -> None:
        if not self.lecture or not self.geometry_before:
            return
        window = self._window
        main_view = self._main_view
        bar = window.menuBar()
        main_view.session.change_view(lecture="all", demo="", shows_sketchpad=False)  # which closes its tab
        self.lecture.hide()
        if self.notes:
            self.notes.hide()
        main_view.session.change_view(lecture="", zoom=1, scroll={}, table_selections={})
        main_view.guide.show_focus()
        bar.setMaximumHeight(window.maximumHeight())
        window.showNormal()
        window.restoreGeometry(self.geometry_before)
        self.geometry_before = None
        window.setMinimumSize(main_view.minimumWidth(), main_view.minimumHeight() + bar.sizeHint().height())
        main_view.show()
        main_view.setFocus()

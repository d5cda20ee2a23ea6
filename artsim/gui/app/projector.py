"""Turns a window into the full-screen lecture, and back."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QBoxLayout, QMainWindow

from artsim.gui.features.main_view.view import MainView
from artsim.gui.state.settings import get_setting, set_setting
from artsim.gui.widgets.shortcuts import key_name, lessons_key_name

if TYPE_CHECKING:
    from artsim.gui.features.lecture.screen import LectureScreen


class Projector:
    def __init__(self, window: QMainWindow, main_view: MainView, pages: QBoxLayout) -> None:
        self._window = window
        self._main_view = main_view
        self._pages = pages
        self.lecture: LectureScreen | None = None
        self.geometry_before: QByteArray | None = None  # while a lecture is on

    def toggle(self) -> None:
        if self.geometry_before:
            self.leave()
        else:
            screens = {screen.name(): screen for screen in QGuiApplication.screens()}
            self.enter(screens.get(get_setting("display", str), self._window.screen()))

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
        main_view.session.tell(
            f"{key_name('PgDown')} and {key_name('PgUp')} step. Q asks before each decision. "
            f"{lessons_key_name()} lists the lessons. Esc leaves."
        )

    def leave(self) -> None:
        if not self.lecture or not self.geometry_before:
            return
        window = self._window
        main_view = self._main_view
        bar = window.menuBar()
        main_view.session.change_view(lecture="all", demo="", shows_sketchpad=False)  # which closes its tab
        self.lecture.hide()
        main_view.session.change_view(lecture="", zoom=1, scroll={}, table_selections={})
        main_view.guide.show_focus()
        bar.setMaximumHeight(window.maximumHeight())
        window.showNormal()
        window.restoreGeometry(self.geometry_before)
        self.geometry_before = None
        window.setMinimumSize(main_view.minimumWidth(), main_view.minimumHeight() + bar.sizeHint().height())
        main_view.show()
        main_view.setFocus()

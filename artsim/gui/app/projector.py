"""Turns a window into the full-screen lecture, and back."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QBoxLayout, QMainWindow

from artsim.gui.features.main_view.stage import Stage
from artsim.gui.state.settings import recall, remember
from artsim.gui.widgets.shortcuts import key_name, lessons_key_name

if TYPE_CHECKING:
    from artsim.gui.features.lecture.screen import LectureScreen


class Projector:
    def __init__(self, window: QMainWindow, stage: Stage, pages: QBoxLayout) -> None:
        self._window, self._stage, self._pages = window, stage, pages
        self.lecture: LectureScreen | None = None
        self.geometry_before: QByteArray | None = None  # while a lecture is on

    def toggle(self) -> None:
        if self.geometry_before:
            self.leave()
        else:
            screens = {screen.name(): screen for screen in QGuiApplication.screens()}
            self.enter(screens.get(recall("display", str), self._window.screen()))

    def choose(self, screen: QScreen) -> None:
        remember("display", screen.name())
        self.enter(screen)

    def enter(self, screen: QScreen) -> None:
        from artsim.gui.features.lecture.screen import LectureScreen  # not at start-up

        window, stage = self._window, self._stage
        self.geometry_before = self.geometry_before or window.saveGeometry()
        if not self.lecture:
            self.lecture = LectureScreen(stage.workspace.context, stage.guide)
            self.lecture.hide()
            self._pages.addWidget(self.lecture)
        stage.drawer.open(None)
        stage.hide()
        if not stage.session.view.lecture:
            stage.session.change_view(lecture="all", scroll={}, table_selections={})
            stage.guide.show_focus()
        window.menuBar().setFixedHeight(0)  # hidden, it would take its keys with it
        window.setMinimumSize(640, 400)  # whatever the panels ask for at the last zoom
        if screen is not window.screen():
            window.showNormal()
            window.setScreen(screen)
            window.move(screen.geometry().topLeft())
        window.showFullScreen()
        self.lecture.show()
        self.lecture.setFocus()
        stage.session.tell(
            f"{key_name('PgDown')} and {key_name('PgUp')} step. Q asks before each decision. "
            f"{lessons_key_name()} lists the lessons. Esc leaves."
        )

    def leave(self) -> None:
        if not self.lecture or not self.geometry_before:
            return
        window, stage, bar = self._window, self._stage, self._window.menuBar()
        stage.session.change_view(lecture="all", demo="", shows_sketchpad=False)  # which closes its tab
        self.lecture.hide()
        stage.session.change_view(lecture="", zoom=1, scroll={}, table_selections={})
        stage.guide.show_focus()
        bar.setMaximumHeight(window.maximumHeight())
        window.showNormal()
        window.restoreGeometry(self.geometry_before)
        self.geometry_before = None
        window.setMinimumSize(stage.minimumWidth(), stage.minimumHeight() + bar.sizeHint().height())
        stage.show()
        stage.setFocus()

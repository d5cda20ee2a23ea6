"""The main window: a main view with menus, its file, and a saved layout."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from artsim.files.examples import FIRST_EXAMPLE, example
from artsim.files.experiment_file import Saved
from artsim.files.lessons import SUFFIX as LESSON
from artsim.files.sources import Opened
from artsim.gui.app.menu_bar import fill_menu_bar
from artsim.gui.app.projector import Projector
from artsim.gui.app.recovery import Recovery, RecoveryFile
from artsim.gui.app.window_layout import restore_layout, save_layout
from artsim.gui.features.editor.editor import Editor
from artsim.gui.features.main_view.view import MainView
from artsim.gui.features.writing.closing import after_exports, exports_under_way
from artsim.gui.features.writing.tasks import Task
from artsim.gui.state.settings import get_setting, set_setting
from artsim.gui.state.view_state import STYLE, ViewState
from artsim.gui.state.worker import Worker, close_workers
from artsim.gui.widgets.controls import column, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.preloading import preload_pyqtgraph
from artsim.gui.widgets.style import apply_theme
from artsim.sim.frame import Frame
from artsim.sim.run import Run


class Window(ErrorGuarded, QMainWindow):
    opened: ClassVar[list["Window"]] = []  # keeps each alive until it is closed

    def __init__(self, opened: Opened, recovered_from: RecoveryFile | None = None) -> None:
        super().__init__()
        self.main_view = main_view = MainView(Frame(Run.pending(opened.experiment), -1), ViewState())
        self.session = main_view.session
        self._document = main_view.document
        self.recovery = Recovery(self.session, main_view.document, main_view.library.author, recovered_from)
        self._may_close = False
        self._preloader = Worker(self)
        page = QWidget()
        pages = row(main_view)
        self.projector = Projector(self, main_view, pages)
        self.editor = Editor(main_view, pages, self.projector.leave)
        page.setLayout(column(self.editor.bar, pages, spacing=0, grow=pages))
        self.setCentralWidget(page)
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_menu_bar(self)
        main_view.toolbar.lecture.clicked.connect(self.toggle_lecture)

        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self._follow_theme()
        self._restyle()
        self.session.watch(self, STYLE, self._restyle)
        main_view.document.changed.connect(self._show_title)
        main_view.sources.start(opened, is_safe=recovered_from is None)
        if recovered_from:
            self.recovery.restore()
        restore_layout(self, main_view)
        main_view.setFocus()
        Window.opened.append(self)

    def open_another(self) -> None:
        window = Window(Opened(Saved(example(FIRST_EXAMPLE))))
        window.move(self.x() + 32, self.y() + 32)
        window.show()

    @property
    def lecture(self) -> QWidget | None:
        return self.projector.lecture

    def toggle_lecture(self) -> None:
        self.projector.toggle()

    def escape(self) -> None:
        if self.projector.geometry_before:
            self.projector.leave()
        else:
            self.main_view.setFocus()
            self.session.pin(None)

    def choose_theme(self, name: str) -> None:
        set_setting("theme", name)
        for window in Window.opened:
            window._follow_theme()

    def _follow_theme(self) -> None:
        is_system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.session.change_view(
            dark={"light": False, "dark": True}.get(get_setting("theme", str), is_system_dark)
        )

    def _restyle(self) -> None:
        apply_theme(self, self.session.theme, self.session.zoom)

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self._document.title.replace('[*]', '[*][*]')}[*] – artsim")
        self.setWindowModified(self._document.is_modified)

    def _focus_main_widget(self) -> None:
        pages = self.lecture, self.editor.page
        next((page for page in pages if page and page.isVisible()), self.main_view).setFocus()

    def _has_lost_focus(self) -> bool:
        focused = self.focusWidget()
        return not (focused and focused.isVisible() and focused.isEnabled())

    def showEvent(self, event: QShowEvent) -> None:
        self._preloader.paint(preload_pyqtgraph(), lambda _: None)

    def changeEvent(self, event: QEvent) -> None:
        """Set the focus after a dialog. Qt would give it to the first control, which takes the arrows."""
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self._has_lost_focus():
            self._focus_main_widget()
        super().changeEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt also calls this when the focused control is hidden or disabled. Focus the view instead."""
        if self.focusWidget() and self._has_lost_focus():
            self._focus_main_widget()
            return True
        return super().focusNextPrevChild(forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1 and paths[0].suffix.lower() == LESSON:
            self.main_view.library.open(paths[0])
        elif len(paths) == 1:
            self.main_view.sources.open_path(paths[0])
        else:
            self.session.show_error("Drop one file or one folder at a time.")

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _has_unsaved_work(self) -> bool:
        document = self._document
        author = self.main_view.library.author
        is_writing = document.is_saving or author.is_saving or exports_under_way(self)
        return bool(document.is_modified or author.unsaved or is_writing)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._focus_main_widget()  # commits a name that is being typed
        if self._has_unsaved_work() and not self._may_close:
            event.ignore()
            ask_about_experiment = partial(self._document.after_asking, self.close_without_asking)
            after_exports(self, partial(self.main_view.library.author.after_asking, ask_about_experiment))
        elif self in Window.opened:
            Window.opened.remove(self)
            for task in self.findChildren(Task):
                task.cancel()
            save_layout(self.main_view, self.projector.geometry_before or self.saveGeometry())
            self.editor.close()
            self.main_view.workspace.shut_down()
            close_workers(self)  # including the lecture's, which are outside the main view
            self.recovery.close()

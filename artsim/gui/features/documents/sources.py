"""Where a window's work comes from: examples, files, the clipboard, generators and blank sheets."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from artsim.analysis.suggestion import prepare, with_suggested_vigilance
from artsim.core.progress import Progress
from artsim.files.examples import example, example_groups
from artsim.files.experiment_file import SUFFIX, Saved, is_experiment_file
from artsim.files.lessons import SUFFIX as LESSON
from artsim.files.reading import (
    AUTOMATIC,
    FILE_PATTERNS,
    Attempt,
    Pasted,
    attempt_file,
    attempt_test_file,
    layout_for,
)
from artsim.files.sources import Opened, Origin, open_source
from artsim.gui.features.documents.document import Document
from artsim.gui.features.documents.preview import Preview, Reader
from artsim.gui.state.session import Session
from artsim.gui.state.settings import recent_files, remember_file
from artsim.gui.state.slow_edits import SlowEdits
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.asking import Button, ask_to_open, message_box
from artsim.gui.widgets.controls import menu_text
from artsim.gui.widgets.dialogs import ask_grid, ask_points
from artsim.gui.widgets.menus import add
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.navigation import Bookmark
from artsim.sim.new_data import lost_by_rereading, with_new_rows, with_reread_rows
from artsim.sim.typed_edits import empty_problem

Result = TypeVar("Result")


def _ready_to_show(data: Dataset) -> None:
    """On a worker: the canvas's library takes a fifth of a second to import, which would stall the window."""
    if not data.is_patterns:
        import_module("pyqtgraph")


def _example_to_show(name: str) -> Experiment:
    experiment = example(name)
    _ready_to_show(experiment.data)
    return experiment


def _as_opened(then: Callable[[Opened], object], attempt: Attempt) -> None:
    if attempt.source and attempt.reading:
        then(Opened.out_of(Origin(attempt.source, attempt.choices, attempt.reading)))


class Sources(QObject):
    lesson_chosen = Signal(Path)

    def __init__(self, session: Session, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._document = document
        self._window = window
        self._loader = Worker(self)
        self._reading = ""  # the name of what is being read
        self._loader.reported.connect(self._report)
        self._preparer = Worker(self)
        self._loader.failed.connect(session.show_error)
        # It outlives each preview, so that closing one never waits for a large file.
        self._previewer = Worker(self)
        self._previewer.failed.connect(session.show_error)
        session.replaced.connect(self._loader.cancel)

    # Menus

    def add_makers(self, menu: QMenu, with_keys: bool = False) -> None:
        for text, act, key in (
            ("New Pro&blem", self.new_problem, "Ctrl+Alt+N"),
            ("&New Patterns…", self.new_patterns, "Ctrl+N"),
            ("New &Points", self.new_points, "Ctrl+Shift+N"),
            ("&Generate Points…", self.generate_points, "Ctrl+G"),
            ("&Open…", self.choose_file, "Ctrl+O"),
            ("Open a &Folder of Pictures…", self.choose_folder, ""),
        ):
            add(menu, text, act, *[key] * (with_keys and bool(key)))

    def add_examples(self, menu: QMenu) -> None:
        for k, (group, titles) in enumerate(example_groups().items()):
            parent = menu.addMenu(group) if k else menu
            for name, title in titles.items():
                add(parent, title, partial(self.open_example, name))

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in recent_files():
            add(menu, menu_text(f"{path.name}   ({path.parent})"), partial(self.open_path, path))
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    def menu(self, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        self.add_examples(menu)
        menu.addSeparator()
        self.add_makers(menu)
        return menu

    # Without a file

    def open_experiment(self, experiment: Experiment) -> None:
        self._document.after_asking(partial(self._document.start, Opened(Saved(experiment))))

    def open_example(self, name: str) -> None:
        self._loader.cancel()
        self._loader.submit(lambda _: _example_to_show(name), self.open_experiment, wait_seconds=0.05)

    def new_problem(self) -> None:
        def start() -> None:
            self._document.start(Opened(Saved(empty_problem())))
            self._session.change_view(data_mode="Table")

        self._document.after_asking(start)

    def new_points(self) -> None:
        self.open_experiment(Experiment.of(Dataset.of(np.zeros((0, 2)), "My points")))

    def new_patterns(self) -> None:
        def create(grid: tuple[int, int]) -> None:
            self.open_experiment(
                Experiment.of(Dataset.of(np.zeros((0, grid[0] * grid[1])), "My patterns", grid=grid))
            )

        ask_grid(self._window, "Create Patterns", "The size can be changed later.", (7, 5), create)

    def generate_points(self) -> None:
        ask_points(self._window, lambda data: self.open_experiment(Experiment.of(data)))

    # From a file

    def choose_file(self) -> None:
        ask_to_open(self._window, "Open", (f"*{SUFFIX}", f"*{LESSON}", *FILE_PATTERNS), self.open_path)

    def choose_folder(self) -> None:
        ask_to_open(self._window, "Open a Folder of Pictures", (), self.open_path)

    def open_path(self, path: Path) -> None:
        def start(opened: Opened) -> None:
            remember_file(path)
            self._document.after_asking(partial(self.start, opened._replace(wants_suggestion=True)))

        def open_experiment(progress: Progress) -> Opened:
            opened = open_source(path, AUTOMATIC, progress)
            _ready_to_show(opened.experiment.data)
            return opened

        if path.suffix.lower() == LESSON:
            remember_file(path)
            self.lesson_chosen.emit(path)
        elif is_experiment_file(path):
            self._read(path.name, open_experiment, start)
        else:
            self._open_data(path, start)

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        if not text.strip():
            self._session.show_error(
                "The clipboard holds no text. Copy cells from a spreadsheet, then paste."
            )
            return
        self._open_data(Pasted(text), self._start_pasted)

    def _open_data(self, file: Path | Pasted, then: Callable[[Opened], object]) -> None:
        read = partial(attempt_file, file)

        def first_attempt(progress: Progress) -> Attempt:
            attempt = read(AUTOMATIC, None, progress)
            if attempt.reading:
                _ready_to_show(attempt.reading.dataset)
            return attempt

        self._read(
            file.name, first_attempt, partial(self._preview, file.name, read, partial(_as_opened, then))
        )

    def reconsider(self) -> None:
        if origin := self._document.origin:
            source = origin.source
            choices = origin.choices
            reading = origin.reading
            attempt = Attempt(choices, source.outline, source, reading, None, reading.columns)
            then = partial(_as_opened, partial(self._start_reread, origin))
            self._preview(source.title, partial(attempt_file, source.file), then, attempt)

    def read_test_file(self, then: Callable[[Dataset], object]) -> None:
        """It is previewed only if it is refused."""
        data = self._session.experiment.data
        layout = layout_for(data, self._document.contents().layout)

        def accept(attempt: Attempt) -> None:
            if attempt.reading:
                then(attempt.reading.dataset)
                if not self._session.notice:
                    self._session.tell(f"Test file: {attempt.reading.summary}")

        def open_file(path: Path) -> None:
            read = partial(attempt_test_file, path, layout, data.scale)
            preview = partial(self._preview, path.name, read, accept, is_test_file=True)
            self._read(
                path.name,
                partial(read, AUTOMATIC, None),
                lambda attempt: accept(attempt) if attempt.reading else preview(attempt),
            )

        ask_to_open(self._window, "Open a Test File", FILE_PATTERNS, open_file)

    def start(self, opened: Opened, is_safe: bool = True, remark: str = "") -> None:
        self._document.start(opened, is_safe)
        if not opened.origin:
            return
        summary = f"{remark} {opened.summary}".strip()
        offers = {"Change…": self.reconsider}
        experiment = opened.experiment

        def take(suggested: Experiment) -> None:
            session = self._session
            if suggested.is_suggested:
                is_at_start = session.frame.index < 0
                self._document.amend(suggested, Bookmark(at_end=True) if is_at_start else session.bookmark)
            session.tell(summary, offers)

        self._session.tell(summary, offers)
        if opened.wants_suggestion and not experiment.data.is_binary and not experiment.given:
            status = f"Finding a vigilance… {summary}"
            SlowEdits.of(self._session).start(status, with_suggested_vigilance, take)

    def _start_pasted(self, opened: Opened) -> None:
        experiment = with_new_rows(self._session.experiment, opened.experiment.data)
        self._document.after_asking(partial(self._go_on, opened.holding(experiment), False))

    def _start_reread(self, before: Origin, opened: Opened) -> None:
        if not opened.origin or opened.origin.choices == before.choices:
            return
        document = self._document
        old = self._session.experiment
        new = with_reread_rows(old, opened.experiment.data)
        reread = opened.holding(new)._replace(wants_suggestion=old.is_suggested)
        go_on = partial(self._go_on, reread, not (document.is_modified or document.path))
        if not (losses := lost_by_rereading(old, before.reading.dataset, new)):
            go_on()
            return
        question = f"Read “{before.source.title}” again?"
        box = message_box(
            self._window, question, f"That discards {' and '.join(losses)}.", Button.Discard | Button.Cancel
        )
        box.setDefaultButton(Button.Cancel)
        box.button(Button.Discard).clicked.connect(lambda: go_on())
        box.open()

    def _go_on(self, opened: Opened, is_safe: bool) -> None:
        """Start on rows that were meant for the model on show."""
        old, new = self._session.experiment.model, opened.experiment.model
        remark = f"{old.title} cannot take this data, so the model is now {new.title}."
        self.start(opened, is_safe, "" if type(old) is type(new) else remark)

    def _preview(
        self,
        title: str,
        read: Reader,
        then: Callable[[Attempt], object],
        attempt: Attempt,
        is_test_file: bool = False,
    ) -> None:
        if attempt.error and not attempt.outline.options:  # missing or damaged, which no option mends
            self._session.show_error(str(attempt.error))
        else:
            if attempt.reading and not attempt.reading.dataset.is_binary and not is_test_file:
                model = Experiment.of(attempt.reading.dataset).model
                self._preparer.submit(lambda _: prepare(model), lambda _: None)  # while the user looks
            Preview(
                self._window, self._session.theme, self._previewer, title, attempt, read, then, is_test_file
            ).open()

    def _read(self, name: str, read: Callable[[Progress], Result], then: Callable[[Result], object]) -> None:
        def arrived(result: Result) -> None:
            self._session.tell("")
            then(result)

        self._loader.cancel()
        self._reading = name
        self._report(0)
        self._loader.submit(read, arrived)

    def _report(self, share: float) -> None:
        status = f"Reading {self._reading}… {share:.0%}" if share else f"Reading {self._reading}…"
        self._session.tell(status, {"Cancel": self._cancel})

    def _cancel(self) -> None:
        self._loader.cancel()
        self._session.tell("")

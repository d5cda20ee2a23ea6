"""Where a window's work comes from: examples, files, the clipboard, generators and blank sheets."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from artsim.files.examples import example, example_groups
from artsim.files.experiment_file import SUFFIX, Saved
from artsim.files.lessons import SUFFIX as LESSON
from artsim.files.reading import FILE_PATTERNS, Choices, layout_of, load_text, read_like
from artsim.files.reading.choices import AUTOMATIC
from artsim.files.reading.problems import BAD_CELL_ADVICE
from artsim.files.reading.progress import Progress
from artsim.files.sources import Opened, Origin, open_source
from artsim.gui.features.documents.document import Document
from artsim.gui.features.documents.preview import Preview
from artsim.gui.features.lecture.library import Shelf
from artsim.gui.state.session import Session
from artsim.gui.state.settings import recent_files, remember_file
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.asking import Button, ask_to_open, message_box
from artsim.gui.widgets.controls import menu_text
from artsim.gui.widgets.dialogs import ask_grid, ask_points
from artsim.gui.widgets.menus import add
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.new_data import lost_by_rereading, with_new_rows, with_reread_rows

Result = TypeVar("Result")


def _ready_to_show(experiment: Experiment) -> Experiment:
    """On a worker: the canvas's library takes a fifth of a second to import, which would stall the window."""
    if not experiment.data.is_patterns:
        import_module("pyqtgraph")
    return experiment


class Sources(QObject):
    def __init__(self, session: Session, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._document, self._window = session, document, window
        self._loader = Worker(self)
        self._loader.reported.connect(self._report)
        self._loader.failed.connect(self._complain)
        self._read_again: Callable[[Choices], object] | None = None
        session.replaced.connect(self._loader.cancel)

    # Menus

    def add_makers(self, menu: QMenu, with_keys: bool = False) -> None:
        for text, act, key in (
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
        self._loader.submit(lambda _: _ready_to_show(example(name)), self.open_experiment, patience=0.05)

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

    def open_path(self, path: Path, choices: Choices = AUTOMATIC) -> None:
        if path.suffix.lower() == LESSON and (shelf := self._window.findChild(Shelf)):
            remember_file(path)
            shelf.open(path)
            return

        def arrived(opened: Opened) -> None:
            remember_file(path)
            self._preview(opened, self._start_after_asking)

        def read(progress: Progress) -> Opened:
            opened = open_source(path, choices, progress)
            _ready_to_show(opened.experiment)
            return opened

        self._read(path.name, read, arrived)
        self._read_again = partial(self.open_path, path)

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        if not text.strip():
            self._session.complain("The clipboard holds no text. Copy cells from a spreadsheet, then paste.")
            return
        self._open_text(text, AUTOMATIC)

    def _open_text(self, text: str, choices: Choices) -> None:
        self._read(
            "the pasted cells",
            lambda _: Opened.of(load_text(text, "Pasted cells"), choices),
            partial(self._preview, then=self._start_pasted),
        )
        self._read_again = partial(self._open_text, text)

    def reconsider(self) -> None:
        if origin := self._document.origin:
            saved = Saved(Experiment.of(origin.reading.dataset), layout=origin.reading.layout)
            self._preview(Opened(saved, origin=origin), partial(self._start_reread, origin))

    def read_test_file(self, then: Callable[[Dataset], object]) -> None:
        data = self._session.experiment.data
        layout = self._document.contents().layout or layout_of(data)

        def read(path: Path) -> None:
            self._read(
                path.name, partial(read_like, path, layout, data.scale), lambda reading: then(reading.dataset)
            )

        ask_to_open(self._window, "Open a Test File", FILE_PATTERNS, read)

    def start(self, opened: Opened, is_safe: bool = True, remark: str = "") -> None:
        self._document.start(opened, is_safe)
        if opened.origin:
            self._session.tell(f"{remark} {opened.summary}".strip(), {"Change…": self.reconsider})

    def _start_after_asking(self, opened: Opened) -> None:
        self._document.after_asking(partial(self.start, opened))

    def _start_pasted(self, opened: Opened) -> None:
        experiment = with_new_rows(self._session.experiment, opened.experiment.data)
        self._document.after_asking(partial(self._go_on, opened.holding(experiment), False))

    def _start_reread(self, before: Origin, opened: Opened) -> None:
        if not opened.origin or opened.origin.choices == before.choices:
            return
        document, old = self._document, self._session.experiment
        new = with_reread_rows(old, opened.experiment.data)
        go_on = partial(self._go_on, opened.holding(new), not (document.is_modified or document.path))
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

    def _preview(self, opened: Opened, then: Callable[[Opened], object]) -> None:
        if opened.origin:
            Preview(self._window, self._session.theme, opened, then).open()
        else:
            then(opened)

    def _read(self, name: str, read: Callable[[Progress], Result], then: Callable[[Result], object]) -> None:
        def arrived(result: Result) -> None:
            self._session.tell("")
            then(result)

        self._loader.cancel()
        self._read_again = None
        self._report(f"Reading {name}…")
        self._loader.submit(
            lambda report: read(lambda share: report(f"Reading {name}… {share:.0%}")), arrived
        )

    def _report(self, status: str) -> None:
        self._session.tell(status, {"Cancel": self._cancel})

    def _complain(self, message: str) -> None:
        offers = {}
        if self._read_again and message.endswith(BAD_CELL_ADVICE):
            offers["Leave it out"] = partial(self._read_again, Choices(skips_bad_columns=True))
        self._session.tell(message, offers, is_error=True)

    def _cancel(self) -> None:
        self._loader.cancel()
        self._session.tell("")

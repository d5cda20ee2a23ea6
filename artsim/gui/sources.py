"""Where a window's data comes from: examples, files, generators and blank sheets."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from artsim.files.examples import example, example_titles
from artsim.files.reading import FILE_PATTERNS, Reading, read
from artsim.gui.controls.dialogs import ask_grid, ask_points
from artsim.gui.controls.menus import add
from artsim.gui.session import Session
from artsim.gui.worker import Worker
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment


class Sources(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self._loader = Worker(self)
        self._loader.reported.connect(self._report)
        self._loader.failed.connect(session.complain)
        session.replaced.connect(self._loader.cancel)

    def close(self) -> None:
        self._loader.close()

    def add_makers(self, menu: QMenu, with_keys: bool = False) -> None:
        for text, act, key in (
            ("&New Patterns…", self.new_patterns, "Ctrl+N"),
            ("New &Points", self.new_points, "Ctrl+Shift+N"),
            ("&Generate Points…", self.generate_points, "Ctrl+G"),
            ("&Open…", self.choose_file, "Ctrl+O"),
        ):
            add(menu, text, act, *[key] * with_keys)

    def add_examples(self, menu: QMenu) -> None:
        for name, title in example_titles().items():
            add(menu, title, partial(self.open_example, name))

    def menu(self, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        self.add_examples(menu)
        menu.addSeparator()
        self.add_makers(menu)
        return menu

    def open_example(self, name: str) -> None:
        self._session.open(example(name))

    def _open_data(self, data: Dataset) -> None:
        self._session.open(Experiment.of(data))

    def new_points(self) -> None:
        self._open_data(Dataset.of(np.zeros((0, 2)), "My points"))

    def new_patterns(self) -> None:
        def create(grid: tuple[int, int]) -> None:
            self._open_data(Dataset.of(np.zeros((0, grid[0] * grid[1])), "My patterns", grid=grid))

        ask_grid(self._window, "Create Patterns", "The size can be changed later.", (7, 5), create)

    def generate_points(self) -> None:
        ask_points(self._window, self._open_data)

    def choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open", "", f"Data ({' '.join(FILE_PATTERNS)});;All files (*)"
        )
        if name:
            self.open_path(Path(name))

    def open_path(self, path: Path) -> None:
        self._report(f"Reading {path.name}…")
        self._loader.submit(
            lambda report: read(path, progress=lambda share: report(f"Reading {path.name}… {share:.0%}")),
            self._adopt,
        )

    def _report(self, status: str) -> None:
        self._session.tell(status, cancel=self._cancel)

    def _cancel(self) -> None:
        self._loader.cancel()
        self._session.tell("")

    def _adopt(self, reading: Reading) -> None:
        self._open_data(reading.dataset)
        self._session.tell(reading.summary)

"""Where a window's work comes from besides files, and the menus that list all of them."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from artsim.files.examples import example, example_groups
from artsim.files.experiment_file import Saved
from artsim.files.sources import Opened
from artsim.gui.features.documents.files import Files
from artsim.gui.state.settings import recent_files
from artsim.gui.widgets.controls import menu_text
from artsim.gui.widgets.dialogs import ask_grid, ask_points
from artsim.gui.widgets.menus import add
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.typed_edits import empty_problem

_MOST_LISTED = 16


class Sources(Files):
    # Menus

    def add_makers(self, menu: QMenu, with_keys: bool = False) -> None:
        def add_entry(text: str, act: Callable[[], None], key: str) -> None:
            add(menu, text, act, *([key] if with_keys else []))

        add_entry("New Pro&blem", self.new_problem, "Ctrl+Alt+N")
        add_entry("&New Patterns…", self.new_patterns, "Ctrl+N")
        add_entry("New &Points", self.new_points, "Ctrl+Shift+N")
        add_entry("&Generate Points…", self.generate_points, "Ctrl+G")
        menu.addSeparator()
        add_entry("&Open…", self.choose_file, "Ctrl+O")
        add(menu, "Open a &Folder of Pictures…", self.choose_folder)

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

    def fill_features(self, menu: QMenu) -> None:
        """Each column of the file that can be left out. Of many, the preview has the rest."""
        menu.clear()
        for index, name in list(self.input_columns.items())[:_MOST_LISTED]:
            add(menu, menu_text(name), partial(self.leave_out, index))
        menu.addSeparator()
        add(menu, "&Columns and Scaling…", self.read_again)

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
        self._loader.submit(lambda _: example(name), self.open_experiment, wait_seconds=0.05)

    def new_problem(self) -> None:
        self._document.after_asking(partial(self.start, Opened(Saved(empty_problem()))))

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

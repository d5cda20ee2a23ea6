"""What `artsim.run` returns."""

from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from pydantic import NonNegativeInt

from artsim.analysis.noise import Noise
from artsim.analysis.recognition import Conditions, outcome_on_rows
from artsim.core.arrays import Ints
from artsim.core.numbers import counted, vigilance_text
from artsim.files.experiment_file import save
from artsim.files.exports import Export
from artsim.files.options import noise_accuracies
from artsim.files.overwriting import check_experiment_name, check_spares_data
from artsim.files.python.keywords import CheckedKeywords, Pair, check_names, must_be, path_of
from artsim.files.python.opening import Opening
from artsim.files.solution.request import Request
from artsim.files.tables import TABLES
from artsim.scripting import data_frames
from artsim.scripting.exporting import export_run, frame_of
from artsim.scripting.messages import in_python_terms
from artsim.scripting.view_fields import view_of
from artsim.sim.navigation import Bookmark
from artsim.sim.run import Run

if TYPE_CHECKING:
    from artsim.estimators.base import Estimator
    from artsim.gui.app.window import Window
    from artsim.scripting.figure import Figure


class _FigureKeywords(CheckedKeywords):
    view: str | None = must_be("the name of a panel or a table")
    step: int | None = must_be("a whole number from 0")
    size: Pair | None = must_be("(width, height), such as (1280, 720)")


class _ExportKeywords(_FigureKeywords):
    steps: tuple[int, int] | None = must_be("(first, last), such as (1, 12)")
    exercise: bool = must_be("True or False", False)
    variants: NonNegativeInt = must_be("a number of problems", 0)
    seed: NonNegativeInt = must_be("a whole number from 0", 0)
    decimals: bool = must_be("True or False", False)
    force: bool = must_be("True or False", False)


class Result:
    """A finished run. A notebook shows it as the window would.

    `labels` and `clusters` count from 0, as in scikit-learn. Tables and figures count from 1.
    """

    def __init__(self, run: Run, opening: Opening, source: object, noise: Noise | None) -> None:
        self._run = run
        self._opening = opening
        self._noise = noise
        self._conditions = Conditions(noise) if noise else None
        self._users_frame = source.copy(deep=False) if isinstance(source, pd.DataFrame) else None

    # Arrays and numbers

    @property
    def labels(self) -> Ints:
        """The category of each row that was trained on, from 0, or -1 for none."""
        return np.maximum(self._run.labels, -1).astype(np.int64)

    @property
    def clusters(self) -> Ints:
        """Each of those rows' cluster. It is its category, unless the model joins categories."""
        return np.maximum(self._run.clusters, -1).astype(np.int64)

    @property
    def row_numbers(self) -> Ints:
        """For each entry of `labels`, its number among the data's rows, from 1."""
        return self._run.experiment.data.row_numbers.astype(np.int64)

    @property
    def parameters(self) -> dict[str, Any]:
        """The model's parameters at the end, with the vigilance that "auto" took."""
        return dict(self._run.network.model.parameters.in_use())

    @cached_property
    def accuracy(self) -> float | None:
        """On the test rows. None if there are none, or if they have no right answers."""
        experiment = self._run.experiment
        return outcome_on_rows(experiment, self._run.network).score.accuracy if experiment.test else None

    # Data frames

    @property
    def rows(self) -> pd.DataFrame:
        """Every row of the data with all its columns, and then its category and match."""
        return self.table("rows")

    @property
    def categories(self) -> pd.DataFrame:
        """Each category's size, its ranges in the data's units, and its rule in words."""
        return self.table("categories")

    @property
    def predictions(self) -> pd.DataFrame:
        """The test rows, as in `rows`."""
        return self.table("predictions")

    @in_python_terms()
    def table(self, name: str, step: int | None = None) -> pd.DataFrame:
        """Any table that can be exported as CSV, at the end of the run or at a step."""
        check_names([str(name)], list(TABLES), "table")
        table = data_frames.of_table(name, frame_of(self._run, _FigureKeywords.of({"step": step}).step))
        users = self._users_frame
        if name == "rows" and users is not None and len(users) == len(table):  # a grid may stack its rows
            return data_frames.in_form_of(users, table)
        return table

    @property
    def trace(self) -> pd.DataFrame:
        """A line for each category that each search tested."""
        return data_frames.of_trace(self._run)

    @property
    def noise(self) -> pd.DataFrame | None:
        """With the keyword `noise`: the accuracy at each percentage."""
        return pd.DataFrame(noise_accuracies(self._run, self._noise)) if self._noise else None

    @in_python_terms()
    def map(self, exact: bool = False) -> pd.DataFrame:
        """The number of categories at every vigilance: a line for each interval.

        A map that would be slow is sampled, unless `exact` is set. `attrs["exact"]` tells which it is.
        """
        return data_frames.of_map(self._run.experiment, exact)

    # Pictures and files

    @in_python_terms()
    def figure(self, view: str = "window", **keywords: Any) -> "Figure":
        """A picture of the window or of one panel, such as "circuit". It needs no display.

        The keywords are `step`, `size=(width, height)`, `dark`, `pin` (a category's number) and the other
        fields of the view.
        """
        from artsim.scripting.figure import Figure  # only pictures need Qt
        from artsim.scripting.specs import spec_for

        keywords["view"] = view
        asked = _FigureKeywords.taken_from(keywords)
        frame = frame_of(self._run, asked.step)
        state = view_of(frame, {"test_conditions": self._conditions} | keywords, ("step", "size"))
        return Figure(frame, spec_for(asked.view, asked.size, state))

    @in_python_terms()
    def export(self, path: str | PathLike[str], view: str | None = None, **keywords: Any) -> None:
        """Write a picture, a video, a table or a worked solution, by the path's ending.

        The keywords are the options of `artsim export`, and those of `figure`.
        """
        keywords["view"] = view
        asked = _ExportKeywords.taken_from(keywords)
        given = {"test_conditions": self._conditions} | keywords
        state = view_of(frame_of(self._run, None), given, tuple(_ExportKeywords.model_fields))
        request = Request(asked.exercise, asked.variants, asked.seed, not asked.decimals)
        export = Export(path_of(path), asked.view, asked.step, asked.steps, asked.size, state.dark, request)
        if not asked.force:
            check_spares_data(export.paths, self._opening.opened, self._opening.other_files)
        export_run(self._run, export, state)

    @in_python_terms()
    def save(self, path: str | PathLike[str]) -> None:
        """Write the experiment as an .artsim file."""
        check_experiment_name(path_of(path))
        save(self._opening.opened.saved._replace(bookmark=Bookmark(at_end=True)), path_of(path))

    def show(self) -> "Window":
        """Open the window. In a script this returns when it is closed, and in IPython at once."""
        from artsim.gui.app import application

        return application.show(self._run.experiment)

    def estimator(self) -> "Estimator":
        """A fitted scikit-learn estimator with the run's weights and scale, ready for new rows."""
        from artsim.estimators.from_run import estimator_of

        names = self._run.experiment.data.class_names or ()
        own = self._opening.classes
        return estimator_of(self._run, own if own and len(own) == len(names) else None)

    def _repr_png_(self) -> bytes:
        return self.figure().png

    def __repr__(self) -> str:
        run = self._run
        model = run.network.model
        data = run.experiment.data
        categories = counted(run.network.count, "category")
        rho = vigilance_text(model.parameters.rho)
        return f"<{model.title} on {counted(data.rows, data.noun)}: {categories} at vigilance {rho}>"

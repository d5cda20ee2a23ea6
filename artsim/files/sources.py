"""SOURCE, as the command line and scripts take it: an example, a saved experiment or a data file."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from artsim.core.errors import InputError
from artsim.core.progress import Progress, silent
from artsim.core.scale import Scale
from artsim.files.examples import example
from artsim.files.experiment_file import Saved, is_experiment_file, open_experiment
from artsim.files.reading import Choices, Reading, Source, interpret, layout_for, load
from artsim.narration.scale_text import scale_text
from artsim.sim.dataset import Dataset
from artsim.sim.edits import threshold
from artsim.sim.experiment import Experiment
from artsim.sim.numbering import listed_rows

EXAMPLE = "example:"


class Origin(NamedTuple):
    """A data file with what was decided about it, which the user may want to decide otherwise."""

    source: Source
    choices: Choices
    reading: Reading


class Opened(NamedTuple):
    saved: Saved
    path: Path | None = None  # of a saved experiment
    origin: Origin | None = None
    wants_suggestion: bool = False  # no vigilance was given, so the window finds one for a data file

    @classmethod
    def of(cls, source: Source, choices: Choices) -> "Opened":
        return cls.out_of(Origin(source, choices, interpret(source, choices)))

    @classmethod
    def out_of(cls, origin: Origin) -> "Opened":
        return cls(Saved(Experiment.of(origin.reading.dataset), layout=origin.reading.layout), origin=origin)

    @property
    def experiment(self) -> Experiment:
        return self.saved.experiment

    @property
    def summary(self) -> str:
        """What was decided about a data file. The scale depends on the model too."""
        if not self.origin:
            return ""
        return replace(self.origin.reading, scaling=scale_text(self.experiment.scale)).summary

    @property
    def remarks(self) -> str:
        """How the data was read. For an example or a saved experiment, only left-out rows and the scale."""
        if self.origin:
            return self.summary
        experiment = self.experiment
        remarks = []
        if len(left_out := experiment.data.left_out):
            remarks.append(f"Rows left out for missing values: {listed_rows(left_out)}.")
        if experiment.scale is not experiment.data.scale:
            remarks.append(f"Scale: {scale_text(experiment.scale)}.")
        return " ".join(remarks)

    def holding(self, experiment: Experiment) -> "Opened":
        """Another experiment is no longer what the file holds, so Save must ask where it goes."""
        if experiment is self.experiment:
            return self
        return self._replace(saved=self.saved._replace(experiment=experiment), path=None)


def open_source(name: str | Path, choices: Choices, progress: Progress = silent) -> Opened:
    if isinstance(name, str) and name.startswith(EXAMPLE):
        opened = Opened(Saved(example(name.removeprefix(EXAMPLE))))
    elif str(name).startswith("lesson:"):
        raise InputError(f"{name} is a lesson, and no data. Open it in the window, or export it.")
    elif is_experiment_file(path := Path(name)):
        opened = Opened(open_experiment(path), path)
    else:
        return Opened.of(load(path, progress, choices), choices)
    if choices.label or choices.columns:
        raise InputError("--label and --columns choose among the columns of a data file, and this is none.")
    if given := sorted(choices.given_options):
        raise InputError(f"--{given[0]} says how to read a data file, and this is none.")
    if layout := opened.saved.layout:
        if layout.grey and choices.grey is False:
            opened = opened.holding(threshold(opened.experiment))
        layout = layout_for(opened.experiment.data, layout)
        opened = opened._replace(saved=opened.saved._replace(layout=layout))
    if not (choices.grid or choices.bounds):
        return opened
    data = _as_chosen(opened.experiment.data, choices)
    test = opened.experiment.test
    test = test and replace(_as_chosen(test, choices), scale=data.scale)
    return opened.holding(opened.experiment.edited(data=data, test=test))


def _as_chosen(data: Dataset, choices: Choices) -> Dataset:
    if choices.bounds:
        data = replace(data, scale=Scale.between(*choices.bounds, data.features))
    return data.with_grid(choices.grid) if choices.grid else data

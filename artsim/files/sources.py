"""SOURCE, as the command line and `artsim.show` take it: an example, a saved experiment or a data file."""

from pathlib import Path
from typing import NamedTuple

from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.files.experiment_file import Saved, is_experiment_file, open_experiment
from artsim.files.reading import Choices, Reading, Source, interpret, load
from artsim.files.reading.progress import Progress, silent
from artsim.sim.experiment import Experiment

_EXAMPLE = "example:"


class Origin(NamedTuple):
    """A data file with what was decided about it, which the user may want to decide otherwise."""

    source: Source
    choices: Choices
    reading: Reading


class Opened(NamedTuple):
    saved: Saved
    path: Path | None = None  # of a saved experiment
    origin: Origin | None = None

    @classmethod
    def of(cls, source: Source, choices: Choices) -> "Opened":
        reading = interpret(source, choices)
        saved = Saved(Experiment.of(reading.dataset), layout=reading.layout)
        return cls(saved, origin=Origin(source, choices, reading))

    @property
    def experiment(self) -> Experiment:
        return self.saved.experiment

    def holding(self, experiment: Experiment) -> "Opened":
        return self._replace(saved=self.saved._replace(experiment=experiment))


def open_source(name: str | Path, choices: Choices, progress: Progress = silent) -> Opened:
    if isinstance(name, str) and name.startswith(_EXAMPLE):
        opened = Opened(Saved(example(name.removeprefix(_EXAMPLE))))
    elif is_experiment_file(path := Path(name)):
        opened = Opened(open_experiment(path), path)
    else:
        return Opened.of(load(path, progress), choices)
    if choices.label or choices.columns:
        raise InputError("--label and --columns choose among the columns of a data file, and this is none.")
    if not choices.grid:
        return opened
    data, test = (
        rows and rows.with_grid(choices.grid) for rows in (opened.experiment.data, opened.experiment.test)
    )
    return opened.holding(opened.experiment.edited(data=data, test=test))

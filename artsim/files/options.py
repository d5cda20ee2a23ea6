"""A source and options to an experiment, for the command line and for `artsim.run` alike.

The steps are `read_source`, `configured` and `with_suggestion`, in that order.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from artsim.analysis.noise import Copies, Noise
from artsim.analysis.recognition import Conditions, outcomes
from artsim.core.errors import InputError
from artsim.core.given import WeightRows
from artsim.core.kind import ModelKind
from artsim.core.progress import Progress, silent
from artsim.files.reading import AUTOMATIC, Choices, ReadError, Reading, Source, layout_for, read_like
from artsim.files.reading.matching import matched
from artsim.files.sources import Opened, open_source
from artsim.sim.arrangement import Arrangement, arranged
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment, why_unsuitable
from artsim.sim.given_weights import with_given
from artsim.sim.holdout import with_other_model, with_test
from artsim.sim.run import Run

AUTO = "auto"
UNTIL_STABLE = 0  # as a number of epochs


@dataclass(frozen=True)
class Options:
    """Whatever is left at its default stays as the source has it."""

    choices: Choices = AUTOMATIC
    kind: ModelKind | None = None
    parameters: Mapping[str, Any] = field(default_factory=dict)  # rho may be AUTO
    epochs: int | None = None
    arrangement: Arrangement = field(default_factory=Arrangement)
    top_down: WeightRows | None = None  # to start from
    bottom_up: WeightRows | None = None

    @property
    def wants_suggestion(self) -> bool:
        return str(self.parameters.get("rho")).strip().lower() == AUTO


def read_source(source: str | Path | Source, options: Options, progress: Progress = silent) -> Opened:
    choices = options.choices
    if options.kind and options.kind.needs_bits and not choices.grey:
        choices = replace(choices, grey=False)
    try:
        if isinstance(source, Source):
            return Opened.of(source, choices)
        return open_source(source, choices, progress)
    except ReadError as error:
        if error.option and getattr(choices, error.option):  # do not advise an option that was given
            raise InputError(error.cause) from None
        raise


def configured(experiment: Experiment, options: Options, progress: Progress = silent) -> Experiment:
    """With the model, its parameters and weights, the epochs, the held-out rows and the order."""
    kind = options.kind
    if kind and kind.name not in (experiment.model.name, experiment.model.kind.name):
        experiment = with_other_model(experiment, kind)
    changes = dict(options.parameters)
    if "rho" in changes:  # it holds for the whole run
        experiment = experiment.edited(vigilance_changes=())
    if options.wants_suggestion:
        del changes["rho"]
    if changes:
        experiment = experiment.with_parameters(changes)
    if options.top_down or options.bottom_up:
        check_has_classes(experiment)
        experiment = with_given(experiment, options.top_down, options.bottom_up)
    if options.epochs is not None:
        experiment = experiment.edited(epochs=options.epochs or None)
    return arranged(experiment, options.arrangement, progress)


def with_suggestion(experiment: Experiment, options: Options, progress: Progress = silent) -> Experiment:
    """The last step, since the suggested vigilance depends on all else."""
    if not options.wants_suggestion:
        return experiment
    from artsim.analysis.suggestion import with_suggested_vigilance  # slow to import

    check_has_classes(experiment)
    return with_suggested_vigilance(experiment, progress)


def check_has_classes(experiment: Experiment) -> None:
    model = experiment.model
    if model.teacher and not experiment.data.class_names:
        raise InputError(
            f"{model.title} learns from classes, and this data has none. Name their column with --label."
        )


def read_test(file: Path | Source, opened: Opened, options: Options) -> Reading:
    """Read test rows as the experiment's data was read."""
    if options.arrangement.hold_out:
        raise InputError("The test rows come from --hold-out or from --test. Give only one.")
    data = opened.experiment.data
    layout = layout_for(data, opened.saved.layout)
    reading = (
        matched(file, layout, data.scale) if isinstance(file, Source) else read_like(file, layout, data.scale)
    )
    if reason := why_unsuitable(opened.experiment.model.kind, reading.dataset):
        raise InputError(f"{reading.dataset.title}: {reason}")
    return reading


def tested_on(opened: Opened, test: Dataset) -> Opened:
    """Rows that were held out stay out of the training, which is then the same as without a test file."""
    return opened.holding(with_test(opened.experiment.edited(test=None), test))


def noise_of(
    experiment: Experiment, percents: Sequence[float] | None, repeats: int | None, seed: int
) -> Noise | None:
    """It is checked against the data now, and not only after a long training."""
    if percents is None:
        if repeats is not None:
            raise InputError("--repeats counts the noisy copies of each pattern, so it needs --noise.")
        return None
    noise = Noise(tuple(percents), Noise.repeats if repeats is None else repeats, seed=seed)
    Copies(experiment.data, noise, percents[0])
    return noise


def noise_accuracies(run: Run, noise: Noise, progress: Progress = silent) -> list[dict[str, Any]]:
    found = outcomes(run, Conditions(noise), progress)
    return [{"percent": each.percent, "accuracy": each.score.accuracy} for each in found]

"""Opening and training, as every command does them."""

from typing import Any

from artsim.cli.options import open_as_asked
from artsim.cli.terminal import progress_line, say
from artsim.core.errors import InputError
from artsim.files.sources import Opened
from artsim.sim.experiment import Experiment
from artsim.sim.run import Run
from artsim.sim.training import compute


def open_aloud(options: dict[str, Any], aside: bool) -> Opened:
    """Also says what was decided about a file: on standard error, if `aside`."""
    opened = open_as_asked(**options)
    if opened.summary:
        say([opened.summary], aside)
    model, data = opened.experiment.model, opened.experiment.data
    if model.is_supervised() and not data.class_names:
        raise InputError(
            f"{model.title} learns from classes, and this data has none. Name their column with --label."
        )
    return opened


def train_aloud(experiment: Experiment) -> Run:
    with progress_line() as show:
        return compute(experiment, lambda epoch, share: show(f"Epoch {epoch + 1}: {share:.0%}"))

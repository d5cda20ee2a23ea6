"""Opening and training, as every command does them."""

from pathlib import Path
from typing import Any

import click

from artsim.cli.options import open_as_asked
from artsim.cli.terminal import progress_line, say
from artsim.core.errors import InputError
from artsim.files.overwriting import holds_source_data
from artsim.files.sources import Opened
from artsim.narration.scale_text import scale_text
from artsim.sim.experiment import Experiment
from artsim.sim.numbering import listed_rows
from artsim.sim.run import Run
from artsim.sim.training import compute

force_option = click.option("--force", is_flag=True, help="Allow writing over the data file.")


def open_and_report(options: dict[str, Any], to_stderr: bool) -> Opened:
    """Open the source and print how it was read. With `to_stderr`, print on standard error."""
    opened = open_as_asked(**options)
    if summary := opened.summary or _remarks(opened.experiment):
        say([summary], to_stderr)
    model = opened.experiment.model
    if model.teacher and not opened.experiment.data.class_names:
        raise InputError(
            f"{model.title} learns from classes, and this data has none. Name their column with --label."
        )
    return opened


def _remarks(experiment: Experiment) -> str:
    """For an example or a saved experiment, the remarks that a data file's summary would hold."""
    remarks = []
    left_out = experiment.data.left_out
    if len(left_out):
        remarks.append(f"Rows left out for missing values: {listed_rows(left_out)}.")
    if experiment.scale is not experiment.data.scale:
        remarks.append(f"Scale: {scale_text(experiment.scale)}.")
    return " ".join(remarks)


def check_not_source_data(target: Path, opened: Opened, source: str) -> None:
    if holds_source_data(target, opened.experiment, Path(source) if opened.origin else None):
        raise InputError(
            f"{target} holds data that is being read, or that the experiment came from. "
            "Write to another name, or give --force."
        )


def train_with_progress(experiment: Experiment) -> Run:
    with progress_line("Training") as progress:
        return compute(experiment, progress)

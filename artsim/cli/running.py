"""Opening and training, as every command does them."""

from pathlib import Path

from artsim.cli.terminal import progress_line, say
from artsim.files.options import (
    Options,
    check_has_classes,
    configured,
    read_source,
    read_test,
    with_suggestion,
)
from artsim.files.reading import Reading
from artsim.files.sources import Opened
from artsim.sim.experiment import Experiment
from artsim.sim.run import Run
from artsim.sim.training import compute


def open_with_progress(source: str, options: Options) -> Opened:
    with progress_line("Reading") as progress:
        opened = read_source(source, options, progress)
    with progress_line("Ordering") as progress:
        experiment = configured(opened.experiment, options, progress)
    with progress_line("Finding a vigilance") as progress:
        return opened.holding(with_suggestion(experiment, options, progress))


def open_and_report(source: str, options: Options, to_stderr: bool) -> Opened:
    """Open the source and print how it was read. With `to_stderr`, print on standard error."""
    opened = open_with_progress(source, options)
    if remarks := opened.remarks:
        say([remarks], to_stderr)
    check_has_classes(opened.experiment)
    return opened


def read_test_and_report(path: Path, opened: Opened, options: Options, to_stderr: bool) -> Reading:
    reading = read_test(path, opened, options)
    say([f"Test file: {reading.summary}"], to_stderr)
    return reading


def train_with_progress(experiment: Experiment) -> Run:
    with progress_line("Training") as progress:
        return compute(experiment, progress)

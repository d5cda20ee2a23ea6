"""artsim, artsim run and artsim map."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from artsim.cli import report
from artsim.cli.export import export
from artsim.cli.options import experiment_options, open_as_asked
from artsim.cli.results import json_pieces, run_results, test_results
from artsim.cli.running import check_not_source_data, force_option, open_and_report, train_with_progress
from artsim.cli.terminal import progress_line, say, write
from artsim.core.errors import InputError
from artsim.core.progress import part_of
from artsim.files.examples import FIRST_EXAMPLE
from artsim.files.experiment_file import SUFFIX, is_experiment_file, save
from artsim.files.reading import Reading, layout_of, read_like
from artsim.files.sources import Opened
from artsim.sim.experiment import why_unsuitable

_FIRST_SOURCE = f"example:{FIRST_EXAMPLE}"
_FILE = click.Path(path_type=Path)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="artsim")
def commands() -> None:
    """A visual simulator of Adaptive Resonance Theory.

    SOURCE is a data file, a saved experiment, or example:NAME. Without a command, artsim opens the window.
    """


@commands.command("open")
@click.argument("source", required=False)
@experiment_options
def open_window(source: str | None, **options: Any) -> None:
    """Open the window."""
    from artsim.files.lessons import SUFFIX as LESSON
    from artsim.files.lessons import open_lesson
    from artsim.gui.app.application import run_window

    if source and source.lower().endswith(LESSON):
        lesson = open_lesson(Path(source)), Path(source)
        run_window(open_as_asked(_FIRST_SOURCE, **options), False, lesson)
    else:
        run_window(open_as_asked(source or _FIRST_SOURCE, **options), source is None, None)


@commands.command("run")
@click.argument("source")
@experiment_options
@_json_option
@click.option("--trace", is_flag=True, help="Show every search, step by step.")
@click.option("--test", type=_FILE, metavar="FILE", help="Then classify FILE's rows, learning nothing.")
@click.option(
    "--save", "target", type=_FILE, metavar="FILE", help=f"Write the experiment, as a {SUFFIX} file."
)
@force_option
def train(
    as_json: bool, trace: bool, test: Path | None, target: Path | None, force: bool, **options: Any
) -> None:
    """Train, and print a summary."""
    if target and not is_experiment_file(target):
        raise InputError(f"Cannot save as “{target.name}”: the name must end in {SUFFIX}.")
    opened = open_and_report(options, to_stderr=as_json)
    if target and not force:
        check_not_source_data(target, opened, options["source"])
    reading = _read_test(test, opened, to_stderr=as_json) if test else None
    tested = reading.dataset if reading else opened.experiment.test
    run = train_with_progress(opened.experiment)
    if target:
        save(opened.saved, target)
    with progress_line("Testing") as progress:
        results = test_results(run, tested, progress) if tested else {}
    if tested and tested.numbering and tested.numbering.last != tested.rows:
        results["test_rows"] = tested.row_numbers.tolist()
    if as_json:
        write(json_pieces(run_results(run) | results, run if trace else None))
        return
    if trace:
        say(report.trace_lines(run))
    say([*report.summary_lines(run), *report.test_lines(results)])


def _read_test(path: Path, opened: Opened, to_stderr: bool) -> Reading:
    data = opened.experiment.data
    # Classes and the grid may have been edited since the data was read.
    layout = replace(
        opened.saved.layout or layout_of(data), class_names=data.class_names or (), grid=data.grid
    )
    reading = read_like(path, layout, data.scale)
    if reason := why_unsuitable(opened.experiment.model.kind, reading.dataset):
        raise InputError(f"{path.name}: {reason}")
    say([f"Test file: {reading.summary}"], to_stderr)
    return reading


@commands.command("map")
@click.argument("source")
@experiment_options
@_json_option
def vigilance_map(as_json: bool, **options: Any) -> None:
    """Print the number of categories at every vigilance."""
    from artsim.analysis.vigilance_map import whole_map
    from artsim.cli.map_report import map_json, map_lines

    experiment = open_and_report(options, to_stderr=as_json).experiment
    with progress_line("Mapping") as progress:
        found = whole_map(experiment, part_of(progress, 0, 0))
    if as_json:
        write(json_pieces(map_json(found)))
    else:
        say(map_lines(found))


commands.add_command(export)

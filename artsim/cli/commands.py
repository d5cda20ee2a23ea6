"""artsim, artsim run and artsim map."""

from pathlib import Path
from typing import Any

import click

from artsim.cli import report
from artsim.cli.export import export
from artsim.cli.options import FILE, as_options, experiment_options, force_option, noise_options, test_option
from artsim.cli.results import json_pieces, run_results, test_results
from artsim.cli.running import open_and_report, open_with_progress, read_test_and_report, train_with_progress
from artsim.cli.terminal import progress_line, say, write
from artsim.files.examples import FIRST_EXAMPLE
from artsim.files.experiment_file import SUFFIX, save
from artsim.files.options import noise_accuracies, noise_of
from artsim.files.overwriting import check_experiment_name, check_spares_data

_FIRST_SOURCE = f"example:{FIRST_EXAMPLE}"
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
def open_window(source: str | None, **given: Any) -> None:
    """Open the window."""
    from artsim.files.lessons import is_lesson, lesson_path
    from artsim.gui.app.application import run_window
    from artsim.gui.state.step_view import read_lesson

    if source and is_lesson(source):
        lesson = read_lesson(source), lesson_path(source)
        run_window(open_with_progress(_FIRST_SOURCE, as_options(**given)), False, lesson)
    else:
        options = as_options(**given)
        opened = open_with_progress(source or _FIRST_SOURCE, options)
        is_given = bool({"rho", "rho_low"} & options.parameters.keys())
        run_window(opened._replace(wants_suggestion=not is_given), source is None, None)


@commands.command("run")
@click.argument("source")
@experiment_options
@_json_option
@click.option("--trace", is_flag=True, help="Show every search, step by step.")
@test_option
@noise_options
@click.option(
    "--save", "target", type=FILE, metavar="FILE", help=f"Write the experiment, as a {SUFFIX} file."
)
@force_option
def train(
    source: str,
    as_json: bool,
    trace: bool,
    test: Path | None,
    noise: list[float] | None,
    repeats: int | None,
    target: Path | None,
    force: bool,
    **given: Any,
) -> None:
    """Train, and print a summary."""
    if target:
        check_experiment_name(target)
    options = as_options(**given)
    opened = open_and_report(source, options, to_stderr=as_json)
    if target and not force:
        check_spares_data([target], opened)
    reading = read_test_and_report(test, opened, options, to_stderr=as_json) if test else None
    tested = reading.dataset if reading else opened.experiment.test
    noise_test = noise_of(opened.experiment, noise, repeats, options.arrangement.seed)
    run = train_with_progress(opened.experiment)
    if target:
        save(opened.saved, target)
    with progress_line("Testing") as progress:
        results = test_results(run, tested, progress) if tested else {}
        if noise_test:
            results["noise"] = noise_accuracies(run, noise_test, progress)
    if as_json:
        write(json_pieces(run_results(run) | results, run if trace else None))
        return
    if trace:
        say(report.trace_lines(run))
    say([*report.summary_lines(run), *report.test_lines(results)])


@commands.command("map")
@click.argument("source")
@experiment_options
@_json_option
@click.option("--exact", is_flag=True, help="Try every vigilance, however long that takes.")
def vigilance_map(source: str, as_json: bool, exact: bool, **given: Any) -> None:
    """Print the number of categories at every vigilance."""
    from artsim.analysis.suggestion import suggest
    from artsim.analysis.vigilance_map import whole_map
    from artsim.cli.map_report import map_json, map_lines

    experiment = open_and_report(source, as_options(**given), to_stderr=as_json).experiment
    with progress_line("Mapping") as progress:
        found = whole_map(experiment, progress, exact=exact)
    if as_json:
        write(json_pieces(map_json(found)))
    else:
        say(map_lines(found, suggest(experiment)))


commands.add_command(export)

"""artsim, artsim run, artsim map and artsim export."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from artsim.cli import report
from artsim.cli.options import dimensions, experiment_options, open_as_asked
from artsim.cli.progress import progress_line
from artsim.core.errors import InputError
from artsim.files.examples import FIRST_EXAMPLE
from artsim.files.experiment_file import SUFFIX, is_experiment_file, save
from artsim.files.reading import layout_of, read_like
from artsim.files.sources import Opened
from artsim.files.tables import TABLES, write_csv, write_patterns
from artsim.sim import moves
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment, refusal
from artsim.sim.run import Run
from artsim.sim.training import compute

_FILE = click.Path(path_type=Path)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="artsim")
def commands() -> None:
    """A visual simulator of Adaptive Resonance Theory.

    SOURCE is a data file, a saved experiment, or example:NAME. Without a command, artsim opens the window.
    """


def _open(options: dict[str, Any], aside: bool) -> Opened:
    """Also says what was decided about a file: on standard error, if `aside`."""
    opened = open_as_asked(**options)
    if opened.origin:
        click.echo(opened.origin.reading.summary, err=aside)
    model, data = opened.experiment.model, opened.experiment.data
    if model.is_supervised() and not data.class_names:
        raise InputError(
            f"{model.title} learns from classes, and this data has none. Name their column with --label."
        )
    return opened


def _train(experiment: Experiment) -> Run:
    with progress_line() as show:
        return compute(experiment, lambda epoch, share: show(f"Epoch {epoch + 1}: {share:.0%}"))


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)


def _protect(output: Path, source: str) -> None:
    if output.exists() and Path(source).exists() and output.samefile(source):
        raise InputError(f"{output} is the file that is being read. Write to another name.")


@commands.command("open")
@click.argument("source", required=False)
@experiment_options
def open_window(source: str | None, **options: Any) -> None:
    """Open the window."""
    from artsim.gui.application import run_window

    run_window(open_as_asked(source or f"example:{FIRST_EXAMPLE}", **options), is_default=source is None)


@commands.command("run")
@click.argument("source")
@experiment_options
@_json_option
@click.option("--trace", is_flag=True, help="Show every search, step by step.")
@click.option("--test", type=_FILE, metavar="FILE", help="Then classify FILE's rows, learning nothing.")
@click.option(
    "--save", "target", type=_FILE, metavar="FILE", help=f"Write the experiment, as a {SUFFIX} file."
)
def train(as_json: bool, trace: bool, test: Path | None, target: Path | None, **options: Any) -> None:
    """Train, and print a summary."""
    if target and not is_experiment_file(target):
        raise InputError(f"Cannot save as “{target.name}”: the name must end in {SUFFIX}.")
    opened = _open(options, aside=as_json)
    tested = _read_test(test, opened, aside=as_json) if test else opened.experiment.test
    run = _train(opened.experiment)
    if target:
        save(opened.saved, target)
    with progress_line() as show:
        results = report.test_results(run, tested, lambda: show("Testing…")) if tested else {}
    if as_json:
        click.echo(json.dumps(report.as_json(run, trace) | results))
        return
    _print(report.trace_lines(run) if trace else ())
    _print(report.summary_lines(run))
    _print(report.test_lines(results))


def _read_test(path: Path, opened: Opened, aside: bool) -> Dataset:
    data = opened.experiment.data
    reading = read_like(path, opened.saved.layout or layout_of(data), data.scale)
    if reason := refusal(type(opened.experiment.model), reading.dataset):
        raise InputError(f"{path.name}: {reason}")
    click.echo(f"Test file: {reading.summary}", err=aside)
    return reading.dataset


@commands.command("map")
@click.argument("source")
@experiment_options
@_json_option
def vigilance_map(as_json: bool, **options: Any) -> None:
    """Print the number of categories at every vigilance."""
    from artsim.cli.map_report import map_json, map_lines
    from artsim.sim.analysis.vigilance_map import whole_map

    experiment = _open(options, aside=as_json).experiment
    with progress_line() as show:
        found = whole_map(experiment, lambda: show("Mapping…"))
    _print([json.dumps(map_json(found))] if as_json else map_lines(found))


@commands.command()
@click.argument("source")
@experiment_options
@click.option(
    "-o", "--output", required=True, type=_FILE, help="The file to write. Its ending gives the format."
)
@click.option("--step", type=int, metavar="N", help="The timeline's step, from 0. Default: the last.")
@click.option("--size", default="1280x720", metavar="WxH", callback=dimensions, help="Default: 1280x720.")
@click.option("--view", metavar="NAME", help="The window, one panel, or for .csv one table.")
def export(output: Path, step: int | None, size: tuple[int, int], view: str | None, **options: Any) -> None:
    """Write a picture or a table of the run."""
    kind = output.suffix.lower()
    if kind not in (".png", ".csv", ".txt"):
        raise InputError(f"Cannot export to “{output.name}”: the name must end in .png, .csv or .txt.")
    _protect(output, options["source"])
    run = _train(_open(options, aside=True).experiment)
    frame = moves.frame_at(run, len(run)) if step is None else moves.numbered_step(run, step)
    if kind == ".txt":
        write_patterns(run.experiment, output)
    elif kind == ".csv":
        if view not in TABLES:
            raise InputError(f"For .csv, --view must be one of {', '.join(TABLES)}.")
        write_csv(TABLES[view](frame), output)
    else:
        from artsim.gui.export import export_picture

        export_picture(frame, output, size, view or "window")

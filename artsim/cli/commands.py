"""artsim, artsim run and artsim export."""

import json
from itertools import chain
from pathlib import Path
from typing import Any

import click

from artsim.cli import report
from artsim.cli.options import dimensions, experiment_options, open_source
from artsim.core.errors import InputError
from artsim.files.examples import FIRST_EXAMPLE
from artsim.files.reading import layout_of, read_like
from artsim.sim import moves
from artsim.sim.experiment import refusal
from artsim.sim.training import compute


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="artsim")
def commands() -> None:
    """A visual simulator of Adaptive Resonance Theory.

    SOURCE is a data file, or example:NAME. Without a command, artsim opens the window.
    """


@commands.command("open")
@click.argument("source", default=f"example:{FIRST_EXAMPLE}")
@experiment_options
def open_window(**options: Any) -> None:
    """Open the window."""
    from artsim.gui.application import run_window

    run_window(open_source(**options).experiment)


@commands.command("run")
@click.argument("source")
@experiment_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--trace", is_flag=True, help="Show every search, step by step.")
@click.option("--test", type=click.Path(path_type=Path), metavar="FILE", help="Then classify FILE's rows.")
def train(as_json: bool, trace: bool, test: Path | None, **options: Any) -> None:
    """Train, and print a summary."""
    experiment, reading = open_source(**options)
    if reading:
        click.echo(reading.summary, err=as_json)
    data, tested = experiment.data, None
    if test:
        tested = read_like(test, reading.layout if reading else layout_of(data), data.scale)
        if reason := refusal(type(experiment.model), tested.dataset):
            raise InputError(f"{test.name}: {reason}")
        click.echo(tested.summary, err=as_json)

    run = compute(experiment)
    predictions = run.network.classify(tested.dataset.values) if tested else None
    if as_json:
        click.echo(json.dumps(report.as_json(run, trace, predictions)))
        return
    for line in chain(report.trace_lines(run) if trace else (), report.summary_lines(run)):
        click.echo(line)
    if predictions is not None:
        click.echo(report.label_line("Predictions", predictions))


@commands.command()
@click.argument("source")
@experiment_options
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="The file to write: .png."
)
@click.option("--step", type=int, metavar="N", help="The timeline's step, from 0. Default: the last.")
@click.option("--size", default="1280x720", metavar="WxH", callback=dimensions, help="Default: 1280x720.")
@click.option("--view", default="window", metavar="NAME", help="window, data, circuit, weights or timeline.")
def export(output: Path, step: int | None, size: tuple[int, int], view: str, **options: Any) -> None:
    """Write a picture of the run."""
    if output.suffix.lower() != ".png":
        raise InputError(f"Cannot export to “{output.name}”: the name must end in .png.")
    run = compute(open_source(**options).experiment)
    frame = moves.frame_at(run, len(run)) if step is None else moves.numbered_step(run, step)

    from artsim.gui.export import export_picture

    export_picture(frame, output, size, view)

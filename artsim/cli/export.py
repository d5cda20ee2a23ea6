"""artsim export."""

import re
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from artsim.cli.options import (
    FILE,
    as_options,
    dimensions,
    experiment_options,
    force_option,
    noise_options,
    test_option,
)
from artsim.cli.running import open_and_report, read_test_and_report, train_with_progress
from artsim.cli.terminal import progress_line
from artsim.core.errors import InputError
from artsim.files.export_formats import ENDINGS
from artsim.files.options import noise_of, tested_on
from artsim.files.overwriting import check_spares_data


class _ViewOption(click.Option):
    """Its help lists the panels, which it takes Qt to know."""

    def get_help_record(self, context: click.Context) -> tuple[str, str] | None:
        from artsim.files.tables import TABLES
        from artsim.gui.features.export.spec import TITLES

        self.help = (
            f"For a picture or a video: {', '.join(TITLES)}. Default: window. "
            f"For .csv, a table in place of the worked solution: {', '.join(TABLES)}. "
            "For .pdf, solution gives the report in place of a picture."
        )
        return super().get_help_record(context)


def _step_range(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    ends = re.fullmatch(r"\s*(\d{1,18})\s*[-–]\s*(\d{1,18})\s*", text)
    if not ends or int(ends[1]) > int(ends[2]):
        raise click.BadParameter(f"“{text}” is not a step and a later one joined by -, such as 1-30.")
    return int(ends[1]), int(ends[2])


@click.command()
@click.argument("source")
@experiment_options
@click.option(
    "-o",
    "--output",
    required=True,
    type=FILE,
    help=f"The file to write. Its ending gives the format: {' '.join(ENDINGS)}",
)
@click.option("--step", type=int, metavar="N", help="The timeline's step, from 0. Default: the last.")
@click.option(
    "--steps",
    metavar="A-B",
    callback=_step_range,
    help="The steps of a video. Default: the first epoch, at most 20 presentations.",
)
@click.option(
    "--size", metavar="WxH", callback=dimensions, help="Default: 1280x720, and 1280x136 for the timeline."
)
@click.option("--view", cls=_ViewOption, metavar="NAME")
@click.option("--dark", is_flag=True, help="Paint in the dark theme.")
@click.option("--exercise", is_flag=True, help="Write the worked solution as a sheet with the answers apart.")
@click.option(
    "--variants", type=click.IntRange(1), metavar="N", help="Set N different problems of this kind."
)
@click.option("--decimals", is_flag=True, help="Write a solution's fractions as decimals.")
@test_option
@noise_options
@force_option
def export(
    source: str,
    output: Path,
    step: int | None,
    steps: tuple[int, int] | None,
    size: tuple[int, int] | None,
    view: str | None,
    dark: bool,
    exercise: bool,
    variants: int | None,
    decimals: bool,
    test: Path | None,
    noise: list[float] | None,
    repeats: int | None,
    force: bool,
    **given: Any,
) -> None:
    """Write a picture, a video, a worked solution or a table.

    A lesson file, or lesson:NAME, is written as one web page (.html) or as a deck (.pdf).
    """
    # The other commands start sooner without these.
    from artsim.analysis.recognition import Conditions
    from artsim.files.exports import Export
    from artsim.files.lessons import is_lesson
    from artsim.files.solution.request import Request
    from artsim.gui.state.view_state import ViewState
    from artsim.scripting.exporting import export_run

    if is_lesson(source):
        _export_lesson(source, output, dark)
        return
    options = as_options(**given)
    request = Request(exercise, variants or 0, options.arrangement.seed, not decimals)
    wanted = Export(output, view, step, steps, size, dark, request)
    opened = open_and_report(source, options, to_stderr=True)
    if test:
        opened = tested_on(opened, read_test_and_report(test, opened, options, to_stderr=True).dataset)
    if not force:
        check_spares_data(wanted.paths, opened, (test, given["top_down"], given["bottom_up"]))
    noise_test = noise_of(opened.experiment, noise, repeats, options.arrangement.seed)
    run = train_with_progress(opened.experiment)
    state = ViewState(dark=dark, test_conditions=Conditions(noise_test) if noise_test else None)
    with progress_line("Painting" if wanted.is_painted else "Writing") as progress:
        export_run(run, wanted, state, progress)


def _export_lesson(source: str, output: Path, dark: bool) -> None:
    from artsim.scripting.lessons import export_lesson

    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_given and option.name not in ("source", "output", "dark"):
            raise InputError(f"{option.opts[-1]} is not for a lesson, whose steps say what they show.")
    with progress_line("Painting") as progress:
        export_lesson(source, output, dark=dark, progress=progress)

"""artsim export."""

import re
from pathlib import Path
from typing import Any

import click

from artsim.cli.options import FILE, as_options, dimensions, experiment_options, force_option, test_option
from artsim.cli.running import open_and_report, read_test_and_report, train_with_progress
from artsim.cli.terminal import progress_line
from artsim.files.export_formats import ENDINGS
from artsim.files.exports import Export
from artsim.files.options import tested_on
from artsim.files.tables import TABLES
from artsim.gui.state.view_state import ViewState
from artsim.scripting.exporting import check_spares_data, export_run


class _ViewOption(click.Option):
    """Its help lists the panels, which it takes Qt to know."""

    def get_help_record(self, context: click.Context) -> tuple[str, str] | None:
        from artsim.gui.features.export.spec import TITLES

        self.help = (
            f"For a picture or a video: {', '.join(TITLES)}. Default: window. "
            f"For .csv, a table in place of the worked solution: {', '.join(TABLES)}."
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
@test_option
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
    test: Path | None,
    force: bool,
    **given: Any,
) -> None:
    """Write a picture, a video, a worked solution or a table."""
    wanted = Export(output, view, step, steps, size, dark, exercise)
    options = as_options(**given)
    opened = open_and_report(source, options, to_stderr=True)
    if test:
        opened = tested_on(opened, read_test_and_report(test, opened, options, to_stderr=True))
    if not force:
        check_spares_data(wanted.paths, opened, test)
    run = train_with_progress(opened.experiment)
    with progress_line("Painting" if wanted.is_painted else "Writing") as progress:
        export_run(run, wanted, ViewState(dark=dark), progress)

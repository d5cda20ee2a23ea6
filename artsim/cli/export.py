"""artsim export."""

import re
from pathlib import Path
from typing import Any

import click

from artsim.cli.options import dimensions, experiment_options
from artsim.cli.running import check_not_source_data, force_option, open_and_report, train_with_progress
from artsim.cli.terminal import progress_line
from artsim.core.errors import InputError
from artsim.files.export_formats import PICTURES, SOLUTIONS, VIDEOS
from artsim.files.tables import TABLES, write_csv, write_patterns
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.run import Run

_USUAL_SIZE, _TIMELINE_SIZE = (1280, 720), (1280, 136)
_ENDINGS = (*PICTURES, *VIDEOS, *SOLUTIONS, ".txt")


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
    type=click.Path(path_type=Path),
    help=f"The file to write. Its ending gives the format: {' '.join(_ENDINGS)}",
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
@click.option(
    "--view",
    metavar="NAME",
    help="window (the default), data, circuit, weights, timeline, map, why, story, dynamics or accuracy. "
    f"For .csv, a table in place of the worked solution: {', '.join(TABLES)}.",
)
@click.option("--dark", is_flag=True, help="Paint in the dark theme.")
@click.option("--exercise", is_flag=True, help="Write the worked solution as a sheet with the answers apart.")
@force_option
def export(
    output: Path,
    step: int | None,
    steps: tuple[int, int] | None,
    size: tuple[int, int] | None,
    view: str | None,
    dark: bool,
    exercise: bool,
    force: bool,
    **options: Any,
) -> None:
    """Write a picture, a video, a worked solution or a table."""
    kind, view = output.suffix.lower(), None if view == "window" else view
    _check(output, view)
    if steps and kind not in VIDEOS:
        raise InputError("--steps is for a video, which ends in .gif or .mp4.")
    if step is not None and kind in VIDEOS:
        raise InputError("A video shows a stretch of steps. Give it as --steps A-B.")
    is_solution = kind in SOLUTIONS and not (kind == ".csv" and view)
    if exercise and not is_solution:
        raise InputError("--exercise is for the worked solution: .md, .tex, or .csv without --view.")
    if step is not None and (is_solution or kind == ".txt"):
        raise InputError(f"--step is for a picture or a table. {output.name} does not depend on the step.")
    if kind not in PICTURES | VIDEOS and (size or dark or (view and kind != ".csv")):
        raise InputError(f"{'--size' if size else '--dark' if dark else '--view'} is not for a {kind} file.")

    opened = open_and_report(options, to_stderr=True)
    if not force:
        check_not_source_data(output, opened, options["source"])
    run = train_with_progress(opened.experiment)
    frame = navigation.frame_at(run, len(run)) if step is None else navigation.numbered_step(run, step)
    if is_solution:
        _write_solution(run, output, exercise)
    elif kind == ".txt":
        write_patterns(run.experiment, output)
    elif kind == ".csv" and view:
        write_csv(TABLES[view](frame), output)
    else:
        size = size or (_TIMELINE_SIZE if view == "timeline" else _USUAL_SIZE)
        _paint(frame, steps, output, size, view or "window", dark)


def _check(output: Path, view: str | None) -> None:
    kind = output.suffix.lower()
    if kind not in _ENDINGS:
        raise InputError(
            f"Cannot export to “{output.name}”: the name must end in one of {', '.join(_ENDINGS)}."
        )
    if kind == ".csv" and view and view not in TABLES:
        raise InputError(f"For .csv, --view must be one of {', '.join(TABLES)}.")


def _write_solution(run: Run, output: Path, exercise: bool) -> None:
    from artsim.files.solution import write_solution

    with progress_line("Writing") as progress:
        write_solution(run, output, exercise, progress)


def _paint(
    frame: Frame, steps: tuple[int, int] | None, output: Path, size: tuple[int, int], view: str, dark: bool
) -> None:
    from artsim.gui.features.export.spec import ExportSpec  # only pictures need Qt
    from artsim.gui.features.export.stills import write_picture
    from artsim.gui.features.export.videos import Stretch, write_video
    from artsim.gui.state.steps import finish
    from artsim.gui.state.view_state import ViewState

    spec = ExportSpec(size, view, ViewState(dark=dark))
    if output.suffix.lower() in PICTURES:
        job = write_picture(frame, spec, output)
    else:
        stretch = Stretch.of_steps(frame.run, *steps) if steps else Stretch.of_presentations(frame.run)
        job = write_video(stretch, spec, output)
    with progress_line("Painting") as progress:
        finish(job, progress)

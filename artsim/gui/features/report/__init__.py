"""A worked solution or an exercise as PDF or as one HTML file. It needs no display."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.files.export_formats import REPORTS, SOLUTIONS
from artsim.files.solution import solutions_for, write_solution, write_together
from artsim.files.solution.blocks import Equations, leaves
from artsim.files.solution.document import Document, documents
from artsim.files.solution.limits import MOST_STEPS, STEPS_OF_A_LONG_REPORT
from artsim.files.solution.request import WORKED, Request, written_paths
from artsim.gui.features.report.drawings import formula_svg
from artsim.gui.features.report.figures import is_shown
from artsim.gui.features.report.pdf import as_pdf
from artsim.gui.features.report.web_page import as_web_page
from artsim.gui.state.steps import part_of_job, run_on_thread, run_reporting
from artsim.gui.state.view_state import ViewState
from artsim.gui.state.worker import Job
from artsim.gui.widgets.qt_application import application
from artsim.sim.run import Run

_USUAL = ViewState()
_WRITERS = {".pdf": as_pdf, ".html": as_web_page}


def write_report(
    run: Run, path: Path, request: Request = WORKED, view: ViewState = _USUAL
) -> Job[list[Path]]:
    """The path's ending picks the format, which may also be one that `write_solution` writes."""
    ending = path.suffix.lower()
    if ending in SOLUTIONS:
        return (yield from run_reporting(partial(write_solution, run.fork(), path, request)))
    if ending not in REPORTS:
        endings = ", ".join([*REPORTS, *SOLUTIONS])
        raise InputError(f"Cannot write {path}: a report's name must end in one of {endings}.")
    application(offscreen=True)
    paths = written_paths(path, request)
    laid_out = yield from part_of_job(
        run_reporting(partial(_lay_out, run.fork(), request, len(paths))), 0, 0.5
    )
    view = replace(view, test_conditions=request.conditions)
    contents = {}
    for k, (to, document) in enumerate(zip(paths, laid_out, strict=True)):
        start, end = (0.5 + done / len(paths) / 2 for done in (k, k + 1))
        shown = [block for block in document if is_shown(block, view)]
        contents[to] = yield from part_of_job(_WRITERS[ending](shown, view), start, end)
    yield from run_on_thread(partial(write_together, contents), 1)
    return paths


def _lay_out(run: Run, request: Request, files: int, progress: Progress) -> list[Document]:
    most_steps = MOST_STEPS if len(run) <= MOST_STEPS else STEPS_OF_A_LONG_REPORT
    laid_out = documents(solutions_for(run, request, progress), files, most_steps)
    for block in leaves(laid_out[0]):
        if isinstance(block, Equations):
            for _, latex in block.lines:
                formula_svg(latex)  # it is cached, and would hold up the window's thread
    return laid_out

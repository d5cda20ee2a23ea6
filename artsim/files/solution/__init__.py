"""A run as a worked solution, or as an exercise with its answers apart.

`content` gathers the facts. `spreadsheet` writes all of them. `document` lays out as many as fit on paper,
in blocks that `markdown` and `latex` write, and that `gui.features.report` makes into PDF and HTML.
"""

from contextlib import ExitStack
from pathlib import Path

from artsim.analysis.variants import variants
from artsim.core.errors import InputError
from artsim.core.progress import Progress, part_of, silent
from artsim.files.atomic import write_atomically
from artsim.files.export_formats import SOLUTIONS
from artsim.files.solution.content import Solution
from artsim.files.solution.document import documents
from artsim.files.solution.latex import as_latex
from artsim.files.solution.markdown import as_markdown
from artsim.files.solution.request import WORKED, Request, written_paths
from artsim.files.solution.spreadsheet import spreadsheets
from artsim.files.tables import write_csv
from artsim.sim.run import Run

_DOCUMENTS = {".md": as_markdown, ".tex": as_latex}


def solutions_for(run: Run, request: Request, progress: Progress) -> list[Solution]:
    """The run's own, or one for each version of its problem."""
    if not len(run):
        raise InputError("There is no worked solution yet, as nothing has been presented.")
    if not request.variants:
        return [Solution(run.fork(), progress, request)]
    runs = variants(run.fork(), request.variants, request.seed, part_of(progress, 0, 0.5))
    share = 0.5 / len(runs)
    return [
        Solution(each, part_of(progress, 0.5 + k * share, 0.5 + (k + 1) * share), request, k + 1)
        for k, each in enumerate(runs)
    ]


def write_together(contents: dict[Path, bytes]) -> None:
    """No file is replaced until all are written, so a sheet never lies beside another sheet's answers."""
    with ExitStack() as files:
        for path, content in contents.items():
            files.enter_context(write_atomically(path)).write(content)


def write_solution(
    run: Run, path: Path, request: Request = WORKED, progress: Progress = silent
) -> list[Path]:
    """The path's ending picks the format. `progress` may raise to cancel, which leaves old files whole."""
    ending = path.suffix.lower()
    if ending not in SOLUTIONS:
        raise InputError(f"Cannot write {path}: a worked solution's name must end in .md, .tex or .csv.")
    solutions = solutions_for(run, request, progress)
    paths = written_paths(path, request)
    if ending in _DOCUMENTS:
        texts = map(_DOCUMENTS[ending], documents(solutions, len(paths)))
        write_together({to: text.encode("utf-8", "replace") for to, text in zip(paths, texts, strict=True)})
    else:
        tables = zip(spreadsheets(solutions, len(paths)), paths, strict=True)
        for rows, to in reversed(list(tables)):  # the answers first, since they take the time
            write_csv(rows, to)
    return paths

"""A run as a worked solution, or as an exercise with its answers apart.

`content` gathers the facts. `spreadsheet` writes all of them. `document` lays out as many as fit
on paper, in blocks that `markdown` and `latex` write.
"""

from pathlib import Path

from artsim.core.errors import InputError
from artsim.core.progress import Progress, silent
from artsim.files.atomic import write_atomically
from artsim.files.solution.content import Solution
from artsim.files.solution.document import document
from artsim.files.solution.latex import as_latex
from artsim.files.solution.markdown import as_markdown
from artsim.files.solution.spreadsheet import spreadsheet
from artsim.files.tables import write_csv
from artsim.sim.run import Run

_DOCUMENTS = {".md": as_markdown, ".tex": as_latex}
ENDINGS = (*_DOCUMENTS, ".csv")


def write_solution(run: Run, path: Path, exercise: bool = False, progress: Progress = silent) -> None:
    """The path's ending picks the format. `progress` may raise to cancel, which leaves an old file whole."""
    ending = path.suffix.lower()
    solution = Solution(run.fork(), progress)
    if ending not in ENDINGS:
        raise InputError(f"Cannot write {path}: a worked solution's name must end in .md, .tex or .csv.")
    if not len(run):
        raise InputError("There is no worked solution yet, as nothing has been presented.")
    if ending in _DOCUMENTS:
        with write_atomically(path) as file:
            file.write(_DOCUMENTS[ending](document(solution, exercise)).encode("utf-8", "replace"))
    else:
        write_csv(spreadsheet(solution, exercise), path)

"""What is to be exported. The file's ending gives the format, and the options must suit that."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from artsim.core.errors import InputError
from artsim.core.progress import Progress, silent
from artsim.files.export_formats import ENDINGS, PICTURES, REPORTS, SOLUTIONS, VIDEOS
from artsim.files.pattern_text import write_patterns
from artsim.files.solution import write_solution
from artsim.files.solution.request import WORKED, Request, written_paths
from artsim.files.tables import TABLES, write_csv
from artsim.sim.frame import Frame

SOLUTION = "solution"


class Content(Enum):
    PICTURE = auto()
    VIDEO = auto()
    SOLUTION = auto()
    REPORT = auto()  # a solution with figures
    TABLE = auto()
    PATTERNS = auto()


@dataclass(frozen=True)
class Export:
    """The fields are the options of `artsim export`."""

    path: Path
    view: str | None = None
    step: int | None = None
    steps: tuple[int, int] | None = None
    size: tuple[int, int] | None = None
    dark: bool = False
    request: Request = WORKED  # for a solution or a report

    def __post_init__(self) -> None:
        if self.ending not in ENDINGS:
            raise InputError(
                f"Cannot export to “{self.path.name}”: the name must end in one of {', '.join(ENDINGS)}."
            )
        if reason := self._why_unsuitable():
            raise InputError(reason)

    @property
    def ending(self) -> str:
        return self.path.suffix.lower()

    @property
    def content(self) -> Content:
        is_picture = self.ending in PICTURES and self.view != SOLUTION and not self.request.has_sheet
        if self.ending in REPORTS and not is_picture:
            return Content.REPORT
        if self.ending in PICTURES:
            return Content.PICTURE
        if self.ending in VIDEOS:
            return Content.VIDEO
        if self.ending == ".csv" and self._has_own_view:
            return Content.TABLE
        return Content.SOLUTION if self.ending in SOLUTIONS else Content.PATTERNS

    @property
    def is_painted(self) -> bool:
        """Whether it needs Qt."""
        return self.content in (Content.PICTURE, Content.VIDEO, Content.REPORT)

    @property
    def paths(self) -> list[Path]:
        """All the files that it writes."""
        return written_paths(self.path, self.request)

    @property
    def _has_own_view(self) -> bool:
        return self.view not in (None, "window", SOLUTION)

    def _why_unsuitable(self) -> str:
        content = self.content
        if content is Content.TABLE and self.view not in TABLES:
            return f"For .csv, --view must be one of {', '.join([*TABLES, SOLUTION])}."
        if self.steps and content is not Content.VIDEO:
            return f"--steps is for a video, which ends in {' or '.join(VIDEOS)}."
        if self.step is not None and content is Content.VIDEO:
            return "A video shows a stretch of steps. Give it as --steps A-B."
        is_solution = content in (Content.SOLUTION, Content.REPORT)
        asked = {
            "--variants": self.request.variants,
            "--exercise": self.request.exercise,
            "--decimals": not self.request.fractions,
            f"--view {SOLUTION}": self.view == SOLUTION,
        }
        if not is_solution and (name := _first_given(asked)):
            return f"{name} is for the worked solution: .pdf, .html, .md, .tex, or .csv without --view."
        if self.step is not None and (is_solution or content is Content.PATTERNS):
            return f"--step is for a picture or a table. {self.path.name} does not depend on the step."
        if content in (Content.PICTURE, Content.VIDEO):
            return ""
        has_panel = self._has_own_view and content is not Content.TABLE
        if name := _first_given({"--size": self.size, "--dark": self.dark, "--view": has_panel}):
            return f"{name} is not for a {'report' if content is Content.REPORT else f'{self.ending} file'}."
        return ""


def _first_given(options: Mapping[str, object]) -> str:
    return next((name for name, value in options.items() if value), "")


def write_export(export: Export, frame: Frame, progress: Progress = silent) -> None:
    """Write one that is not painted."""
    if export.content is Content.TABLE:
        write_csv(TABLES[export.view or ""](frame, progress), export.path, progress)
    elif export.content is Content.PATTERNS:
        write_patterns(frame.experiment, export.path)
    else:
        write_solution(frame.run, export.path, export.request, progress)

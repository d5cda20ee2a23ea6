"""What can be shown of a file, and said about it, whether or not it can be read."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from artsim.files.reading.problems import Option, ReadError

_LINES_AFTER = 200
_LINES_BEFORE = 15
_LONGEST_LINE = 400


@dataclass(eq=False)
class Outline:
    lines: dict[int, str] = field(default_factory=dict)  # some of them, by their numbers from 1
    line_count: int = 0
    parts: tuple[str, ...] = ()  # its sheets or variables
    part: str = ""  # the one that was taken
    encoding: str = ""  # unless the file itself says
    options: set[Option] = field(default_factory=set)  # those that apply to its kind

    def keep_lines(self, lines: Sequence[str], around: Iterable[int]) -> None:
        self.line_count = len(lines) - (not lines[-1])
        for number in around:
            for index in range(max(0, number - _LINES_BEFORE), min(self.line_count, number + _LINES_AFTER)):
                self.lines[index + 1] = lines[index][:_LONGEST_LINE]

    @contextmanager
    def keeping(self, lines: Sequence[str], skipped: int | None) -> Iterator[None]:
        """Keep the first lines, and those at which the reading inside it fails."""
        self.keep_lines(lines, [0, skipped or 0])
        try:
            yield
        except ReadError as error:
            self.keep_lines(lines, [error.line or 0])
            raise

"""One try at reading a file, with all that the preview shows of it, whether it succeeds or not."""

from pathlib import Path
from typing import NamedTuple

from artsim.core.progress import Progress
from artsim.core.scale import Scale
from artsim.files.reading.choices import AUTOMATIC, Choices
from artsim.files.reading.interpreting import interpret, refused_columns
from artsim.files.reading.layout import ColumnPreview, Layout, Reading
from artsim.files.reading.loading import load
from artsim.files.reading.matching import read_like
from artsim.files.reading.outline import Outline
from artsim.files.reading.problems import ReadError
from artsim.files.reading.source import File, Pictures, Source, Table


class Attempt(NamedTuple):
    choices: Choices
    outline: Outline
    source: Source | None = None
    reading: Reading | None = None
    error: ReadError | None = None  # in place of the reading
    columns: tuple[ColumnPreview, ...] = ()

    def serves(self, choices: Choices) -> bool:
        """Whether its source can be used again. A grid changes how only bitmaps are loaded."""
        if not self.source or not self.choices.loads_like(choices):
            return False
        return isinstance(self.source.content, Table | Pictures) or self.choices.grid == choices.grid


def attempt_file(file: File, choices: Choices, last: Attempt | None, progress: Progress) -> Attempt:
    source = last.source if last and last.serves(choices) else None
    outline = source.outline if source else Outline()
    try:
        source = source or load(file, progress, choices, outline=outline)
        reading = interpret(source, choices)
    except ReadError as error:
        columns = refused_columns(source, choices) if source else ()
        return Attempt(choices, outline, source, None, error, columns)
    return Attempt(choices, outline, source, reading, None, reading.columns)


def attempt_test_file(
    path: Path, layout: Layout, scale: Scale, choices: Choices, _last: Attempt | None, progress: Progress
) -> Attempt:
    outline = Outline()
    try:
        reading = read_like(path, layout, scale, progress, None if choices == AUTOMATIC else choices, outline)
    except ReadError as error:
        return Attempt(choices, outline, error=error)
    return Attempt(choices, outline, reading=reading, columns=reading.columns)

"""What is asked for, and the files that it leads to."""

from dataclasses import dataclass
from pathlib import Path

from artsim.analysis.recognition import Conditions
from artsim.files.export_formats import SOLUTIONS


@dataclass(frozen=True)
class Request:
    exercise: bool = False  # a sheet to fill in, and its answers
    variants: int = 0  # of an exercise: so many versions in place of the problem itself
    seed: int = 0
    fractions: bool = True  # where the model's literature writes them; otherwise decimals
    title: str = ""  # above the usual one
    author: str = ""
    conditions: Conditions | None = None  # of the tests with noise and at other vigilances

    @property
    def has_sheet(self) -> bool:
        return self.exercise or bool(self.variants)


WORKED = Request()


def written_paths(path: Path, request: Request) -> list[Path]:
    """The file itself, and then the answers' file if they are apart."""
    is_apart = request.variants or (request.exercise and path.suffix.lower() not in SOLUTIONS)
    return [path, path.with_stem(f"{path.stem}-answers")] if is_apart else [path]

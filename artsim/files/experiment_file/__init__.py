"""The .artsim file: a ZIP of one JSON description and a few .npy arrays. docs/saving.md has the format."""

from pathlib import Path

from artsim.files.atomic import write_atomically
from artsim.files.experiment_file.description import VERSION, Saved
from artsim.files.experiment_file.reading import read_experiment
from artsim.files.experiment_file.writing import write_experiment
from artsim.files.reading.problems import naming, opening

__all__ = [
    "SUFFIX",
    "VERSION",
    "Saved",
    "is_experiment_file",
    "open_experiment",
    "read_experiment",
    "save",
    "write_experiment",
]

SUFFIX = ".artsim"


def is_experiment_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save(saved: Saved, path: Path) -> None:
    with write_atomically(path) as file:
        write_experiment(saved, file)


def open_experiment(path: Path) -> Saved:
    with naming(path.name):
        with opening():
            file = path.open("rb")
        with file:
            return read_experiment(file)

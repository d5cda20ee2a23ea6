"""Whether writing a file would destroy the data that an experiment came from."""

import os
from collections.abc import Iterable
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.experiment_file import SUFFIX, is_experiment_file
from artsim.files.sources import Opened
from artsim.sim.experiment import Experiment

# A folder of patterns is never read from files with these endings.
_RESULTS = (".csv", ".md", ".tex", ".artsim", ".svg", ".pdf", ".mp4")


def holds_source_data(target: Path, experiment: Experiment, source: Path | None = None) -> bool:
    """`source` is the data file or folder, if known. Otherwise names are compared.

    A saved experiment holds no path: that would reveal the user's folders, and be wrong after a move.
    """
    if not os.path.exists(target):  # noqa: PTH110  Path.exists raises in a forbidden folder
        return False
    places = [target, target.resolve()]
    if target.suffix.lower() not in _RESULTS:
        places += target.resolve().parents
    if source and source.exists():
        return any(map(source.samefile, places))
    rows = filter(None, (experiment.data, experiment.test))
    names = {data.title.casefold() for data in rows if data.is_loaded}
    return any(place.name.casefold() in names for place in places)


def check_spares_data(targets: Iterable[Path], opened: Opened, others: Iterable[Path | None] = ()) -> None:
    """`others` are the other files that were read, such as test rows and weights."""
    file = opened.origin and opened.origin.source.file
    sources = [file if isinstance(file, Path) else None, *filter(None, others)]
    for target in targets:
        if any(holds_source_data(target, opened.experiment, source) for source in sources):
            raise InputError(
                f"{target} holds data that is being read, or that the experiment came from. "
                "Write to another name, or give --force."
            )


def check_experiment_name(path: Path) -> None:
    """So a saved experiment never replaces a file of another kind."""
    if not is_experiment_file(path):
        raise InputError(f"Cannot save as “{path.name}”: the name must end in {SUFFIX}.")

"""Whether writing a file would destroy the data that an experiment came from."""

import os
from pathlib import Path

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

"""What counts as the right answer to a test. Without a teacher, it follows from the training rows."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from artsim.analysis.categories.class_mix import ClassMix
from artsim.core.arrays import Array, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.network import Network
from artsim.core.progress import Progress
from artsim.core.supervision import Outputs, supervised
from artsim.narration.naming import DONT_KNOW
from artsim.sim.dataset import Dataset
from artsim.sim.scoring import check_targets

_MOST_NAMES = 4  # of the patterns by which a category is called


class Basis(Enum):
    TEACHER = auto()  # the row's class
    ORIGINAL = auto()  # the category to which its clean original goes
    MAJORITY = auto()  # the row's class, and a category stands for the class of most of its training rows
    NOTHING = auto()  # the rows only get categories

    @property
    def no_answer(self) -> str:
        return DONT_KNOW if self is Basis.TEACHER else "none fits"


class Marking(NamedTuple):
    basis: Basis
    network: Network
    rows: Dataset  # whose classes are the right answers
    outputs: Outputs
    answer: Callable[[Array, Progress], Array]  # as `Score` takes them


def marking_of_copies(network: Network, training: Dataset, progress: Progress) -> Marking:
    return _marking(network, training, training, np.arange(training.rows), progress)


def marking_of_rows(network: Network, training: Dataset, tested: Dataset, progress: Progress) -> Marking:
    needs_originals = tested is not training and not network.model.teacher
    return _marking(
        network, training, tested, _originals(training, tested) if needs_originals else None, progress
    )


def _marking(
    network: Network, training: Dataset, tested: Dataset, originals: Ints | None, progress: Progress
) -> Marking:
    if network.model.teacher:
        taught = supervised(network)
        check_targets(taught, tested)
        return Marking(Basis.TEACHER, network, tested, taught.outputs, taught.predict)

    def categories(values: Array, report: Progress) -> Ints:
        """Where a model joins categories, its answers are the clusters."""
        return np.maximum(network.cluster_labels(network.classify(values, report)), NO_CLASS)

    count = int(network.clusters.max(initial=-1)) + 1
    winners = categories(training.values, progress)
    if originals is None and _have_classes(training, tested):
        classes = np.append(ClassMix(winners, training.labels, count).commonest, NO_CLASS)
        outputs = Outputs(len(training.class_names or ()))
        return Marking(Basis.MAJORITY, network, tested, outputs, lambda *given: classes[categories(*given)])
    noun = "cluster" if network.model.joins else "category"
    named = {} if originals is None else _names_by_members(training, winners, count)
    names = tuple(named.get(j) or f"{noun} {j + 1}" for j in range(count))
    truths = None if originals is None else np.append(winners, NO_CLASS)[originals]
    rows = replace(tested, class_names=names, classes=truths)
    basis = Basis.NOTHING if originals is None else Basis.ORIGINAL
    return Marking(basis, network, rows, Outputs(count), categories)


def _have_classes(*sets: Dataset) -> bool:
    return all((data.labels != NO_CLASS).any() for data in sets)


def _originals(training: Dataset, tested: Dataset) -> Ints | None:
    """For each tested row, the only training row with its name or else with its class, or -1."""
    for name_of in (Dataset.row_name, Dataset.class_name):
        rows = _rows_by_name(training, name_of)
        found = [rows.get(name_of(tested, row), -1) for row in range(tested.rows if rows else 0)]
        pairs = [(original, row) for row, original in enumerate(found) if original >= 0]
        if pairs and not any(_differ_in_class(training, tested, *pair) for pair in pairs):
            return np.array(found)
    return None


def _differ_in_class(training: Dataset, tested: Dataset, original: int, row: int) -> bool:
    """Then a shared name is chance, as where both files number their rows from 1."""
    return len({training.class_name(original), tested.class_name(row)} - {""}) > 1


def _rows_by_name(data: Dataset, name_of: Callable[[Dataset, int], str]) -> dict[str, int]:
    """Empty if two rows share a name."""
    rows: dict[str, int] = {}
    for row in range(data.rows):
        if (name := name_of(data, row)) and rows.setdefault(name, row) != row:
            return {}
    return rows


def _names_by_members(training: Dataset, winners: Ints, count: int) -> dict[int, str]:
    """A category of a few patterns is called by them, such as "E, F", unless two would be called alike."""
    sizes = np.bincount(winners[winners >= 0], minlength=count + 1)
    members: dict[int, list[str]] = {}
    for row in np.flatnonzero((winners >= 0) & (sizes[winners] <= _MOST_NAMES)).tolist():
        name = training.row_name(row) or training.class_name(row) or training.row_title(row)
        members.setdefault(int(winners[row]), []).append(name)
    named = {j: ", ".join(dict.fromkeys(names)) for j, names in members.items()}
    return named if len(set(named.values())) == len(named) else {}

"""A run's results as data frames. Categories, epochs and rows count from 1, as in the exports."""

from array import array

import numpy as np
import pandas as pd

from artsim.core.progress import silent
from artsim.core.search import Verdict
from artsim.files.tables import TABLES
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame
from artsim.sim.run import Run
from artsim.sim.trace import trace


def of_table(name: str, frame: Frame) -> pd.DataFrame:
    return TABLES[name](frame, silent).as_data_frame()


def in_form_of(users: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """The table `rows` of a data frame, with that frame's index and its own columns as they were."""
    width = users.shape[1]
    titles = [own if not isinstance(own, str) else title for own, title in zip(users, rows, strict=False)]
    added = rows.iloc[:, width:].set_axis(users.index)
    return pd.concat([users.set_axis(titles, axis="columns"), added], axis="columns")


def of_trace(run: Run) -> pd.DataFrame:
    """Gathered in arrays, since a search may test thousands of categories."""
    presentations = []
    categories, choices, matches = array("q"), array("d"), array("d")
    verdicts: list[str] = []
    for number, (epoch, source, _, search) in enumerate(trace(run), 1):
        tested = search.tested
        presentations.append((number, epoch + 1, run.experiment.input_number(source), len(tested)))
        categories.extend((tested + 1).tolist())
        choices.extend(search.T[tested].tolist())
        matches.extend(search.M[tested].tolist())
        plain_resets = 0 if len(search.wrong) else len(search.resets)
        verdicts += [Verdict.RESET.value] * plain_resets
        verdicts += [search[k].verdict.value for k in range(plain_resets, len(tested))]
    table = pd.DataFrame(presentations, columns=["presentation", "epoch", "row", "lines"])
    table = table.astype({"presentation": "int64", "epoch": "int64", "row": "Int64", "lines": "int64"})
    table = table.loc[table.index.repeat(table.pop("lines"))].reset_index(drop=True)
    numbers = {"category": categories, "choice": choices, "match": matches}
    table = table.assign(**{title: np.asarray(column) for title, column in numbers.items()})
    return table.assign(verdict=pd.array(verdicts, "str"))


def of_map(experiment: Experiment, exact: bool) -> pd.DataFrame:
    from artsim.analysis.vigilance_map import Measure, whole_map

    found = whole_map(experiment, silent, exact=exact)
    categories = found.values[Measure.CATEGORIES].astype(int)
    table = pd.DataFrame({"from": found.low, "to": found.high, "categories": categories})
    table["at_least"] = found.at_least
    table.attrs["exact"] = found.exact
    return table

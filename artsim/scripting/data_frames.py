"""A run's results as data frames. Categories, epochs and rows count from 1, as in the exports."""

import pandas as pd

from artsim.core.progress import silent
from artsim.files.tables import TABLES
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame
from artsim.sim.run import Run
from artsim.sim.trace import trace

_TRACE_TYPES = {
    "presentation": "int64",
    "epoch": "int64",
    "row": "Int64",
    "category": "int64",
    "choice": "float64",
    "match": "float64",
    "verdict": "str",
}


def of_table(name: str, frame: Frame) -> pd.DataFrame:
    return TABLES[name](frame, silent).as_data_frame()


def in_form_of(users: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """The table `rows` of a data frame, with that frame's index and its own columns as they were."""
    width = users.shape[1]
    titles = [own if not isinstance(own, str) else title for own, title in zip(users, rows, strict=False)]
    added = rows.iloc[:, width:].set_axis(users.index)
    return pd.concat([users.set_axis(titles, axis="columns"), added], axis="columns")


def of_trace(run: Run) -> pd.DataFrame:
    lines = [
        (number, epoch + 1, run.experiment.input_number(source), category + 1, choice, match, str(verdict))
        for number, (epoch, source, _, search) in enumerate(trace(run), 1)
        for category, choice, match, verdict in search
    ]
    return pd.DataFrame(lines, columns=list(_TRACE_TYPES)).astype(_TRACE_TYPES)


def of_map(experiment: Experiment, exact: bool) -> pd.DataFrame:
    from artsim.analysis.vigilance_map import Measure, whole_map

    found = whole_map(experiment, silent, exact=exact)
    categories = found.values[Measure.CATEGORIES].astype(int)
    table = pd.DataFrame({"from": found.low, "to": found.high, "categories": categories})
    table["at_least"] = found.at_least
    table.attrs["exact"] = found.exact
    return table

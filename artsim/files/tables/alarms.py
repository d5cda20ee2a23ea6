"""The rows under vigilance."""

import numpy as np

from artsim.analysis.novelty import Novelty, novelty
from artsim.core.progress import Progress, part_of, silent
from artsim.files.tables.columns import Numbers, Text, WholeNumbers
from artsim.files.tables.file_columns import row_and_name
from artsim.files.tables.table import Table
from artsim.sim.frame import Frame


def alarm_table(frame: Frame, progress: Progress = silent) -> Table:
    """Among the test rows, or if there are none along the run."""
    return alarm_table_of(novelty(frame.run, part_of(progress, 0, 0.5)), part_of(progress, 0.5, 1))


def alarm_table_of(found: Novelty, progress: Progress = silent, worst_first: bool = False) -> Table:
    data = found.data
    order = found.ranking if worst_first else np.arange(len(found.alarms))
    places = found.alarms[order]
    rows = found.rows[places]
    reasons = []
    vigilances = np.zeros(len(places))
    for k, alarm in enumerate(found.each_alarm()):
        progress(k / len(places))
        reasons.append(alarm.reasons)
        vigilances[k] = alarm.rho
    columns = row_and_name(data, rows)
    columns |= {
        "match": Numbers.of_matches(found.matches[places]),
        "vigilance": Numbers(vigilances[order]),
        "nearest category": WholeNumbers.from_one(found.nearest[places]),
        "what cost the match": Text(reasons, order),
    }
    return Table(list(columns.items()), len(places))

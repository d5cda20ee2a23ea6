"""The tables that are exported, by name."""

from collections.abc import Callable

from artsim.core.progress import Progress
from artsim.files.tables.alarms import alarm_table
from artsim.files.tables.categories import category_table
from artsim.files.tables.data import data_table, label_table
from artsim.files.tables.rows import prediction_table, row_table
from artsim.files.tables.table import Rows, Table, tab_separated, write_csv
from artsim.files.tables.weights import bottom_up_table, top_down_table
from artsim.sim.frame import Frame

__all__ = ["TABLES", "MakeRows", "Rows", "Table", "tab_separated", "write_csv"]

MakeRows = Callable[[Frame, Progress], Rows]

TABLES: dict[str, Callable[[Frame, Progress], Table]] = {
    "data": data_table,
    "labels": label_table,
    "top-down": top_down_table,
    "bottom-up": bottom_up_table,
    "rows": row_table,
    "categories": category_table,
    "predictions": prediction_table,
    "matches": alarm_table,
}

"""The table `categories`: what each category holds, in the data's own units."""

import numpy as np

from artsim.analysis.categories.rules import rule_in_words, rule_of
from artsim.analysis.categories.summary import Categories
from artsim.core.progress import Progress, silent
from artsim.core.supervision import supervised
from artsim.files.reading.batches import batches
from artsim.files.tables.columns import Numbers, Text
from artsim.files.tables.rows import answer_column
from artsim.files.tables.table import Columns, Table
from artsim.narration import plain
from artsim.sim.feature_names import feature_headers
from artsim.sim.frame import Frame


def category_table(frame: Frame, progress: Progress = silent) -> Table:
    categories = Categories(frame)
    indices = np.arange(categories.count)
    columns: Columns = [("category", Numbers(indices + 1)), ("rows", Numbers(categories.members.sizes))]
    ranges = categories.ranges
    ends = {"low": ranges.low, "high": ranges.high, "mean": ranges.mean, "sigma": ranges.sigma}
    for index, title in enumerate(feature_headers(frame.data)):
        columns += [
            (f"{title} {end}", Numbers(each[:, index])) for end, each in ends.items() if each is not None
        ]
    if categories.clusters is not None:
        columns.append(("cluster", Numbers(categories.clusters + 1)))
    if frame.model.teacher:
        columns.append(("prediction", answer_column(frame, supervised(frame.network).answers(), indices)))
    if mix := categories.class_mix:
        columns.append(("commonest class", Text(frame.data.class_names or (), mix.commonest)))
        columns.append(("its share", Numbers(mix.shares)))
    rules = [
        plain(rule_in_words(rule_of(categories, j)))
        for batch in batches(categories.count, progress, 100)
        for j in range(batch.start, batch.stop)
    ]
    return Table([*columns, ("in words", Text.of(rules))], categories.count)

"""All that a view of the categories needs, with the slow parts done beforehand."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from artsim.analysis.categories.summary import Categories
from artsim.core.arrays import Floats, Ints
from artsim.core.network import Network
from artsim.core.progress import Progress, part_of
from artsim.sim.class_ranks import class_ranks
from artsim.sim.feature_names import are_worth_naming
from artsim.sim.frame import Frame

_FEW_MEMBERS = 12  # so few are matched only when their card is seen


class MemberMatches(NamedTuple):
    sources: Ints  # ascending
    matches: Floats
    ranking: Ints  # indices of the two, the best match first

    def picked(self, most: int) -> Ints:
        """Indices of all the members if so many fit, or else of the best, the middle and the worst."""
        count = len(self.sources)
        if count <= most:
            return np.arange(count)
        return self.ranking[[0, count // 2, -1]]


@dataclass(frozen=True, eq=False)
class Overview:
    categories: Categories
    class_ranks: Ints
    feature_order: Ints  # those that separate the categories best come first
    token: object = field(default_factory=object, init=False)  # a cache key that keeps no data alive
    _matches: dict[int, MemberMatches] = field(default_factory=dict, init=False)

    @property
    def frame(self) -> Frame:
        return self.categories.frame

    def member_matches(self, j: int, progress: Progress | None = None) -> MemberMatches:
        if j not in self._matches:
            network = self.frame.network
            sources = self.categories.members.of(j)
            alone = Network(network.model, network.scale, network.weights[:, j : j + 1])
            matches = alone.matches(self.frame.experiment.inputs[sources], None, progress).values
            self._matches[j] = MemberMatches(sources, matches, np.argsort(-matches, kind="stable"))
        return self._matches[j]


def overview_of(frame: Frame, feature_order: Ints | None, progress: Progress) -> Overview:
    """Computes the slow parts now. Before calling it on another thread, read `frame.network`."""
    categories = Categories(frame)
    parts = ["members", "class_mix", "predictions", "right", "clusters"]
    for part in [*parts, "units", "ranges"] if are_worth_naming(frame.data) else parts:
        getattr(categories, part)
        progress(0)
    if feature_order is None and not frame.data.is_patterns:
        feature_order = np.argsort(-categories.separations, kind="stable")
    if feature_order is None:
        feature_order = np.arange(frame.data.features)
    overview = Overview(categories, class_ranks(frame.data), feature_order)
    if frame.data.is_patterns:
        for j in np.flatnonzero(categories.members.sizes > _FEW_MEMBERS).tolist():
            overview.member_matches(j, part_of(progress, 0, 0))
    return overview

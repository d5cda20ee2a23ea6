"""One presentation's search, step by step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Floats, Ints
from artsim.core.choosing import TOLERANCE, Rules, final_choice, tracked_vigilance, was_rejected


class Verdict(StrEnum):
    RESET = "reset"
    WRONG_CLASS = "wrong-class"
    RESONATE = "resonate"
    JOIN = "join"  # it passed only the lower vigilance
    NEW = "new"


class Attempt(NamedTuple):
    category: int
    choice: float
    match: float
    verdict: Verdict


@dataclass(frozen=True, eq=False)
class Search:
    """What the loop computed for one input. Index or iterate it for the attempts, in order."""

    rules: Rules
    count: int  # committed categories; T and M have one more entry if there is an uncommitted node
    winner: int
    T: Floats
    levels: Floats  # the matches in the model's own units
    final_levels: Floats  # the same after the search: NaN where match tracking ruled a category out
    tried: Ints  # see Workspace
    has_own_order: bool  # the model's dynamics made the search, and `tried` lists every reset
    as_match: Callable[[Floats], Floats]
    joined: int | None = None  # the category whose cluster the input joins; the winner if no node is free

    @cached_property
    def M(self) -> Floats:
        return self.as_match(self.levels)

    @property
    def is_new(self) -> bool:
        return self.winner == self.count

    @property
    def wrong(self) -> Ints:
        """The categories that passed vigilance but had the wrong class."""
        return self.tried[:0] if self.has_own_order else self.tried

    @cached_property
    def ranking(self) -> Ints:
        """The committed categories by falling choice value."""
        order = np.argsort(-self.T[: self.count], kind="stable")
        tie = np.cumsum(np.diff(self.T[order], prepend=np.inf) < -TOLERANCE)
        return order[np.lexsort((order, tie))]

    @cached_property
    def resets(self) -> Ints:
        """The categories that were tried and rejected, in order."""
        if self.has_own_order or not len(self.T):
            return self.tried
        rho = self._level_after(self.wrong)
        J = self.winner if self.joined is None else self.joined
        T_J = final_choice(self.T, J, self.count, self.rules)
        is_out = was_rejected(self.T, self.final_levels, np.arange(self.count), rho, T_J, J)
        rejected = np.flatnonzero(is_out)
        if len(rejected) > 1:  # most searches need no ranking
            rejected = self.ranking.compress(is_out[self.ranking])
        return rejected[:1] if self.rules.tests_best_only else rejected

    def tracking_resets(self, resets: int) -> Ints:
        """Of the first `resets` resets, the categories that moved vigilance through match tracking."""
        if not (self.rules.tracks and len(self.wrong)):
            return self.tried[:0]
        earlier = self.resets[:resets]
        return earlier[np.isin(earlier, self.wrong)]

    def level_after(self, resets: int) -> float:
        """Vigilance in the model's own units, after the first `resets` resets."""
        return self._level_after(self.tracking_resets(resets))

    def vigilance_after(self, resets: int) -> float:
        return max(0.0, float(self.as_match(np.array(self.level_after(resets)))))

    def _level_after(self, wrong: Ints) -> float:
        if not len(wrong):
            return self.rules.rho
        return tracked_vigilance(self.rules.rho, self.levels[wrong[-1]], self.rules)

    @cached_property
    def tested(self) -> Ints:
        """The node of each attempt."""
        ending = dict.fromkeys(j for j in (self.joined, self.winner) if j is not None and j >= 0)
        return np.append(self.resets, np.array([*ending], int))

    def __len__(self) -> int:
        return len(self.tested)

    def __iter__(self) -> Iterator[Attempt]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, attempt: int) -> Attempt:
        j = int(self.tested[attempt])
        if attempt < len(self.resets):
            verdict = Verdict.WRONG_CLASS if len(self.wrong) and j in self.wrong else Verdict.RESET
        elif j == self.joined:
            verdict = Verdict.JOIN
        else:
            verdict = Verdict.NEW if self.is_new else Verdict.RESONATE
        return Attempt(j, float(self.T[j]), float(self.M[j]), verdict)

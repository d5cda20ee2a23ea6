"""One presentation's search, step by step."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Floats, Ints
from artsim.core.loop import TOLERANCE, Rules, rank, was_reset


class Verdict(StrEnum):
    RESET = "reset"
    RESONATE = "resonate"
    NEW = "new"


class Attempt(NamedTuple):
    category: int
    choice: float
    match: float
    verdict: Verdict


@dataclass(frozen=True, eq=False)
class Search:
    """What the loop computed for one input. The resets follow from its winner, so they agree with it."""

    rules: Rules
    count: int  # committed categories; T and M have one more entry if there is an uncommitted node
    T: Floats
    M: Floats
    winner: int

    @property
    def is_new(self) -> bool:
        return self.winner == self.count

    @cached_property
    def ranking(self) -> Ints:
        """The committed categories in the order in which they would be tried."""
        order = np.argsort(-self.T[: self.count], kind="stable")
        tie = np.cumsum(np.diff(self.T[order], prepend=np.inf) < -TOLERANCE)
        return order[np.lexsort((order, tie))]

    @cached_property
    def resets(self) -> Ints:
        """The categories that were reset, in order."""
        if not len(self.T):
            return np.zeros(0, int)
        T_J = rank(self.T, self.winner, self.count, self.rules)
        return self.ranking.compress(
            was_reset(self.T, self.M, self.ranking, self.rules.rho, T_J, self.winner)
        )

    def __len__(self) -> int:
        return len(self.resets) + (self.winner >= 0)

    def __iter__(self) -> Iterator[Attempt]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, attempt: int) -> Attempt:
        if attempt < len(self.resets):
            j, verdict = int(self.resets[attempt]), Verdict.RESET
        else:
            j, verdict = self.winner, Verdict.NEW if self.is_new else Verdict.RESONATE
        return Attempt(j, float(self.T[j]), float(self.M[j]), verdict)

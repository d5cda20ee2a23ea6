"""ART1 and Fuzzy ART in exact fractions: slow, plain, and sharing no code with artsim.

Categories count from 0. Numbers are read as the decimals they print as, so 0.1 is one tenth.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key

TIE = Fraction(1, 10**12)
SETTLED = Fraction(1, 10**6)


def decimal(number):
    return Fraction(str(number))


def meet(first, second):
    return [min(a, b) for a, b in zip(first, second, strict=True)]


@dataclass(frozen=True)
class Trial:
    category: int
    choice: Fraction
    match: Fraction
    verdict: str


class Network:
    """The search that both models share. A model adds `code`, `choice`, `fresh_choice` and `learn`."""

    def __init__(self, rho, uncommitted, max_categories, strict):
        self.rho = decimal(rho)
        self.strict = strict
        self.competes = uncommitted == "compete"
        self.capacity = max_categories or float("inf")
        self.weights = []

    def search(self, row, may_commit=True):
        """The nodes tried for a row, in order. Nothing is learned."""
        I = self.code(row)
        if not any(I):
            return []
        fresh = len(self.weights)
        T = [self.choice(I, w) for w in self.weights] + [self.fresh_choice(I)]

        def better_first(j, k):
            return j - k if abs(T[j] - T[k]) <= TIE else T[k] - T[j]

        offered = [fresh] if may_commit and fresh < self.capacity else []
        if self.competes:
            order = sorted([*range(fresh), *offered], key=cmp_to_key(better_first))
        else:
            order = sorted(range(fresh), key=cmp_to_key(better_first)) + offered

        trials = []
        for j in order:
            if j == fresh:
                return [*trials, Trial(j, T[j], Fraction(1), "new")]
            M = sum(meet(I, self.weights[j])) / sum(I)
            if (M > self.rho + TIE) if self.strict else (M >= self.rho - TIE):
                return [*trials, Trial(j, T[j], M, "resonate")]
            trials.append(Trial(j, T[j], M, "reset"))
        return trials

    def present(self, row):
        trials = self.search(row)
        J = label(trials)
        if J is not None:
            I = self.code(row)
            is_new = J == len(self.weights)
            if is_new:
                self.weights.append([Fraction(1)] * len(I))
            self.weights[J] = self.learn(I, self.weights[J], is_new)
        return trials

    def predict(self, row):
        return label(self.search(row, may_commit=False))

    def train(self, rows, epochs=None, at_most=100):
        """Each epoch's searches, and whether the last epoch left the weights as they were."""
        history, stable = [], False
        for _ in range(epochs or (1 if self.strict and self.rho == 1 else at_most)):
            before = list(self.weights)
            history.append([self.present(row) for row in rows])
            stable = len(before) == len(self.weights) and all(map(self.unchanged, before, self.weights))
            if stable and epochs is None:
                break
        return history, stable

    def unchanged(self, old, new):
        return old == new


class ART1(Network):
    def __init__(self, rho=0.7, preset="slides", L=2, uncommitted=None, max_categories=None, strict=False):
        uncommitted = uncommitted or ("last" if preset == "slides" else "compete")
        super().__init__(rho, uncommitted, max_categories, strict)
        self.preset = preset
        self.K, self.alpha = (1, Fraction(1, 2)) if preset == "slides" else (decimal(L), decimal(L) - 1)

    def code(self, row):
        return [Fraction(int(bit)) for bit in row]

    def bottom_up(self, t):
        return [self.K * bit / (self.alpha + sum(t)) for bit in t]

    def choice(self, I, t):
        return self.K * sum(meet(I, t)) / (self.alpha + sum(t))

    def fresh_choice(self, I):
        n = len(I)
        b0 = self.K / (self.alpha + n) if self.preset == "hagan" else Fraction(1, n + 1)
        return b0 * sum(I)

    def learn(self, I, t, is_new):
        return meet(I, t)


class FuzzyART(Network):
    def __init__(
        self,
        rho=0.75,
        alpha=0.0001,
        beta=1,
        fast_commit=False,
        complement=True,
        uncommitted="compete",
        max_categories=None,
        strict=False,
    ):
        super().__init__(rho, uncommitted, max_categories, strict)
        self.alpha, self.beta = decimal(alpha), decimal(beta)
        self.fast_commit, self.complement = fast_commit, complement

    def code(self, row):
        a = [decimal(value) for value in row]
        return a + [1 - value for value in a] if self.complement else a

    def choice(self, I, w):
        return sum(meet(I, w)) / (self.alpha + sum(w))

    def fresh_choice(self, I):
        return sum(I) / (self.alpha + len(I))

    def learn(self, I, w, is_new):
        beta = 1 if is_new and self.fast_commit else self.beta
        return [beta * low + (1 - beta) * old for low, old in zip(meet(I, w), w, strict=True)]

    def unchanged(self, old, new):
        if self.beta == 1:
            return old == new
        return all(abs(a - b) < SETTLED for a, b in zip(old, new, strict=True))


def label(trials):
    """The category that took the row, or None."""
    return trials[-1].category if trials and trials[-1].verdict != "reset" else None

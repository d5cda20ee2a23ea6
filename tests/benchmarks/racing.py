"""One of artsim's estimators against artlib's, in the same run and with the same categories."""

from copy import deepcopy
from statistics import geometric_mean
from typing import NamedTuple

from numpy.testing import assert_array_equal

from artsim.core.engine import compile_now
from tests.benchmarks.measuring import fastest, in_ms, print_heading, print_row


class Ratios(NamedTuple):
    fit: float
    predict: float


def same_labels(ours, theirs):
    assert_array_equal(ours.labels_, theirs.labels_)


def race(title, estimator, raw, rival, coded, check=same_labels):
    """One epoch, and then a prediction for a third of the rows.

    `raw` and `coded` are the arguments of the two `fit`s. artlib gets its input ready coded, while
    artsim's times include its checks, scaling and coding.
    """
    compile_now(estimator.fit(*raw)._model)
    our_fit, ours = fastest(lambda: estimator.fit(*raw))
    their_fit, theirs = fastest(lambda: deepcopy(rival).fit(*coded))
    check(ours, theirs)
    asked = len(raw[0]) // 3
    our_predict, _ = fastest(lambda: ours.predict(raw[0][:asked]), 0.2)
    their_predict, _ = fastest(lambda: theirs.predict(coded[0][:asked]), 0.2)

    ratios = Ratios(their_fit / our_fit, their_predict / our_predict)
    print_row(
        *(title, f"{len(raw[0]):,}", f"{ours.n_categories_:,}"),
        *(in_ms(their_fit), in_ms(our_fit), f"{ratios.fit:,.1f}x"),
        *(in_ms(their_predict), in_ms(our_predict), f"{ratios.predict:,.1f}x"),
    )
    return ratios


def print_races(races):
    sides = ("artlib", "artsim", "ratio")
    print_heading(
        "Case", "Rows", "Categories", *(f"`{job}`, {side}" for job in Ratios._fields for side in sides)
    )
    by_job = list(zip(*races, strict=True))
    print()
    for job, ratios in zip(Ratios._fields, by_job, strict=True):
        print(f"`{job}`: geometric mean {geometric_mean(ratios):.1f}x, lowest {min(ratios):.1f}x.")

"""One of artsim's estimators against artlib's, in the same run and with the same categories."""

from copy import deepcopy
from statistics import geometric_mean
from typing import NamedTuple

from numpy.testing import assert_allclose, assert_array_equal

from artsim.core.engine import compile_now
from tests.benchmarks.measuring import fastest, in_ms, marked, print_heading, print_row


class Ratios(NamedTuple):
    fit: float
    predict: float


TARGETS = Ratios(fit=12, predict=5)


def same_labels(ours, theirs):
    assert_array_equal(ours.labels_, theirs.labels_)


def same_weights(ours, theirs):
    """Of two boxes that hold a row, artsim takes the first if their choice values differ by under 1e-12."""
    assert_allclose(ours.top_down_, theirs.W, atol=1e-12)


def race(title, estimator, raw, rival, coded, check=same_labels):
    """One epoch, and then a prediction for a third of the rows.

    `raw` and `coded` are the arguments of the two `fit`s. artlib gets its input ready coded, while
    artsim's times include its checks, scaling and coding.
    """
    compile_now(estimator.fit(*raw)._model)
    our_fit, ours = fastest(lambda: estimator.fit(*raw), 0.2)
    their_fit, theirs = fastest(lambda: deepcopy(rival).fit(*coded), 0.2)
    check(ours, theirs)
    asked = len(raw[0]) // 3
    our_predict, _ = fastest(lambda: ours.predict(raw[0][:asked]), 0.1)
    their_predict, _ = fastest(lambda: theirs.predict(coded[0][:asked]), 0.1)

    ratios = Ratios(their_fit / our_fit, their_predict / our_predict)
    print_row(
        *(title, f"{len(raw[0]):,}", f"{ours.n_categories_:,}", in_ms(their_fit), in_ms(our_fit)),
        *(marked(f"{ratio:,.1f}x", ratio < target) for ratio, target in zip(ratios, TARGETS, strict=True)),
    )
    return ratios


def print_races(races):
    print_heading("Case", "Rows", "Categories", "`fit`, artlib", "`fit`, artsim", "`fit`", "`predict`")
    by_job = list(zip(*races, strict=True))
    print()
    for job, ratios in zip(Ratios._fields, by_job, strict=True):
        print(f"`{job}`: geometric mean {geometric_mean(ratios):.1f}x, lowest {min(ratios):.1f}x.")

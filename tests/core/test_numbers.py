"""Numbers on screen never contradict a verdict."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from artsim.core.numbers import accuracy_text, counted, format_distinct, match_text, short, vigilance_text


@pytest.mark.parametrize(
    ("rho", "text"), [(7 * 0.1, "0.70"), (1.0, "1.00"), (0.0, "0.00"), (0.125, "0.125"), (1e-5, "0.00001")]
)
def test_vigilance_reads_as_the_decimal_it_stands_for(rho, text):
    assert vigilance_text(rho) == text


@pytest.mark.parametrize(
    ("match", "rho", "text"),
    [(0.6, 0.7, "0.60"), (2 / 3, 0.7, "0.667"), (0.70004, 0.7, "0.70004"), (0.7999999999999999, 0.8, "0.80")],
)
def test_a_match_has_as_many_digits_as_it_needs(match, rho, text):
    assert match_text(match, rho) == text


@settings(max_examples=150)
@given(st.decimals(0, 1, places=4), st.integers(-99, 99), st.integers(3, 11))
def test_a_match_reads_on_its_true_side_of_vigilance(rho, gap, places):
    match = rho + Decimal(gap).scaleb(-places)
    shown = Decimal(match_text(float(match), float(rho)))
    assert shown.compare(Decimal(vigilance_text(float(rho)))) == match.compare(rho)


def test_values_that_are_equal_on_paper_read_alike():
    ours, theirs = format_distinct(3 / 40, 3 * (1 / 40))
    assert ours == theirs


@pytest.mark.parametrize("kind", [float, np.float64])
def test_values_that_differ_read_differently(kind):
    for k in range(1, 2000):
        halfway = (k + 0.5) / 1000
        for other in (halfway - 0.0002, halfway + 0.0002):
            ours, theirs = format_distinct(kind(halfway), kind(other), 3)
            assert ours != theirs


@pytest.mark.parametrize(("value", "text"), [(3.5, "3.5"), (100.0, "100"), (1 / 3, "0.333"), (-1e-9, "0")])
def test_short_numbers_have_no_trailing_zeros(value, text):
    assert short(value) == text


def test_counts_have_their_plural():
    assert [counted(n, "category") for n in (0, 1, 3000)] == [
        "0 categories",
        "1 category",
        "3,000 categories",
    ]


@pytest.mark.parametrize(("share", "text"), [(1, "100.0%"), (4999 / 5000, "99.9%"), (2 / 3, "66.7%")])
def test_an_accuracy_reads_as_perfect_only_if_it_is(share, text):
    assert accuracy_text(share) == text

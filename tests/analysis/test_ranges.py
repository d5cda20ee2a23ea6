"""A range of vigilance holds at both ends, as they are written."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.analysis.decimals import rounded_inward
from artsim.analysis.vigilance_map import whole_map
from artsim.cli.map_report import map_lines
from artsim.files.examples import example
from artsim.sim.training import compute
from tests.analysis.cases import EXACT, sample, silent, slides


def count_at(experiment, rho):
    return compute(experiment.with_vigilance(float(rho), 0)).network.count


@given(st.floats(0, 1), st.floats(0, 1))
def test_rounded_ends_lie_inside(one, other):
    low, high = sorted((one, other))
    first, last = map(float, rounded_inward(low, high, 3))
    assert low <= first <= last <= high


def test_a_narrow_range_gets_more_places():
    assert rounded_inward(0.60004, 0.60031, 3) == ("0.6001", "0.6003")


def test_the_range_of_three_categories_on_the_slides_begins_above_three_fifths():
    found = whole_map(slides(), silent)
    assert found.span_of(found.ranges_with(3)[0]) == ("0.601", "0.750", False)


@pytest.mark.parametrize("kind", EXACT)
def test_the_printed_plateaus_hold_at_both_ends(kind):
    experiment = sample(kind, 1)
    text = "\n".join(map_lines(whole_map(experiment, silent)))
    plateaus = re.findall(r"(\d+) categories .*from (\S+) to (\S+),", text)
    assert plateaus
    for count, *ends in plateaus:
        assert [count_at(experiment, rho) for rho in ends] == [int(count)] * 2


def test_the_printed_table_holds_just_above_each_start_and_at_each_end():
    experiment = sample(EXACT[1], 1)
    lines = re.findall(r"^ +(\S+) +(\S+) +(\d+)$", "\n".join(map_lines(whole_map(experiment, silent))), re.M)
    assert len(lines) > 3
    for above, end, count in lines:
        inside = min(float(above) + 1e-8, float(end))
        assert [count_at(experiment, rho) for rho in (inside, end)] == [int(count)] * 2


def test_a_sampled_map_prints_only_ends_that_were_tried():
    experiment = example("continuous")
    found = whole_map(experiment, silent, seconds=1.5)
    lines = re.findall(r"^ +(\S+) +(\S+) +(\d+)$", "\n".join(map_lines(found)), re.M)
    assert lines
    assert not found.exact
    for *ends, count in lines:
        assert all(found.is_known_at(float(rho)) for rho in ends)
        assert count_at(experiment, max(float(ends[-1]), found.lowest)) == int(count)

"""The map's tables, against exercises whose answers are known."""

from artsim.analysis.map_table import by_ranges, by_steps
from artsim.analysis.vigilance_map import whole_map
from artsim.cli.map_report import map_json, map_lines
from tests.analysis.cases import silent
from tests.sim.support import set_up

THREE = "100010001 110010011 101010101"
TEN = (
    "0101101011011111 1010111111101000 1011111011011011 1110101011110100 0011111101100001 "
    "1101001011011111 1010110111101110 1011111011011011 0110101011010101 0011111101100001"
)


def problem(rows, **rules):
    return set_up("art1", [[*map(int, row)] for row in rows.split()], **rules)


def ranges(experiment):
    return [(line.vigilance, line.categories) for line in next(by_ranges(experiment, silent))]


def test_any_vigilance_above_the_match_separates_three_patterns():
    assert ranges(problem(THREE)) == [("0 ≤ ρ ≤ 0.6", 1), ("0.6 < ρ ≤ 1", 3)]


def test_under_a_strict_test_the_other_end_is_closed():
    assert ranges(problem(THREE, strict=True, epochs=1)) == [("0 ≤ ρ < 0.6", 1), ("0.6 ≤ ρ ≤ 1", 3)]


def test_an_end_that_is_no_short_decimal_is_a_fraction():
    assert ranges(problem("110 111", epochs=1)) == [("0 ≤ ρ ≤ 2/3", 1), ("2/3 < ρ ≤ 1", 2)]


def test_a_single_vigilance_with_a_result_of_its_own_has_its_line():
    assert ranges(problem("10 01", epochs=1)) == [("ρ = 0", 1), ("0 < ρ ≤ 1", 2)]
    assert ranges(problem("10 10", strict=True, epochs=1)) == [("0 ≤ ρ < 1", 1), ("ρ = 1", 2)]


def test_one_strict_pass_gives_the_counts_and_groups_of_the_sheet():
    *_, lines = by_steps(problem(TEN, strict=True, epochs=1), 10, silent)
    assert [line.categories for line in lines[3:10]] == [2, 3, 3, 5, 5, 5, 7]
    groups = {line.vigilance: "".join(str(j + 1) for j in line.labels) for line in lines}
    assert (groups["0.4"], groups["0.7"]) == ("1112233112", "1213214532")


def test_the_command_line_says_which_ends_are_closed():
    found = whole_map(problem(THREE, strict=True, epochs=1), silent)
    printed = [line.split() for line in map_lines(found)]
    assert printed[2:4] == [["From", "Below", "Categories"], ["0.0000", "0.6000", "1"]]
    assert map_json(found)["strict"] is True
    assert map_json(found)["intervals"][0] == {"from": 0, "to": 0.6, "categories": 1}

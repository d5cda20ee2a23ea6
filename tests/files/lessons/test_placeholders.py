import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.core import engine
from artsim.files.examples import example
from artsim.files.lessons import PLACEHOLDERS, Step, placeholders, text_of
from artsim.sim.generators import generate
from artsim.sim.holdout import with_test
from artsim.sim.navigation import Bookmark
from artsim.sim.run import Run
from artsim.sim.training import compute

WORKED = compute(example("slides"))


def filled(text, run=WORKED, *start):
    return text_of(Step("", text, run.experiment, Bookmark(*start)), run)


def test_the_numbers_of_the_worked_example():
    assert filled("{model} {inputs} {features} {rho}") == "ART1 5 7 0.70"
    assert filled("{categories} {epochs} {last_change} {so_far}") == "3 3 2 0"
    moment = "{input} {active} {match} {resets} {winner} {so_far}"
    assert filled(moment, WORKED, 0, 4, 4) == "pattern 5 2 0.60 2 3 2"
    assert filled("{scores}; {alpha} {beta}", WORKED, 0, 4, 1) == "0.57 and 0.86; 0.5 –"


def test_a_number_that_does_not_exist_is_a_dash():
    assert filled("{match}{accuracy}{tests}{winner}{input}{active}{resets}") == "–" * 7


def test_a_pending_run_has_no_numbers_yet():
    assert filled("{categories}!", Run.pending(WORKED.experiment)) == "…!"


@given(st.lists(st.sampled_from(["{", "}", "{}", "{0}", "{rho.real}", "{rho:9}", "{ rho }", "\\1", "<b>"])))
def test_other_braces_stay_text(parts):
    assert filled("".join(parts) + " {inputs}") == "".join(parts) + " 5"


@pytest.mark.parametrize("name", ["sine", "iris", "cones", "full"])
def test_every_placeholder_works_on_other_models(name):
    run, text = compute(example(name)), " ".join(f"{{{key}}}" for key in PLACEHOLDERS)
    for start in ((), (0, 1, 3), (1, 2, -1), (99, 0)):
        assert "{" not in filled(text, run, *start)


def test_a_large_test_set_is_sampled_and_nothing_is_compiled(monkeypatch):
    run = compute(with_test(example("circle"), generate("circle", 50_000, seed=5)))
    monkeypatch.setattr(placeholders, "is_compiled", lambda _: False)
    monkeypatch.setattr(engine, "compile_now", lambda _: pytest.fail("compiled"))
    word, share = filled("{accuracy}", run).split()
    assert word == "about"
    assert 85 < int(share.rstrip("%")) < 100

"""A position survives a change of parameters or data."""

import numpy as np
from hypothesis import given, settings

from artsim.sim import edits, navigation
from artsim.sim.navigation import Bookmark
from artsim.sim.training import compute
from tests.sim.strategies import small_cases
from tests.sim.support import SLIDES, art1, bits, end_of, frame_of, frames, position


def carried(frame, run):
    found = Bookmark.of(frame).frame_in(run)
    return found.index, found.phase


@settings(max_examples=20)
@given(small_cases)
def test_a_bookmark_finds_its_own_frame(case):
    run = compute(case.experiment(epochs=2))
    for frame in frames(run):
        assert position(Bookmark.of(frame).frame_in(run)) == position(frame)


def test_lowering_vigilance_turns_the_reset_on_show_into_resonance():
    assert carried(frame_of(art1(SLIDES), 4, "reset"), art1(SLIDES, rho=0.6)) == (4, "resonate")


def test_a_finished_presentation_stays_finished_when_its_search_grows():
    assert carried(frame_of(art1(SLIDES, rho=0.6), 4, "learn"), art1(SLIDES)) == (4, "learn")


def test_a_step_beyond_a_shorter_search_becomes_its_last():
    assert carried(frame_of(art1(SLIDES), 4, "resonate"), art1(SLIDES, rho=0.6)) == (4, "learn")


def test_the_end_stays_the_end():
    assert carried(end_of(art1(SLIDES, epochs=1)), art1(SLIDES)) == (15, "finish")


def test_an_epoch_that_is_no_longer_run_becomes_the_end():
    assert carried(navigation.frame_at(art1(SLIDES), 12), art1(SLIDES, epochs=2)) == (10, "finish")


def test_a_place_beyond_shorter_data_stays_in_its_epoch():
    run = art1(SLIDES)
    shorter = compute(edits.delete(run.experiment, np.array([3, 4])))
    assert carried(navigation.frame_at(run, 9), shorter) == (5, "present")


def test_a_probe_is_bookmarked_where_it_interrupted():
    run = art1(SLIDES)
    assert carried(navigation.probe(frame_of(run, 4, "reset"), bits("1111111")[0]), run) == (4, "reset")

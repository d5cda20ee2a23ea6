"""Moving through a run by phase, pattern and epoch, and what each frame shows."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings

from artsim.core.errors import InputError
from artsim.sim import navigation
from artsim.sim.navigation import Bookmark
from artsim.sim.run import Run
from artsim.sim.training import compute
from tests.sim.strategies import small_cases
from tests.sim.support import SLIDES, art1, end_of, frame_of, frames, position, set_up, templates, told


def visible(frame):
    states = [frame.state(j) for j in range(frame.nodes)]
    return position(frame), told(frame), states, frame.labels.tolist(), frame.network.weights.tolist()


def visited(move, frame, times):
    """How many presentations are done after each of so many moves."""
    return [(frame := move(frame)).done for _ in range(times)]


@pytest.fixture(scope="module")
def slides():
    return art1(SLIDES)


def test_a_search_shows_f2_gain_control_and_the_verdict_phase_by_phase(slides):
    letter = {"available": "-", "active": "A", "inhibited": "x", "uncommitted": "?"}
    shown = [
        (
            frame.phase,
            "".join(letter[frame.state(j)] for j in range(frame.nodes)),
            frame.gain_on,
            frame.passed,
        )
        for frame in frames(slides)
        if frame.index == 4
    ]
    assert shown == [
        ("present", "--?", True, None),
        ("choose", "-A?", True, None),
        ("expect", "-A?", False, None),
        ("match", "-A?", False, None),
        ("reset", "-A?", False, False),
        ("choose", "Ax?", True, None),
        ("expect", "Ax?", False, None),
        ("match", "Ax?", False, None),
        ("reset", "Ax?", False, False),
        ("choose", "xxA", True, None),
        ("expect", "xxA", False, None),
        ("match", "xxA", False, None),
        ("resonate", "xxA", False, True),
        ("learn", "xxA?", False, True),
    ]


def test_weights_change_at_the_learning_step_and_no_sooner(slides):
    assert templates(frame_of(slides, 3, "resonate").network) == "1100001 0011110"
    assert templates(frame_of(slides, 3, "learn").network) == "1100001 0001110"
    learners = [(frame.index, frame.learner) for frame in frames(slides) if frame.learner is not None]
    assert learners == [(0, 0), (1, 1), (3, 1), (4, 2), (7, 2)]


def test_a_full_network_shows_no_uncommitted_node():
    assert end_of(art1("10 01", max_categories=2)).nodes == 2


def test_more_than_five_resets_play_as_one_step():
    run = compute(set_up("art1", np.eye(7), epochs=1))
    phases = [[frame.phase for frame in frames(run) if frame.index == index] for index in (5, 6)]
    assert [shown.count("reset") for shown in phases] == [5, 1]
    assert frame_of(run, 6, "reset").inhibited.tolist() == [0, 1, 2, 3, 4, 5]
    assert told(frame_of(run, 6, "reset")).startswith("6 resets")


@settings(max_examples=25)
@given(small_cases)
def test_stepping_back_restores_each_frame(case):
    forward = frames(compute(case.experiment(epochs=2)))
    frame = forward[-1]
    for expected in reversed([visible(earlier) for earlier in forward[:-1]]):
        frame = navigation.previous_phase(frame)
        assert visible(frame) == expected


def test_the_step_button_names_what_comes_next():
    shown = frames(art1("110 000 001 100", max_categories=1))
    assert [navigation.upcoming(frame) for frame in shown] == [frame.phase for frame in shown[1:]] + [None]
    assert (shown[0].phase, shown[-1].phase) == ("ready", "finish")


def assert_numbered_as_stepped(run):
    stepped = [position(frame) for frame in frames(run)]
    assert [position(navigation.numbered_step(run, number)) for number in range(len(stepped))] == stepped
    for number in (-1, len(stepped)):
        with pytest.raises(InputError, match=f"steps 0 to {len(stepped) - 1}"):
            navigation.numbered_step(run, number)


@settings(max_examples=20)
@given(small_cases)
def test_numbered_steps_agree_with_stepping(case):
    assert_numbered_as_stepped(compute(case.experiment(epochs=1)))


def test_numbered_steps_allow_for_long_searches_blanks_and_a_full_network():
    assert_numbered_as_stepped(compute(set_up("art1", np.eye(10, 9), epochs=1, max_categories=8)))


def test_stepping_by_pattern_first_finishes_the_one_on_show(slides):
    middle = frame_of(slides, 4, "reset")
    assert visited(navigation.next_pattern, middle, 3) == [5, 6, 7]
    assert visited(navigation.previous_pattern, middle, 6) == [4, 3, 2, 1, 0, 0]


def test_stepping_by_epoch_stops_at_the_end_of_each(slides):
    middle = frame_of(slides, 7, "reset")
    assert visited(navigation.next_epoch, navigation.start(middle), 4) == [5, 10, 15, 15]
    assert visited(navigation.next_epoch, middle, 1) == [10]
    assert visited(navigation.previous_epoch, middle, 3) == [5, 0, 0]


def test_skipping_stops_at_resets_and_new_categories(slides):
    for here, there in pairwise([-1, 0, 1, 4, 7, 15]):
        assert navigation.next_eventful(navigation.frame_at(slides, here)) == there


def test_no_move_leaves_either_end(slides):
    for move in (navigation.previous_phase, navigation.previous_pattern, navigation.previous_epoch):
        assert move(navigation.frame_at(slides, -1)).phase == "ready"
    for move in (navigation.next_phase, navigation.next_pattern, navigation.next_epoch):
        assert move(end_of(slides)).phase == "finish"


@pytest.mark.parametrize("make_run", [compute, Run.pending])
def test_without_presentations_every_move_stays_at_the_start(make_run):
    frame = navigation.frame_at(make_run(set_up("fuzzy-art", np.zeros((0, 2)))), 0)
    for move in (
        navigation.next_phase,
        navigation.next_pattern,
        navigation.next_epoch,
        navigation.previous_epoch,
        navigation.end,
    ):
        assert visible(move(frame)) == visible(frame)
    assert Bookmark.of(frame).frame_in(frame.run).phase == "ready"

"""Every step is told in a sentence whose numbers agree with what happened."""

import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings

from artsim.narration import narrate
from artsim.narration.naming import position_text
from artsim.narration.phrases import match_words
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.training import compute
from tests.sim.strategies import cases
from tests.sim.support import SLIDES, art1, bits, end_of, frame_of, frames, fuzzy, set_up, told

OWN_TAGS = re.compile("<(b|reset|resonance)>[^<>]*</\\1>")
NUMBER = r"(-?\d+(?:\.\d+)?)"


def numbers(pattern, text):
    """The numbers that stand where the pattern has a #."""
    found = re.search(pattern.replace("#", NUMBER), text)
    assert found, text
    return [Decimal(number) for number in found.groups()]


def assert_numbers_support_the_verdict(frame):
    sentence = told(frame)
    if frame.phase == "choose" and "against" in sentence:
        ours, theirs = numbers("= # against #", sentence)
        assert ours > theirs
    strict = frame.model.parameters.strict
    if frame.phase == "reset" and strict:
        match, rho = numbers("match, #, does not exceed vigilance #", sentence)
        demand = match_words(frame).demand.full
        needs, has = numbers("needs (?:over )?#.*, has #", demand)
        assert match <= rho
        assert has <= needs if "over" in demand else has < needs
    elif frame.phase == "reset":
        match, rho = numbers("match, #, is below vigilance #", sentence)
        needs, has = numbers("needs #.*, has #", match_words(frame).demand.full)
        assert match < rho
        assert has < needs
    if frame.phase == "resonate" and frame.attempt.verdict == "resonate":
        match, rho = numbers("at #, [a-z ]+ vigilance #", sentence)
        demand = match_words(frame).demand.full
        needs, has = numbers("needs (?:over )?#.*, has #", demand)
        assert match == rho if "equal to" in sentence and not strict else match > rho
        assert has > needs if "over" in demand else has >= needs


@settings(max_examples=80)
@given(cases)
def test_every_frame_is_told_with_numbers_that_support_its_verdict(case):
    for frame in frames(compute(case.experiment(epochs=2))):
        assert re.fullmatch(r"[A-Z0-9][^<>]*\.", OWN_TAGS.sub("X", narrate(frame)))
        assert not re.search(r"\b(nan|inf|None)\b", told(frame) + position_text(frame))
        assert_numbers_support_the_verdict(frame)


@pytest.mark.parametrize(
    ("index", "phase", "facts"),
    [
        (4, "present", ["Pattern 5", "|x| = 5"]),
        (4, "choose", ["Category 2", "0.86 against 0.57", "category 1"]),
        (4, "expect", ["Category 2", "3 on"]),
        (4, "match", ["3 of the 5 pixels", "0.60", "vigilance 0.70"]),
        (4, "reset", ["0.60, is below vigilance 0.70"]),
        (4, "resonate", ["uncommitted", "category 3"]),
        (4, "learn", ["New category 3 learns pattern 5", "a copy of the 5 pixels", "1/5.5"]),
        (2, "learn", ["Category 2", "no weight changes"]),
        (7, "learn", ["Category 3", "drops 1 pixel ", "1/4.5"]),
        (15, "finish", ["Stable after epoch 2", "3 categories"]),
    ],
)
def test_the_slides_example_is_told_with_its_own_numbers(index, phase, facts):
    sentence = told(frame_of(art1(SLIDES), index, phase))
    assert [fact for fact in facts if fact not in sentence] == []


def test_a_run_cut_short_is_not_called_stable():
    assert told(end_of(art1(SLIDES, epochs=1))).startswith("Stopped after 1 epoch,")


def test_the_whereabouts_name_epoch_pattern_and_try():
    place = position_text(frame_of(art1(SLIDES), 7, "resonate"))
    assert re.split(r"\s+·\s+", place) == ["Epoch 2", "pattern 3 of 5", "second try"]


def test_a_faint_input_is_not_said_to_have_size_zero():
    run = fuzzy([(0.5, 0), (0.0002, 0.0002)], complement=False)
    comparison = match_words(frame_of(run, 1, "match"))
    assert numbers("# / #", comparison.ratio) == [Decimal("0.0002"), Decimal("0.0004")]


@pytest.mark.parametrize("name", ["<b>", "</b><i>x", "a < b & c > d", "&amp;"])
def test_a_users_name_stays_text(name):
    experiment = set_up("art1", Dataset.of(bits("110 011 010 000"), row_names=[name] * 4))
    run = compute(replace(experiment, note=name))
    probing = navigation.probe(end_of(run), bits("100")[0], name)
    for frame in [*frames(run), probing]:
        assert "<" not in OWN_TAGS.sub("", narrate(frame))
        if frame.phase in ("ready", "present", "match", "reset", "resonate", "learn"):
            assert name in told(frame)


def test_a_long_name_is_cut_short():
    run = compute(set_up("art1", Dataset.of([[1]], row_names=["&" * 500])))
    assert f"“{'&' * 23}…”" in told(frame_of(run, 0, "present"))


@pytest.mark.parametrize(
    ("grid", "invitation"), [((1, 2), "Draw or type a pattern"), (None, "Draw or type a point")]
)
def test_empty_data_invites_input(grid, invitation):
    assert invitation in told(end_of(compute(set_up("fuzzy-art", Dataset.of(np.zeros((0, 2)), grid=grid)))))

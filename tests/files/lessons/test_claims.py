"""Every bundled lesson plays to its end, and what each step says about its run is so."""

from itertools import product

import numpy as np
import pytest

from artsim.analysis.vigilance_map import Measure, whole_map
from artsim.core.display import display_of
from artsim.demos.classifying import evaluate, tumours
from artsim.demos.compression import compress, sample_picture
from artsim.demos.handwriting import digitised, read
from artsim.files.lessons import DEMO_NAMES, lesson_titles, plain_text, text_of
from artsim.files.lessons.markdown import picture_names
from artsim.models import MODELS
from artsim.narration.wording import wording_of
from artsim.sim import navigation
from artsim.sim.given_weights import with_given, with_weight
from artsim.sim.scoring import score
from artsim.sim.steps import Phase
from artsim.sim.training import compute
from tests.demos.strokes import STROKES
from tests.files.lessons.shown import Shown, lesson, run_of, sizes, templates


def test_there_are_a_course_and_eight_lessons_with_every_demo():
    assert next(iter(lesson_titles())) == "course"
    assert len(lesson_titles()) == 9
    assert {step.focus for name in lesson_titles() for step in lesson(name).steps} >= set(DEMO_NAMES)


@pytest.mark.parametrize("name", lesson_titles())
def test_a_lesson_plays_to_its_end_and_fits_a_projector(name):
    assert lesson(name).title == lesson_titles()[name]
    for step in lesson(name).steps:
        assert len(step.title) <= 36
        assert set(step.pictures) == set(picture_names(step.text))
        if not step.experiment:
            continue
        run = run_of(step.experiment)
        text, frame = plain_text(text_of(step, run)), step.start.frame_in(run)
        assert not set(text) & set("–…")
        if step.is_slide:
            continue
        assert len(text) <= 170
        assert not set(text) & set("{}")
        for mark in filter(None, (step.start, step.until)):
            if mark.place >= 0:  # a position past the run would be clamped
                assert run.locate(mark.frame_in(run).index) == mark[:2]
                assert mark.step in (mark.frame_in(run).step_number, navigation.LAST)
        if step.until:
            last = step.until.frame_in(run)
            assert step.play or last.index == frame.index
            assert (last.index, last.step_number) >= (frame.index, frame.step_number)


def test_stability():  # the race itself is in tests/demos
    halfway = Shown("stability", "Task A")
    assert halfway.frame.done * 2 == len(halfway.run) == halfway.data.rows
    first = navigation.frame_at(halfway.run, 300)
    assert first.data.labels[:300].max() < 2 <= first.presentation.label
    assert [attempt.verdict for attempt in first.presentation.search] == ["reset", "reset", "new"]
    assert np.array_equal(templates(halfway.frame.network), templates(first.run.network)[:2])
    assert sorted(first.run.colour_indices) == [0, 1, 2, 3]
    assert "100% of both" in Shown("stability", "Task B").text
    assert not Shown("stability", "No teacher").frame.model.teacher


def test_circuit():
    titles = "Gain", "F2 makes", "The guess", "The 2/3", "The orienting", "The search", "Resonance", "Only"
    gain, guess, expect, rule, reset, search, resonance, learning = (Shown("circuit", t) for t in titles)
    assert [each.frame.phase for each in (guess, expect, rule, reset, search, resonance)] == [
        *(Phase.CHOOSE, Phase.EXPECT, Phase.MATCH, Phase.RESET, Phase.CHOOSE, Phase.RESONATE)
    ]
    assert [each.frame.gain_on for each in (gain, expect, rule, search)] == [True, False, False, True]
    assert guess.frame.choices.argmax() == guess.frame.active == 3
    assert rule.frame.attempt.match == (rule.input.values * rule.frame.expectation).sum() / 20 == 13 / 20
    assert "0.65 of the input survived, less than vigilance 0.70" in reset.text
    assert search.frame.inhibited.tolist() == [3]
    assert "After 2 resets, category 3 matches 0.70" in resonance.text
    expected = templates(learning.input.before).copy()
    expected[2] *= learning.input.values
    assert np.array_equal(templates(learning.frame.network), expected)
    assert Shown("circuit", "Nobody").search == Shown("worked-example", "A little").search


def test_worked_example():
    def shown(title):
        return Shown("worked-example", title)

    assert shown("Small").frame.model.uncommitted()[0].tolist() == [1] * 7
    first = shown("The first").input.after
    assert templates(first).tolist() == [[1, 1, 0, 0, 0, 0, 1]]
    assert np.allclose(first.model.bottom_up(first.weights), templates(first) / 3.5)
    assert shown("Nothing").input.search.M[0] == 0
    assert shown("Nothing").search == [(1, "reset"), (2, "new")]
    assert shown("Two rivals").input.search.T[:2] == pytest.approx([1 / 3.5, 4 / 4.5])
    assert shown("Two rivals").search == [(2, "resonate")]
    assert shown("What does").input.search.M[1] == 1
    assert templates(shown("What does").input.after)[1].tolist() == [0, 0, 0, 1, 1, 1, 0]
    assert shown("A little").input.search.M[:2] == pytest.approx([0.4, 0.6])
    assert shown("A little").search == [(2, "reset"), (1, "reset"), (3, "new")]
    record = shown("Straight").run.record
    assert [column[5:7].tolist() for column in record[:3]] == [[0, 1], [0, 0], [0, 0]]
    assert shown("The third").search == [(2, "reset"), (3, "resonate")]
    assert templates(shown("The third").input.after)[2].tolist() == [1, 0, 0, 1, 1, 1, 0]
    assert shown("The fifth").search == [(3, "resonate")]
    assert not record.events[8:].any()
    assert "epoch 2; epoch 3" in shown("Stable").text


def test_vigilance():
    coarse, middling, fine = (Shown("vigilance", title) for title in ("Low", "In between", "High"))
    assert (coarse.count, middling.count, fine.count) == (3, 7, 12)
    for j, template in enumerate(templates(coarse.run.network)):
        assert (template <= coarse.data.values[coarse.run.labels == j]).all()
    assert middling.groups == Shown("vigilance", "Order").groups == {"IT", "AH", "OU", "EFP", "B", "C", "L"}
    assert np.array_equal(templates(fine.run.network)[fine.run.labels], fine.data.values)
    counts = whole_map(middling.run.experiment, lambda *_: None).values[Measure.CATEGORIES]
    assert (np.diff(counts) < 0).any()
    backwards = Shown("vigilance", "Same letters")
    assert backwards.groups > {"BE", "CO"}
    assert backwards.count == 7


def test_noise():
    worn, again, strict = (Shown("vigilance", title) for title in ("Noise", "The clean", "More"))
    assert (worn.data.values <= worn.data.values[0]).all()
    assert templates(worn.frame.network).tolist() == [worn.data.values.min(axis=0).tolist()]
    assert (again.input.source, again.search) == (0, [(1, "reset"), (2, "new")])
    assert strict.count == strict.data.rows == 5


def test_boxes():
    def shown(title):
        return Shown("fuzzy-art", title)

    assert shown("From bits").input.I == pytest.approx([0.5154, 0.6035, 0.4846, 0.3965])
    assert sizes(shown("A category is").frame.network) == pytest.approx([0, 0, 0])
    growing, inside = shown("Learning").input, shown("Inside").input
    assert sizes(growing.after)[2] - sizes(growing.before)[2] > 0.15
    assert (inside.I >= templates(inside.before)[inside.search.winner]).all()
    assert np.array_equal(inside.before.weights, inside.after.weights)
    assert len(shown("One box").pairs) == shown("One box").count == 5
    assert sizes(shown("One box").run.network).max() <= 2 * (1 - 0.78)
    assert np.bincount([group for group, _ in shown("Higher").pairs]).min() > 1


def test_slow_learning():
    fast, slow = Shown("fuzzy-art", "Noise"), Shown("fuzzy-art", "Slow")
    for each, beta in ((fast, 1), (slow, 0.2)):
        J = each.input.search.winner
        before, after = (templates(network)[J] for network in (each.input.before, each.input.after))
        assert before[:2].min() > 0.65  # the group at the top right
        assert after[1] == pytest.approx(before[1] + beta * (0.5 - before[1]))
    (group,) = (group for group, j in fast.pairs if j == fast.input.search.winner)
    assert (fast.count, sum(each == group for each, _ in fast.pairs)) == (6, 2)
    assert (slow.count, len(slow.pairs), slow.run.epochs) == (5, 5, 1)
    assert (slow.data.values < templates(slow.run.network)[slow.run.labels, :2]).any(axis=1).sum() > 10


def test_proliferation():
    sliding, coded = Shown("fuzzy-art", "Without"), Shown("fuzzy-art", "Complement coding cures")
    assert templates(sliding.input.after).sum() < templates(sliding.input.before).sum()
    assert sliding.run.network_after(150).count < sliding.count  # old points found new categories
    assert np.array_equal(sliding.data.values, coded.data.values)
    assert sliding.frame.rho == coded.frame.rho
    assert coded.count == coded.run.network_after(150).count < sliding.count * 0.6


def test_teacher():
    wrong, tracking, next_one = (Shown("teacher", title) for title in ("A wrong", "Match", "Your"))
    assert wrong.search == [(1, "wrong-class"), (2, "new")]
    assert (wrong.data.class_name(0), wrong.data.class_name(1)) == ("inside", "outside")
    assert tracking.frame.gauge_after.rho == pytest.approx(wrong.frame.attempt.match, abs=1e-6)
    assert tracking.frame.gauge_after.rho > wrong.frame.attempt.match
    assert (next_one.frame.gauge.rho, next_one.search[0][1]) == (0, "wrong-class")
    network = Shown("teacher", "After one").frame.network
    for a in map(np.array, product(np.linspace(0.1, 0.9, 7), repeat=2)):
        covering = np.flatnonzero((np.append(a, 1 - a) >= templates(network)).all(axis=1))
        if len(covering):
            assert network.explain(a, may_commit=False).winner == covering[sizes(network)[covering].argmin()]

    circle, untracked = Shown("teacher", "A circle"), Shown("teacher", "Without")
    assert score(circle.run.network, circle.data).accuracy == 1
    assert f"and {circle.accuracy:.0%} of" in circle.text
    assert circle.accuracy > untracked.accuracy + 0.15
    assert sizes(untracked.run.network).min() > 1


def test_noisy_teacher():
    boxes, bells = Shown("teacher", "A teacher"), Shown("teacher", "Averaging")
    for data, share in ((boxes.data, 0.1), (boxes.run.experiment.test, 0)):
        outside = np.pi * ((data.values - 0.5) ** 2).sum(axis=1) >= 0.5
        assert (outside != data.labels).mean() == share
    assert score(boxes.run.network, boxes.data).accuracy == 1
    assert np.array_equal(boxes.data.labels, bells.data.labels)
    assert bells.frame.model.sums_classes
    assert bells.accuracy > boxes.accuracy + 0.15


def test_family():
    boxes, cones, narrow, ellipses = (Shown("family", t) for t in ("Boxes", "Cones", "Higher", "Ellipses"))
    for other in (cones, narrow, ellipses):
        assert np.array_equal(other.data.values, boxes.data.values)
    rays = np.digitize(np.degrees(np.arctan2(*boxes.data.values.T[::-1])), [30, 60])
    assert cones.run.labels.tolist() == rays.tolist()
    assert all(len(set(boxes.run.labels[rays == ray])) > 1 for ray in range(3))
    assert 0.3 < sizes(boxes.run.network).max() <= 2 * (1 - boxes.frame.rho) + 1e-9
    w = templates(boxes.run.network)
    assert (1 - w[:, 2:] - w[:, :2]).max() > 1 - boxes.frame.rho  # the limit is on the sum, and not on a side
    assert narrow.count > cones.count == ellipses.count == 3
    networks = (ellipses.run.network_after(done) for done in range(1, 37))
    widths = [
        np.ptp(display_of(each.model).outlines(each.weights, (0, 1)).polygons[0, :, 1]) for each in networks
    ]
    assert (np.diff(widths) < 0).any()
    assert np.bincount([j for _, j in Shown("family", "No shape").pairs]).max() == 3
    assert len(Shown("family", "Choose").pairs) == Shown("family", "Choose").count == 5


def test_applications():  # the promise of vigilance is in tests/demos
    pictures = [Shown("applications", title) for title in ("Low", "A picture", "High")]
    rough, usual, true = results = [compress(sample_picture(), each.frame.rho) for each in pictures]
    assert [each.count for each in pictures] == [each.categories for each in results]
    assert rough.share < 0.05 < usual.share < true.share
    assert rough.error > usual.error > true.error
    contrast, codes = (
        pictures[1].data.values.reshape(-1, 16, 3).std(axis=1).mean(axis=1),
        pictures[1].run.labels,
    )
    is_smooth = contrast < np.median(contrast)
    assert 5 * len(set(codes[is_smooth])) < len(set(codes[~is_smooth]))
    for each in (Shown("applications", "Diagnosis"), Shown("applications", "Finer")):
        found = evaluate(tumours(), each.frame.rho)
        assert f"{found.network.count} categories" in each.text
        assert f"gets {found.accuracy:.0%}" in each.text
        assert found.score.confusion[0, 1] > 0
    reading = Shown("applications", "Reading")
    assert f"read {reading.accuracy:.0%} of" in reading.text


def test_a_scribble_is_named_and_can_match_as_well_as_a_digit():
    reading = Shown("applications", "Draw one")
    network, rng = reading.run.network, np.random.default_rng(0)
    scribbles = [read(network, digitised([rng.random((6, 2)).tolist()])) for _ in range(20)]
    drawn = [read(network, digitised(strokes)) for strokes in STROKES.values()]
    assert {each.digit for each in scribbles} <= set(range(10))
    assert max(each.match for each in scribbles) >= min(each.match for each in drawn)


def test_recognising_and_steering():  # the counts at these settings are in tests/demos
    titles = "Signature", "Target", "Face recognition: too", "Face recognition: stricter"
    signature, targets, *faces = (Shown("applications", title) for title in titles)
    assert [each.frame.rho for each in (signature, targets, *faces)] == [0.9, 0.76, 0.5, 0.88]
    assert (signature.count, targets.count) == (1, 3)
    assert Shown("applications", "Robot").frame.done == 2
    assert "With 4 in all" in Shown("applications", "A second").text


def test_without_two_matrices():
    titles = "Why two matrices? Try b", "Why two matrices? Try t", "So b"
    faint, flat, divided = (Shown("worked-example", title) for title in titles)
    for each in faint, flat:
        start = each.input.before
        assert np.array_equal(templates(start), start.model.bottom_up(start.weights))
    assert templates(faint.input.before)[0] == pytest.approx(faint.input.values / 5.5, abs=1e-4)
    assert (faint.search[0], faint.input.search.M[0]) == ((1, "reset"), 0)
    assert np.array_equal(templates(flat.input.before)[1], flat.input.values)
    assert (flat.frame.choices.tolist(), flat.search) == ([3, 3], [(1, "resonate")])
    assert [templates(each)[0].sum() for each in (flat.input.before, flat.input.after)] == [6, 3]
    assert np.array_equal(templates(divided.input.before), templates(flat.input.before))
    assert np.array_equal(divided.input.values, flat.input.values)
    assert divided.frame.choices == pytest.approx([3 / 6.5, 3 / 3.5])
    assert divided.search == [(2, "resonate")]


def test_without_the_half():
    shown = Shown("worked-example", "Why add")
    start, t = shown.input.before, templates(shown.input.before)
    assert np.allclose(start.model.bottom_up(start.weights), t / t.sum(axis=1, keepdims=True))
    assert np.array_equal(t[1], shown.input.values)
    assert shown.search == [(1, "resonate")]
    mended = with_given(shown.step.experiment, bottom_up=t / (0.5 + t.sum(axis=1, keepdims=True)))
    assert compute(mended).labels.tolist() == [1]


def test_with_strong_starting_weights():
    shown = Shown("worked-example", "Why start")
    assert np.array_equal(templates(shown.input.before)[0], shown.input.values)
    assert shown.search == [(6, "new")]
    assert shown.count == len(shown.run) == 10
    assert compute(shown.step.experiment.edited(epochs=9)).network.count == 45
    mended = with_weight(shown.step.experiment, True, 0, slice(None), 1 / 8)
    assert compute(mended).network.count == 3


def test_with_the_match_divided_by_the_template():
    wrong, right = Shown("worked-example", "Why divide"), Shown("worked-example", "A little")
    assert np.array_equal(templates(wrong.input.before), templates(right.input.before))
    assert (wrong.search, wrong.input.search.M[:2].tolist()) == ([(2, "resonate")], [2 / 3, 1])
    assert (wrong.input.values > templates(wrong.input.before)[1]).sum() == 2
    assert (
        wording_of(wrong.frame.model).match_words(wrong.input.a, wrong.input.column(1), 0.7).ratio == "3 / 3"
    )
    assert wrong.frame.model.name not in MODELS


def test_alpha_changes_the_order_and_not_the_test():
    small, large = Shown("fuzzy-art", "Small α"), Shown("fuzzy-art", "Large α")
    assert (templates(small.input.before) <= small.input.I).all(axis=1).tolist() == [True, False]
    assert sizes(small.input.before).argmin() == 1
    assert (small.search, large.search) == ([(1, "resonate")], [(2, "resonate")])
    assert np.array_equal(small.input.before.weights, small.input.after.weights)
    assert (templates(large.input.after)[1] <= large.input.I).all()
    assert np.array_equal(small.input.search.M, large.input.search.M)


def test_no_vigilance_finds_one_wide_and_two_tight_groups():
    lax, strict = Shown("fuzzy-art", "One size"), Shown("fuzzy-art", "No vigilance")
    assert np.array_equal(lax.data.values, strict.data.values)
    groups = np.repeat([0, 1, 2], [20, 8, 8])
    assert lax.run.labels.tolist() == groups.clip(0, 1).tolist()
    found = [set(strict.run.labels[groups == group]) for group in range(3)]
    assert len(found[0]) > 5
    assert len(found[1]) == len(found[2]) == len(found[1] - found[2]) == 1
    for rho in np.arange(101) / 100:
        assert compute(lax.step.experiment.with_vigilance(rho)).labels.tolist() != groups.tolist()

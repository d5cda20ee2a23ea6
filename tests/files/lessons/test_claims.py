"""Every bundled lesson plays to its end, and what each step says about its run is so."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from artsim.analysis.vigilance_map import Measure, whole_map
from artsim.core.display import display_of
from artsim.demos.classifying import evaluate, tumours
from artsim.demos.compression import compress, sample_picture
from artsim.files.lessons import DEMO_NAMES, bundled_lesson, lesson_titles, text_of
from artsim.sim import navigation
from artsim.sim.scoring import score
from artsim.sim.steps import Phase
from artsim.sim.training import compute

lesson, run_of = cache(bundled_lesson), cache(compute)


class Shown:
    """A step, found by the start of its title."""

    def __init__(self, name, title):
        (self.step,) = (step for step in lesson(name).steps if step.title.startswith(title))
        self.run, self.data = run_of(self.step.experiment), self.step.experiment.data
        self.frame, self.text = self.step.start.frame_in(self.run), text_of(self.step, self.run)
        self.input, self.count = self.frame.presentation, self.run.network.count

    @property
    def search(self):
        return [(attempt.category + 1, attempt.verdict) for attempt in self.input.search]

    @property
    def groups(self):
        return {
            "".join(sorted(np.array(self.data.row_names)[self.run.labels == j])) for j in range(self.count)
        }

    @property
    def pairs(self):
        """Which true groups lie in which categories."""
        known = self.data.labels >= 0
        return set(zip(self.data.labels[known].tolist(), self.run.labels[known].tolist(), strict=True))

    @property
    def accuracy(self):
        return score(self.run.network, self.run.experiment.test).accuracy


def templates(network):
    return network.model.top_down(network.weights)


def sizes(network):
    """Width plus height of each box."""
    return 2 - templates(network).sum(axis=1)


def test_there_are_eight_with_every_demo():
    assert len(lesson_titles()) == 8
    assert {step.focus for name in lesson_titles() for step in lesson(name).steps} >= set(DEMO_NAMES)


@pytest.mark.parametrize("name", lesson_titles())
def test_a_lesson_plays_to_its_end_and_fits_a_projector(name):
    assert lesson(name).title == lesson_titles()[name]
    assert 6 <= len(lesson(name).steps) <= 14
    for step in lesson(name).steps:
        run = run_of(step.experiment)
        text, frame = text_of(step, run), step.start.frame_in(run)
        assert len(step.title) <= 36
        assert len(text) <= 170
        assert not set(text) & set("{}–…")
        if step.start.place >= 0:  # a position past the run would be clamped
            assert run.locate(frame.index) == step.start[:2]
            assert step.start.step in (frame.step_number, navigation.LAST)
        if step.until:
            last = step.until.frame_in(run)
            assert last.index == frame.index
            assert last.step_number > frame.step_number
            while frame.step_number < last.step_number:
                frame = navigation.next_phase(frame)
            assert frame.step == last.step


def test_stability():  # the race itself is in tests/sim/demos
    halfway = Shown("stability", "Task A")
    assert halfway.frame.done * 2 == len(halfway.run) == halfway.data.rows
    first = Shown("stability", "How ART")
    assert first.data.labels[:300].max() < 2 <= first.input.label
    assert [verdict for _, verdict in first.search] == ["reset", "reset", "new"]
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
    assert sizes(shown("A category").frame.network) == pytest.approx([0, 0, 0])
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
    sliding, coded = Shown("fuzzy-art", "Without"), Shown("fuzzy-art", "Complement")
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
    assert narrow.count > cones.count == ellipses.count == 3
    networks = (ellipses.run.network_after(done) for done in range(1, 37))
    widths = [
        np.ptp(display_of(each.model).outlines(each.weights, (0, 1)).polygons[0, :, 1]) for each in networks
    ]
    assert (np.diff(widths) < 0).any()
    assert np.bincount([j for _, j in Shown("family", "No shape").pairs]).max() == 3
    assert len(Shown("family", "Choose").pairs) == Shown("family", "Choose").count == 5


def test_applications():  # the promise of vigilance and the scribble are in tests/sim/demos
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

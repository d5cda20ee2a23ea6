"""The diagrams' numbers, against worked examples and the equations written out afresh."""

from dataclasses import replace

import numpy as np
import pytest

from artsim.core.diagram.diagram import in_motion
from artsim.core.diagram.figures import Tone
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import History, Viewpoint
from artsim.core.scale import Scale
from artsim.files.examples import example
from artsim.models import MODELS
from artsim.narration.diagram import diagram_before, diagram_of, history_of, nodes_to_draw
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.given_weights import with_given
from artsim.sim.steps import Phase
from artsim.sim.training import compute

PLANE = Viewpoint(axes=(0, 1))


def points(model, rows, classes="", **parameters):
    names = sorted(set(classes))
    labels = {"class_names": names, "classes": [names.index(each) for each in classes]} if classes else {}
    data = Dataset.of(rows, scale=Scale.unit(len(rows[0])), **labels)
    return Experiment.of(data, MODELS[model], **parameters)


def frames(experiment, index):
    first = navigation.frame_at(compute(experiment.edited(epochs=1)), index)
    return [replace(first, step_number=k) for k in range(len(first.presentation.steps))]


def frame_in(experiment, index, phase, attempt=0):
    return [frame for frame in frames(experiment, index) if frame.phase is phase][attempt]


def parts(experiment, index, phase, attempt=0, viewpoint=PLANE):
    frame = frame_in(experiment, index, phase, attempt)
    return diagram_of(frame, viewpoint, history_of(frame.presentation)).elements


def moving(frame, progress):
    steps = (make(frame, PLANE, History()) for make in (diagram_before, diagram_of))
    return {name: element for name, (element, _) in in_motion(*steps, progress).items()}


def unit(vector):
    return np.array(vector) / np.linalg.norm(vector)


# ART1, on the worked example's fifth pattern, 1101110


def test_each_neuron_adds_up_its_weights():
    F2 = parts(example("slides"), 4, Phase.CHOOSE)["F2"]
    assert [(each.terms, each.total) for each in F2.sums] == [
        (("1/3.5",) * 2, "0.57"),
        (("1/3.5",) * 3, "0.86"),
        ((), ""),  # the uncommitted node waits
    ]
    assert F2.winner == 1
    last = parts(example("slides"), 4, Phase.CHOOSE, attempt=2)["F2"]
    assert last.sums[2].brief == "5 × 1/8"
    assert [node.is_barred for node in last.nodes] == [True, True, False]


@pytest.mark.parametrize("name", ["slides", "letters", "erosion", "continuous", "brief"])
def test_a_neuron_of_f1_fires_when_two_lamps_are_lit(name):
    experiment = example(name)
    for index in range(min(5, experiment.data.rows)):
        for frame in frames(experiment, index):
            if frame.phase is not Phase.EXPECT:  # in which F1 has not yet answered its lamps
                F1 = diagram_of(frame, PLANE, History()).elements["F1"]
                lit = F1.lamps.input + F1.lamps.gain + F1.lamps.expected
                assert F1.activity.tolist() == (lit >= 2).tolist()


def test_the_orienting_neuron_fires_when_excitation_exceeds_inhibition():
    expected = {
        Phase.EXPECT: ("−5", "3.5 − 5", 0, 0),
        Phase.MATCH: ("−3", "3.5 − 3", 0, 0),
        Phase.RESET: ("−3", "3.5 − 3 > 0", 1, 1),
        Phase.RESONATE: ("−5", "3.5 − 5 < 0", 0, 0),
    }
    for phase, state in expected.items():
        shown = parts(example("slides"), 4, phase)
        assert shown["F0>test"].label == "+3.5"
        assert (
            shown["F1>test"].label,
            shown["reset"].note,
            shown["test"].activity,
            shown["gain"].activity,
        ) == state


@pytest.mark.parametrize(("strict", "phase", "fires"), [(False, Phase.RESONATE, 0), (True, Phase.RESET, 1)])
def test_a_tie_fires_only_under_a_strict_test(strict, phase, fires):
    shown = parts(example("slides").with_parameters({"rho": 0.6, "strict": strict}), 4, phase)
    assert shown["reset"].note.startswith("3 − 3 = 0")
    assert ("tie resets" in str(shown["F0>test"].note)) == strict
    assert shown["test"].activity == fires


def test_learning_withers_one_synapse_and_thickens_the_rest_in_step_with_the_matrix():
    frame = frame_in(example("slides"), 3, Phase.LEARN)
    before, after = np.array([[0, 0, 1, 1, 1, 1, 0]]) / 4.5, np.array([[0, 0, 0, 1, 1, 1, 0]]) / 3.5
    for progress, share in ((0, 0), (0.5, 0.875), (1, 1)):
        weights = moving(frame, progress)["up"].weights[1:2] * frame.largest_bottom_up
        assert weights == pytest.approx(before + (after - before) * share)
    assert moving(frame, 1)["F2"].sums[1].terms == ("1/4.5",) * 3  # as it was added up


def test_given_weights_that_differ_are_added_one_by_one():
    bits = Experiment.of(Dataset.of([[1, 0, 1, 1]]), MODELS["art1"], preset="fausett")
    given = with_given(bits, [[1, 0, 1, 1]], [[0.5, 0, 0.25, 0.125]])
    total = parts(given, 0, Phase.CHOOSE, viewpoint=Viewpoint(writes_fractions=False))["F2"].sums[0]
    assert (total.terms, total.total) == (("0.5", "0.25", "0.125"), "0.88")


def test_each_cause_moves_before_its_effect():
    def moments(frame, *tests):
        states = [moving(frame, k / 40) for k in range(41)]
        return [next(k for k, state in enumerate(states) if test(state)) for test in tests]

    present, choose, _, _, reset, *_ = frames(example("slides"), 4)
    chains = (
        moments(
            present,
            lambda s: s["F0"].activity.any(),
            lambda s: s["gain"].activity > 0,
            lambda s: s["F1"].activity.any(),
        ),
        moments(choose, lambda s: s["F2"].sums[1].added > 0, lambda s: s["F2"].winner == 1),
        moments(
            reset,
            lambda s: s["test"].activity > 0,
            lambda s: s["reset"].tone is Tone.RESET,
            lambda s: s["F2"].nodes[1].is_barred,
            lambda s: s["gain"].activity > 0,
        ),
    )
    for chain in chains:
        assert chain == sorted(set(chain))


# The other models


def test_fuzzy_neurons_take_the_lower_of_input_and_weight():
    experiment = points("fuzzy-art", [(0.2, 0.2), (0.3, 0.4), (0.8, 0.7)], rho=0.75, alpha=0.001)
    shown = parts(experiment, 2, Phase.MATCH)
    assert shown["F0"].activity == pytest.approx([0.8, 0.7, 0.2, 0.3])
    assert shown["F1"].lamps.expected == pytest.approx([0.2, 0.2, 0.7, 0.6])
    assert shown["F1"].activity == pytest.approx([0.2, 0.2, 0.2, 0.3])
    total = shown["F2"].sums[0]
    assert (total.terms, total.divisor, total.total) == (("0.2", "0.2", "0.2", "0.3"), "1.7", "0.53")


def test_dual_vigilance_resets_by_its_lower_threshold_and_joins_between_the_two():
    experiment = points("dual-vigilance", [(0.1, 0.1), (0.2, 0.15), (0.4, 0.2)], rho=0.9, rho_low=0.78)
    shown = parts(experiment, 2, Phase.RESONATE)
    (meter,) = shown["both"].figures
    assert (meter.low, meter.match, meter.rho) == pytest.approx((0.78, 0.8, 0.9))
    assert shown["reset"].note == "1.56 − 1.6 < 0"
    assert [node.colour for node in parts(experiment, 2, Phase.LEARN)["F2"].nodes] == [0, 0]


@pytest.mark.parametrize("preset", ["normalised", "freeman"])
def test_art2s_sublayers_obey_their_equations(preset):
    experiment = points("art2", [(0.8, 0.6), (0.6, 0.8), (1, 0.05)], theta=0.1, rho=0.98, preset=preset)
    shown = parts(experiment, 2, Phase.RESET)
    I = unit([1, 0.05]) if preset == "normalised" else np.array([1, 0.05])
    u = np.array([1.0, 0])
    w = I + 10 * u
    p = u + 0.9 * np.array([6, 8])
    expected = {"F0": I, "w": w, "x": unit(w), "v": (unit(w)[0] + 10) * u, "u": u, "p": p, "q": u}
    for name, vector in expected.items():
        assert shown[name].figures[0].values == pytest.approx(vector), name
    r, meter = shown["test"].figures
    assert (np.linalg.norm(r.values), meter.match) == pytest.approx((0.9123, 0.9123), abs=5e-5)
    assert shown["p"].remark == ("u + δ z" if preset == "normalised" else "u + d z")


def test_art2a_draws_the_angle_whose_cosine_is_the_match():
    experiment = points("art2a", [(0.8, 0.6), (0.6, 0.8)], rho=0.95)
    shown = parts(experiment, 1, Phase.MATCH)
    wedge, template, given = shown["test"].figures[0].lines
    assert template.points[-1] @ given.points[-1] == pytest.approx(0.96)
    assert wedge.points[-1] @ given.points[-1] == pytest.approx(0.95)
    assert {shown[name].tone for name in "wxvupq"} == {Tone.SILENT}


def test_a_reset_leaves_art3s_vessels_drained_and_bars_nothing():
    S = unit([4, 3, 2, 1])
    z = np.array([unit([1, 1, 0, 0]), 0.9 * unit([1, 0, 1, 0]), 0.6 * S])
    experiment = with_given(points("art3", [(0.4, 0.3, 0.2, 0.1)], theta=0, rho=0.98), z, z)
    assert parts(experiment, 0, Phase.MATCH)["vessels"].released[0].sum() > 1
    shown = parts(experiment, 0, Phase.RESET)
    assert shown["vessels"].stored @ S == pytest.approx([0.0249, 0.6940, 0.5973, 0.2728], abs=5e-5)
    assert not shown["vessels"].released.any()
    assert not any(node.is_barred for node in parts(experiment, 0, Phase.CHOOSE, attempt=2)["F2"].nodes)


def test_the_traces_end_at_the_time_of_the_step():
    race, _, reset = parts(example("continuous"), 4, Phase.MATCH)["traces"].figures
    assert race.cursor == pytest.approx(0.46, abs=0.02)
    at_cursor = {line.category: np.interp(race.cursor - 0.01, *line.points.T) for line in race.lines[1:]}
    assert at_cursor[1] > 0.5 > max(at_cursor[0], at_cursor[None])  # the uncommitted node has no colour
    assert not reset.marks
    *_, reset = parts(example("continuous"), 4, Phase.RESONATE)["traces"].figures
    assert [mark.x for mark in reset.marks] == pytest.approx([0.46, 0.91], abs=0.02)


def test_sart_multiplies_agreement_in_length_and_in_angle():
    shown = parts(points("sart", [(0.8, 0.6), (0.6, 0.8), (0.4, 0.3)], rho=0.8), 2, Phase.RESET)
    assert (shown["first"].remark, shown["second"].remark) == ("0.51", "0.95")
    assert shown["test"].figures[0].match == pytest.approx(0.4823, abs=5e-5)


def test_a_bell_is_as_high_at_the_input_as_the_match_and_moves_as_it_learns():
    experiment = points("gaussian-art", [(0.2, 0.2), (0.4, 0.3)], rho=0.1)
    before, after = (parts(experiment, 1, phase)["F2"].figures[0] for phase in (Phase.RESONATE, Phase.LEARN))
    assert np.interp(0, *before.lines[0].points.T) == pytest.approx(np.exp(-1.25), abs=0.005)
    assert (before.marks[0].x, after.marks[0].x) == pytest.approx([-np.hypot(0.2, 0.1) / k for k in (1, 2)])
    assert np.ptp(after.lines[0].points[:, 0]) < np.ptp(before.lines[0].points[:, 0])


TAUGHT = [(0.2, 0.2), (0.6, 0.5), (0.9, 0.8), (0.5, 0.4), (0.55, 0.45)], "AABBB"


@pytest.mark.parametrize("model", ["fuzzy-artmap", "sfam"])
def test_a_wrong_answer_raises_vigilance_past_the_match(model):
    experiment = points(model, *TAUGHT)
    shown = parts(experiment, 4, Phase.RESET)
    assert [(node.value, node.note) for node in shown["map"].nodes] == [("A", "predicted"), ("B", "taught")]
    assert [(link.start, link.end) for link in shown["predicts"].links] == [(0, 0), (1, 1), (2, 1)]
    assert shown["tracking"].tone is Tone.RESET
    assert ("F2b" in shown) == (model == "fuzzy-artmap")
    (meter,) = shown["test"].figures
    assert (meter.baseline, meter.match, meter.rho, meter.upcoming.x) == pytest.approx((0, 0.65, 0.65, 0.95))
    frame = frame_in(experiment, 4, Phase.RESET)
    assert 0 < moving(frame, 0.5)["test"].figures[0].rho < 0.65


def test_artb_sorts_a_continuous_target_into_ranges():
    data = Dataset.of([[0.1], [0.2], [0.8], [0.5], [0.6]], scale=Scale.unit(1))
    data = replace(data, class_names=("0.1", "0.2", "0.9", "0.8", "0.3"), classes=np.arange(5))
    shown = parts(
        Experiment.of(data, MODELS["fuzzy-artmap"], rho_b=0.85), 4, Phase.RESET, viewpoint=Viewpoint()
    )
    assert [(node.value, node.note) for node in shown["map"].nodes] == [
        ("0.1–0.2", ""),
        ("0.8–0.9", "predicted"),
        ("0.3", "taught"),
    ]


# Questions, and many categories


def test_nothing_tells_the_answer_while_questions_are_asked():
    asking = PLANE._replace(hides_future=True)
    assert (
        parts(points("sfam", *TAUGHT), 4, Phase.RESET, viewpoint=asking)["test"].figures[0].upcoming is None
    )
    angle, _ = parts(points("art2a", [(0.8, 0.6), (0.6, 0.8)]), 1, Phase.EXPECT, viewpoint=asking)[
        "test"
    ].figures
    assert all(line.is_arrow for line in angle.lines)

    race, *_ = parts(example("continuous"), 4, Phase.EXPECT, 2, asking)["traces"].figures
    assert race.cursor == pytest.approx(1.335, abs=0.02)  # when the node came on

    def bells(last, phase):
        experiment = points("gaussian-art", [(0.2, 0.2), (0.8, 0.8), last])
        return parts(experiment, 2, phase, viewpoint=asking)["F2"].figures[0]

    assert [[mark.x for mark in bells(last, Phase.PRESENT).marks] for last in ((0.3, 0.2), (0.7, 0.9))] == [
        pytest.approx([-np.hypot(0.3, 0.3), np.hypot(0.3, 0.3)])
    ] * 2
    assert not any(line.words for line in bells((0.3, 0.2), Phase.EXPECT).lines)


def test_of_many_categories_the_winner_and_its_best_rivals_are_neurons():
    rows = [(k / 20, 0.5) for k in range(20)] + [(0.26, 0.5)]
    present, choose, *_ = frames(points("fuzzy-art", rows, rho=0.99), 20)
    assert nodes_to_draw(present) == (17, 18, 19, 20)  # whoever will win
    assert nodes_to_draw(choose) == (4, 5, 6, 20)
    assert nodes_to_draw(choose, wanted=(12,)) == (5, 6, 12, 20)
    assert len(diagram_of(choose, PLANE, History()).elements["F2"].crowd.activities) == 20


@pytest.mark.parametrize(("count", "has_strip"), [(3, False), (4, True)])
def test_the_strip_appears_as_soon_as_a_category_is_left_out(count, has_strip):
    rows = [(k / 4, 0.5) for k in range(count + 1)]
    assert (
        bool(parts(points("hypersphere-art", rows, rho=0.99), count, Phase.CHOOSE)["F2"].crowd) == has_strip
    )


def test_a_grid_shares_out_the_room_that_is_left():
    grid = Grid("""
              10  20+1  30+3
        5+1   a   a     .
        10    .   b     b
    """)
    assert grid.places(100, 25) == {"a": (0, 0, 40, 15), "b": (10, 15, 90, 10)}
    assert grid.fit(120, 45) == 2

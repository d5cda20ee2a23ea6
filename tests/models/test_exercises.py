"""Homework as courses set it, with the answers that are printed or follow from the source's rule."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from artsim.core.errors import InputError
from artsim.files.typed.matrices import read_weights
from artsim.narration.formula import formula_of
from artsim.sim.dataset import Dataset
from artsim.sim.given_weights import starting_weights, with_given, with_weight
from artsim.sim.presentation import Presentation
from artsim.sim.training import compute
from tests import exact
from tests.sim.support import (
    art1,
    bits,
    bottom_up,
    frame_of,
    labels,
    searches,
    set_up,
    templates,
    told,
    top_down,
    traces,
)

HAGAN = (
    "1010101110111110111010101 0000000000000000111010101 1010101110111110000000000 1010101110111110111010101 "
    "1000101010000000000000000"
)
PROCESS = (
    "0101101011011111 1010111111101000 1011111011011011 1110101011110100 0011111101100001 "
    "1101001011011111 1010110111101110 1011111011011011 0110101011010101 0011111101100001"
)


def exact_labels(patterns, epochs=None, **parameters):
    history, _ = exact.ART1(**parameters).train(bits(patterns).tolist(), epochs)
    return [None if exact.label(trials) is None else exact.label(trials) + 1 for trials in history[-1]]


def test_fausetts_four_vectors():
    run = art1("1100 0001 1000 0011", epochs=1, preset="fausett", L=2, max_categories=3, rho=0.4)
    first = Presentation.of(run, 0)
    assert_allclose(first.search.T, [0.4])
    assert_allclose(bottom_up(first.after), [[2 / 3, 2 / 3, 0, 0]])
    assert templates(first.after) == "1100"
    assert labels(run) == [1, 2, 1, 2]
    assert formula_of(frame_of(run, 0, "choose")) == r"y = b \cdot s = \frac{2}{5} = 0.40"


@pytest.mark.parametrize(("rho", "categories"), [(0.6, 1), (0.601, 3), (0.8, 3), (1, 3)])
def test_a_vigilance_that_separates_three_patterns(rho, categories):
    patterns = "100010001 110010011 101010101"
    assert labels(art1(patterns, rho=rho)) == exact_labels(patterns, rho=rho)
    assert art1(patterns, rho=rho).network.count == categories


@pytest.mark.parametrize(("rho", "expected"), [(0.6, [3, 1, 3, 3, 2]), (0.9, None)])
def test_hagans_grids(rho, expected):
    rules = {"preset": "hagan", "L": 2, "max_categories": 3, "rho": rho}
    run = art1(HAGAN, **rules)
    assert run.stable
    assert labels(run) == exact_labels(HAGAN, **rules)
    assert labels(run) == expected if expected else labels(run)[0] is None


def test_process_control_with_a_strict_test():
    def groups(rho):
        found = labels(art1(PROCESS, epochs=1, rho=rho, strict=True))
        assert found == exact_labels(PROCESS, 1, rho=rho, strict=True)
        return found

    assert groups(0.4) == [1, 1, 1, 2, 2, 3, 3, 1, 1, 2]
    assert groups(0.7) == [1, 2, 1, 3, 2, 1, 4, 5, 3, 2]
    assert [max(groups(tenths / 10)) for tenths in range(3, 10)] == [2, 3, 3, 5, 5, 5, 7]


def test_freeman_and_skapuras_unused_nodes():
    experiment = set_up("art1", bits("00101"), 1, L=3, rho=0.9, max_categories=6)
    experiment = with_given(experiment, read_weights("00010 00001"), read_weights("00010 00001"))
    experiment = with_weight(experiment, True, 2, slice(None), 0.329)
    run = compute(with_weight(experiment, False, 2, slice(None), 0.756))
    search = searches(run)[0]
    assert_allclose(search.T, [0, 1, 0.658])
    assert (search[0].category, search[0].match, search[0].verdict) == (1, 0.5, "reset")
    assert traces(run) == ["2>3"]
    assert templates(run.network) == "00010 00001 00101"
    assert_allclose(bottom_up(run.network)[2], [0, 0, 0.75, 0, 0.75])
    assert_allclose(starting_weights(run.experiment)[0][2], 0.756)


@pytest.mark.parametrize("categories", [2, 3])
def test_the_exam_question_with_given_weights(categories):
    """Its third node may be typed as a category, or left unused."""
    b = np.array([(0.67, 0, 0, 0), (0, 0, 0, 0.67), (0.2, 0.2, 0.2, 0.2)])[:categories]
    t = bits("1000 0001 1111")[:categories]
    experiment = with_given(set_up("art1", bits("0011"), 1, L=2, max_categories=3, rho=0.3), t, b)
    low, high = compute(experiment), compute(experiment.with_vigilance(0.7))
    assert_allclose(searches(low)[0].T, [0, 0.67, 0.4])
    assert_allclose(bottom_up(low.network)[:2], [(0.67, 0, 0, 0), (0, 0, 0, 1)])
    assert traces(high) == ["2>3"]
    assert_allclose(bottom_up(high.network), [*b[:2], (0, 0, 2 / 3, 2 / 3)])
    assert templates(high.network) == "1000 0001 0011"
    assert formula_of(frame_of(low, 0, "choose")) == r"y = b \cdot s = 0 + 0.67 = 0.67"
    assert told(frame_of(low, 0, "learn")).endswith("keeps its 1 pixel, now each with bottom-up weight 2/2.")


def unit(vector):
    return vector / np.linalg.norm(vector)


def test_art2s_sublayers_as_numbers():
    I = np.array([0.2, 0.7, 0.1, 0.5, 0.4])
    run = compute(set_up("art2", [I], 1, preset="freeman", A=10, B=10, c=0.1, delta=0.9, theta=0.2))
    sweeps = Presentation.of(run, 0).sweeps
    u = q = np.zeros(5)
    for sweep in sweeps[:3]:
        w = I + 10 * u
        x = unit(w)
        v = x * (x >= 0.2) + 10 * q * (q >= 0.2)
        u = p = q = unit(v)
        assert list(sweep.layers) == list("wxvupq")
        assert_allclose(list(sweep.layers.values()), [w, x, v, u, p, q])
    assert (sweeps[3].title, np.linalg.norm(sweeps[3].layers["r"])) == ("Test of node 1", pytest.approx(1))
    for weights in (*sweeps[-1].layers.values(), top_down(run.network)[0], bottom_up(run.network)[0]):
        assert_allclose(weights, [2.06, 7.22, 0, 5.16, 4.13], atol=0.005)


FAUSETT = {"preset": "fausett", "A": 10, "B": 10, "c": 0.1, "delta": 0.9, "rho": 0.9, "theta": 0.7}


@pytest.mark.parametrize("as_parameter", [True, False])
def test_fausetts_art2_with_one_update_each(as_parameter):
    experiment = set_up("art2", [(0.8, 0.6), (0.6, 0.8)], 1, **FAUSETT)
    seven = (
        experiment.with_parameters({"b0": 7})
        if as_parameter
        else with_weight(experiment, True, 0, slice(None), 7)
    )
    run = compute(seven)
    assert_allclose(top_down(run.network), [(0.54, 0), (0, 0.54)])
    assert_allclose(bottom_up(run.network), [(7.162, 6.622), (6.622, 7.162)])
    assert_allclose(searches(run)[1].T, [6.622, 7])
    assert_allclose(Presentation.of(run, 0).sweeps[-1].layers["b"], (7.162, 6.622))
    assert told(frame_of(run, 0, "learn")).endswith("t has (0.54, 0) and b has (7.162, 6.622).")
    assert formula_of(frame_of(run, 0, "learn")) == r"t \leftarrow 0.54 u + 0.946 t"
    assert [(rule.symbol, rule.text) for rule in seven.model.parameters.sheet()][:9] == [
        *(("Book", "Fausett"), ("a", "10"), ("b", "10"), ("c", "0.1"), ("d", "0.9"), ("θ", "0.7")),
        *(("Learning", "slow"), ("α", "0.6"), ("Updates", "1")),
    ]


def test_fausetts_art2_over_several_updates_follows_her_steps():
    def lower_loop(s, u, t):
        x, q = unit(s + 10 * u), unit(u + 0.9 * t)
        return x * (x >= 0.1) + 10 * q * (q >= 0.1)

    rows = np.array([(0.8, 0.6, 0.2), (0.7, 0.6, 0.4)])
    t, b = np.zeros(3), np.full(3, 2.0)
    for s in rows:
        u = unit(s)
        v = lower_loop(s, u, t)
        for _ in range(5):
            t, b = (0.54 * u + 0.946 * weights for weights in (t, b))
            u = unit(v)
            v = lower_loop(s, u, t)
    run = compute(set_up("art2", rows, 1, **FAUSETT | {"theta": 0.1, "k": 5, "b0": 2}))
    assert_allclose([top_down(run.network)[0], bottom_up(run.network)[0]], [t, b])


@pytest.mark.parametrize("model", ["art2", "art2a", "art3"])
@pytest.mark.parametrize("theta", [3**-0.5, 0.577, 0.5774, 0.57735027])
def test_theta_may_be_one_over_root_n(model, theta):
    assert labels(compute(set_up(model, [(0.5, 0.5, 0.5), (0.9, 0.1, 0.1)], 1, theta=theta))) == [1, 2]


def test_a_starting_weight_that_would_beat_a_copy_is_refused():
    with pytest.raises(InputError, match=r"b0 cannot be 7\.2"):
        set_up("art2", [(0.8, 0.6)], b0=7.2)


TRAINING = [
    (0.8, 0.5, 2),
    (0.5, 0.2, 2),
    (0.8, 0.8, 1),
    (0.7, 0.1, 1),
    (1, 1, 1),
    (1, 1, 1),
    (0.6, 0.4, 2),
    (0.2, 0.3, 2),
]
TEST = [
    (0.2, 0.9, 2),
    (0.9, 0.6, 2),
    (0.6, 0.6, 1),
    (0.9, 0.8, 2),
    (0.7, 0.5, 1),
    (0.2, 0.7, 2),
    (0.4, 0.9, 2),
    (0.9, 0.7, 2),
]


def exact_artmap_answers():
    """One pass of match tracking in fractions. Returns the number of categories, and the test's answers."""
    fuzzy = exact.FuzzyART(alpha=0.001)
    boxes, classes = [], []

    def ranked(I):
        return sorted(range(len(boxes)), key=lambda j: -fuzzy.choice(I, boxes[j]))

    for *point, taught in TRAINING:
        I, rho = fuzzy.code(point), Fraction(-1)
        for j in ranked(I):
            M = sum(exact.meet(I, boxes[j])) / 2
            if M > rho and classes[j] == taught:
                boxes[j] = exact.meet(I, boxes[j])
                break
            rho = max(rho, M)
        else:
            boxes.append(I)
            classes.append(taught)
    return len(boxes), [classes[ranked(fuzzy.code(point))[0]] for *point, _ in TEST]


@pytest.mark.parametrize("model", ["fuzzy-artmap", "sfam"])
@pytest.mark.parametrize("epochs", [1, None])
def test_boston_universitys_artmap_sample(model, epochs):
    training, test = np.array(TRAINING), np.array(TEST)
    data = Dataset.of(training[:, :2], class_names=["1", "2"], classes=training[:, 2].astype(int) - 1)
    network = compute(set_up(model, data, epochs)).network
    answers = network.predict(test[:, :2]) + 1
    assert (network.count, answers.tolist()) == exact_artmap_answers()
    assert (network.count, np.count_nonzero(answers == test[:, 2])) == (3, 2)

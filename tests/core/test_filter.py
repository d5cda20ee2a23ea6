"""The filter before the search changes no result."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from artsim.core import network as networks
from artsim.core.engine import compile_now
from artsim.core.given import GivenWeights
from tests.core.test_compiled_loop import interpreting
from tests.models.teaching import labelled
from tests.sim.strategies import seeds, vigilances
from tests.sim.support import set_up

ALPHAS = st.sampled_from([0.001, 1e-300, 1e-9, 2])
BETAS = st.sampled_from([1, 0.5])
GAMMAS = st.sampled_from([0.05, 0.3, 0.001])
UNCOMMITTED = st.sampled_from(["last", "compete"])
TEACHER = {
    "tracking": st.sampled_from(["mt+", "mt-", "off"]),
    "prediction": st.sampled_from(["forced", "cautious"]),
}
OPTIONS = {
    "fuzzy-art": {"beta": BETAS, "complement": st.booleans(), "uncommitted": UNCOMMITTED},
    "dual-vigilance": {"beta": BETAS, "rho_low": vigilances},
    "sfam": TEACHER | {"beta": BETAS, "uncommitted": UNCOMMITTED},
    "fuzzy-artmap": TEACHER,
    "gaussian-art": {"gamma": GAMMAS},
    "gaussian-artmap": TEACHER | {"gamma": GAMMAS, "answer": st.just("winner")},
    "art1": {"uncommitted": UNCOMMITTED},
    "artmap": TEACHER,
}


@st.composite
def experiments(draw, name, rows, widths):
    """Rows lie on a lattice, so that ties and matches equal to vigilance are common."""
    rng, width = np.random.default_rng(draw(seeds)), draw(st.sampled_from(widths))
    is_binary = name in ("art1", "artmap")
    steps = 1 if is_binary else draw(st.sampled_from([10, 127, 2, 10**9]))
    centres = rng.random((40, width + 8 * is_binary))[rng.integers(40, size=rows + 30)]
    table = np.round((centres + rng.normal(0, 0.04, centres.shape)).clip(0, 1) * steps) / steps
    limits = {"strict": st.booleans(), "max_categories": st.integers(30, 70)}
    limits |= {} if name.startswith("gaussian") else {"alpha": ALPHAS}
    parameters = draw(st.fixed_dictionaries({"rho": vigilances}, optional=limits | OPTIONS[name]))
    parameters["rho"] = max(parameters["rho"], parameters.get("rho_low", 0))
    experiment = set_up(name, labelled(table[:rows], np.arange(rows) % 3), **parameters)
    if draw(st.booleans()):
        model = experiment.model
        weights = np.array([*map(model.f0, table[rows:])])
        weights *= 1 if is_binary else rng.choice([1, 0.9, 0.5], (30, 1))
        links = np.arange(30) % 3 if model.teacher else None
        experiment = experiment.edited(model=model.starting_from(GivenWeights(weights, links=links)))
    return experiment


def outcome(experiment, is_filtered):
    """Two epochs, and then rows that stray from the unit cube, some of them far."""
    rows = strays = experiment.inputs
    if not experiment.model.needs_bits:
        strays = rows + np.resize([0, 0.3, -0.3, 0, 50, -1e17, 0], len(rows))[:, None]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(networks, "_FEWEST_FILTERED", 0 if is_filtered else np.inf)
        network = experiment.network()
        network.counts_resets = False
        arrays = [column for _ in range(2) for column in network.train(rows, labels=experiment.labels)]
        arrays += [network.classify(strays), *network.train(strays, labels=experiment.labels)]
    return [array.tobytes() for array in (*arrays, network.weights, network.links)], network.lowest_match


@pytest.mark.parametrize("name", OPTIONS)
@settings(max_examples=30)
@given(data=st.data())
def test_labels_and_weights_are_the_same_without_the_filter(name, data):
    experiment = data.draw(experiments(name, 300, widths=(2, 1, 3, 7, 20, 70, 600)))
    compile_now(experiment.model)
    assert outcome(experiment, True) == outcome(experiment, False)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # compiled code divides by 0 in silence
@pytest.mark.parametrize("name", ["fuzzy-art", "artmap"])
@settings(max_examples=6)
@given(data=st.data())
def test_the_filter_runs_interpreted_too(name, data):
    experiment = data.draw(experiments(name, 40, widths=(3, 20)))
    with interpreting():
        assert outcome(experiment, True) == outcome(experiment, False)


def test_the_filter_leaves_out_most_categories():
    """The workspace then holds the choice values of the winners alone."""
    experiment = set_up("fuzzy-art", np.random.default_rng(0).random((200, 8)), rho=0.99)
    network = experiment.network()
    network.relearn(experiment.inputs, None, np.arange(200))
    assert network.classify(experiment.inputs[:40]).tolist() == list(range(40))
    assert not network._space.T[40:200].any()

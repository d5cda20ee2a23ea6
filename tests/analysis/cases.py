"""Small random experiments for every model in the catalogue, with extras, turns and any order."""

import numpy as np
from hypothesis import strategies as st

from artsim.analysis.decimals import lowest_vigilance
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment, InsertedInput, VigilanceChange
from artsim.sim.training import compute
from tests.sim.strategies import cases, seeds, vigilances
from tests.sim.support import SLIDES, bits, set_up

EXACT = [kind for kind in MODELS.values() if kind.equations.has_exact_map]
QUICK = [kind for kind in MODELS.values() if not kind.equations.kernels.decide]


def silent(*_):
    pass


class Cancelled(Exception):
    pass


def cancel(*_):
    raise Cancelled


def slides(**parameters):
    return set_up("art1", bits(SLIDES), **parameters)


def allowed(experiment, rho):
    return max(float(rho), lowest_vigilance(experiment.model))


def sample(kind, seed, rows=7, **parameters):
    rng = np.random.default_rng(seed)
    values = rng.random((rows, 6)) < 0.6 if kind.needs_bits else rng.integers(1, 20, (rows, 2)) / 20
    data = Dataset.of(values, class_names="abc", classes=rng.integers(3, size=rows))
    return Experiment.of(data, kind, **parameters).edited(order=rng.permutation(rows), epochs=2)


@st.composite
def of_models(draw, kinds):
    kind = draw(st.sampled_from(kinds))
    parameters = {"tracking": draw(st.sampled_from(["mt+", "off"]))} if kind.teacher else {}
    experiment = sample(kind, draw(seeds), **parameters)
    return experiment.with_vigilance(allowed(experiment, draw(vigilances)))


@st.composite
def experiments(draw, kinds=QUICK):
    """Those of ART1 and Fuzzy ART are full of ties, and may run until stable."""
    plain = cases.map(lambda case: case.experiment(None if case.parameters.get("beta", 1) == 1 else 3))
    experiment = draw(plain | of_models(kinds))
    data = experiment.data
    places = st.integers(0, 1), st.integers(0, data.rows - 1)
    if draw(st.booleans()):
        extra = InsertedInput(*map(draw, places), data.values[0][::-1], label=int(data.labels[0]))
        experiment = experiment.edited(inserted_inputs=(extra,))
    if draw(st.booleans()):
        experiment = experiment.edited(
            vigilance_changes=(VigilanceChange(*map(draw, places), allowed(experiment, draw(vigilances))),)
        )
    return experiment


def fresh(experiment, rho):
    return compute(experiment.edited(vigilance_changes=()).with_vigilance(allowed(experiment, rho)))


def history(run):
    return run.record.winners.tolist(), run.record.resets.tolist()

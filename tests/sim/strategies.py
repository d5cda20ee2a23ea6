"""Small random experiments, full of ties, duplicates and blanks."""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from tests import exact
from tests.sim.support import set_up

seeds = st.integers(0, 2**32)
vigilances = st.sampled_from([0.7, 0.8, 0.9, 0.75, 0.6, 0.5, 0.85, 0.95, 0.4, 0.25, 0.1, 0, 1])
shared_parameters = {
    "uncommitted": st.sampled_from(["last", "compete"]),
    "max_categories": st.integers(1, 5),
    "strict": st.booleans(),
}


class Case(NamedTuple):
    model: str
    rows: list
    parameters: dict

    def experiment(self, epochs=None):
        return set_up(self.model, self.rows, epochs, **self.parameters)

    def reference(self):
        return {"art1": exact.ART1, "fuzzy-art": exact.FuzzyART}[self.model](**self.parameters)


@st.composite
def art1_cases(draw, widths=(7, 5, 10, 3, 2, 1, 63, 64, 65, 128, 130), most_rows=10):
    """Patterns are noisy copies of three prototypes, so that wide ones resonate too."""
    rng, width = np.random.default_rng(draw(seeds)), draw(st.sampled_from(widths))
    prototypes = rng.random((3, width)) < rng.choice([0.3, 0.5, 0.9])
    rows = prototypes[rng.integers(3, size=rng.integers(1, most_rows + 1))]
    rows = rows ^ (rng.random(rows.shape) < rng.choice([0.02, 0.1, 0.3]))
    parameters = draw(st.fixed_dictionaries({"rho": vigilances}, optional=shared_parameters))
    parameters["preset"] = draw(st.sampled_from(["slides", "fausett", "hagan"]))
    if parameters["preset"] != "slides":
        parameters["L"] = draw(st.sampled_from([2, 1.1, 1.5, 10]))
    return Case("art1", rows.astype(int).tolist(), parameters)


@st.composite
def fuzzy_cases(draw, widths=(2, 1, 3, 4, 5, 9), betas=(1, 0.5, 0.25, 0.7), most_rows=10):
    """Values are decimals on a coarse lattice, where matches often equal vigilance on paper."""
    rng, width = np.random.default_rng(draw(seeds)), draw(st.sampled_from(widths))
    steps = draw(st.sampled_from([10, 5, 20, 100, 2, 1]))
    rows = rng.integers(steps + 1, size=(rng.integers(1, most_rows + 1), width)) / steps
    required = {
        "rho": vigilances,
        "alpha": st.sampled_from([0.0001, 0.001, 0.5, 2]),
        "beta": st.sampled_from(betas),
        "fast_commit": st.booleans(),
        "complement": st.sampled_from([True, False]),
    }
    return Case("fuzzy-art", rows.tolist(), draw(st.fixed_dictionaries(required, optional=shared_parameters)))


cases = art1_cases() | fuzzy_cases()
small_cases = art1_cases(widths=(7, 10, 3, 1), most_rows=6) | fuzzy_cases(widths=(2, 1, 3), most_rows=6)

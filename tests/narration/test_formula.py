import operator
import re

import pytest
import ziamath
from hypothesis import given

from artsim.models import MODELS
from artsim.narration.formula import formula_of
from artsim.sim.dataset import Dataset
from artsim.sim.training import compute
from tests.sim.every_model import small_run
from tests.sim.strategies import small_cases
from tests.sim.support import SLIDES, art1, frame_of, frames, fuzzy, set_up

SIGNS = {"<": operator.lt, ">": operator.gt, r"\leq": operator.le, r"\geq": operator.ge}
TEST = re.compile(r"= ([\d.]+) (<|>|\\geq|\\leq) \\rho = ([\d.]+)$")


@pytest.mark.parametrize(
    ("phase", "expected"),
    [
        ("present", None),
        ("choose", r"y = b \cdot x = \frac{3}{3.5} = 0.86"),
        ("expect", r"y = b \cdot x = \frac{3}{3.5} = 0.86"),
        ("match", r"M = \frac{|x \wedge t|}{|x|} = \frac{3}{5} = 0.60"),
        ("reset", r"M = \frac{|x \wedge t|}{|x|} = \frac{3}{5} = 0.60 < \rho = 0.70"),
        ("resonate", r"M = \frac{|x \wedge t|}{|x|} = \frac{5}{5} = 1.00 \geq \rho = 0.70"),
        ("learn", r"t \leftarrow x \wedge t"),
    ],
)
def test_the_fifth_pattern_of_the_slides(phase, expected):
    assert formula_of(frame_of(art1(SLIDES), 4, phase)) == expected


@pytest.mark.parametrize("model", MODELS)
def test_every_model_has_formulas_that_can_be_typeset(model):
    latest = {frame.phase: formula for frame in frames(small_run(model)) if (formula := formula_of(frame))}
    assert {"choose", "match", "resonate", "learn"} <= set(latest)
    assert all(ziamath.Latex(formula).getsize()[0] > 0 for formula in latest.values())


@given(small_cases)
def test_the_numbers_agree_with_the_verdict(case):
    for frame in frames(compute(case.experiment(1))):
        if frame.phase in ("reset", "resonate"):
            match, sign, rho = TEST.search(formula_of(frame)).groups()
            assert SIGNS[sign](float(match), float(rho))
            assert (sign in ("<", r"\leq")) == (frame.phase == "reset")
            is_exempt = frame.attempt.verdict == "new" and float(rho) == 1
            assert (sign in (">", r"\leq")) == (case.parameters.get("strict", False) and not is_exempt)


def test_a_close_call_has_the_places_that_decide_it():
    frame = frame_of(fuzzy([[0.1], [0.4002]], rho=0.7), 1, "reset")
    assert formula_of(frame).endswith(r"\frac{0.6998}{1} = 0.6998 < \rho = 0.70")


def test_matches_too_small_for_decimals_are_powers():
    # With a spread of 0.01, the distances 0.4 and 0.5 give D / 2 = 800 and 1250.
    data = Dataset.of([[0.1], [1.0], [0.5]], class_names=["a", "b"], classes=[0, 1, 1])
    run = compute(set_up("gaussian-artmap", data, 1, gamma=0.01))
    last = [frame for frame in frames(run) if frame.phase == "reset"][-1]
    assert formula_of(last).endswith(r"= e^{-1250.00} < \rho = e^{-800.00 + \varepsilon}")

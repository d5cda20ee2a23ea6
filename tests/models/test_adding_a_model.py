"""The example in docs/models/adding.md is a working model."""

import re
import runpy
from pathlib import Path

import pytest

from artsim.core.engine import compile_now
from artsim.core.kernel import MARKED
from artsim.models import MODELS
from artsim.sim.training import compute
from tests.models import test_every_model as invariants
from tests.sim.support import labels, set_up


@pytest.fixture
def model(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/models/adding.md").read_text("utf-8")
    (source := tmp_path / "leaders.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1], "utf-8")
    known = len(MARKED)
    monkeypatch.setitem(MODELS, "leaders", runpy.run_path(str(source))["Leaders"])
    yield "leaders"
    del MARKED[known:]


def test_it_keeps_the_invariants_and_compiles(model, tmp_path):
    invariants.test_every_search_ends_and_its_trace_agrees_with_training(model)
    invariants.test_any_moment_is_rebuilt_as_training_left_it(model)
    invariants.test_stepping_back_restores_the_state(model)
    invariants.test_testing_learns_nothing(model)
    invariants.test_every_frame_narrates_and_can_be_drawn(model, 2, False)
    invariants.test_saving_and_reopening_gives_the_same_run(model, tmp_path)
    invariants.test_it_describes_itself(model)

    experiment = set_up(model, [(0.1, 0.1), (0.3, 0.3), (0.4, 0.3)], epochs=1)
    compile_now(experiment.model)
    assert labels(compute(experiment)) == [1, 1, 2]

import pytest

from artsim.models import MODELS
from artsim.sim import edits, navigation
from artsim.sim.presentation import Presentation
from artsim.sim.trace import trace
from artsim.sim.training import compute
from tests.sim.every_model import small_run


@pytest.mark.parametrize("model", MODELS)
def test_a_trace_has_the_searches_that_the_window_shows_with_extras_and_turns(model):
    run = small_run(model)
    experiment, _ = edits.present_now(
        navigation.frame_at(run, 2), run.experiment.data.values[6], class_name="b"
    )
    experiment, _ = edits.change_vigilance_here(navigation.frame_at(compute(experiment), 5))
    run = compute(experiment.with_vigilance(0.9, period=1).edited(epochs=2))

    traced = list(trace(run))
    assert [each.search.winner for each in traced] == run.record.winners.tolist()
    for index, (epoch, source, now, search) in enumerate(traced):
        shown = Presentation.of(run, index)
        assert (epoch, source, list(search)) == (index // 9, shown.source, list(shown.search))
        assert now.parameters == shown.before.model.parameters

"""The epochs' labels under the timeline."""

from itertools import pairwise
from unittest.mock import patch

import pytest

from artsim.gui.painting.pen import Pen
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment


@pytest.mark.parametrize("beta", [0.4, 0.5, 0.52, 0.54])
def test_no_label_runs_into_the_last_epochs_remark(open_window, monkeypatch, beta):
    remarks = ("same labels, but the weights still move", "same labels")  # the longest
    monkeypatch.setattr("artsim.gui.panels.strip.timeline.last_epoch_remarks", lambda _: remarks)
    data = Dataset.of([(0.1, 0.2), (0.2, 0.1)])
    user = open_window(Experiment.of(data, find_model("hypersphere-art"), beta=beta))
    user.press("End")
    assert user.frame.run.stable
    timeline = user.main_view.strip.timeline
    spans, write = set(), Pen.text

    def record(pen, x, y, text, *more, **options):
        end = write(pen, x, y, text, *more, **options)
        if text.startswith("Epoch") or text.isdigit():
            spans.add((x, end))
        return end

    with patch.object(Pen, "text", record):
        user.see(timeline)
    assert len(spans) > 5
    assert all(left[1] < right[0] for left, right in pairwise(sorted(spans)))

"""With more than two features, the tools work in the slice that the canvas shows."""

from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment


def test_a_probe_inside_the_region_on_show_goes_to_its_category(open_window):
    rows = [[0.2, 0.2, 1.0], [0.7, 0.7, 0.0], [0.8, 0.8, 0.1]]
    user = open_window(Experiment.of(Dataset.of(rows), rho=0.85))
    user.main_view.player.go_to(0)
    user.push("Probe")
    user.click(user.main_view.points.canvas.viewport(), user.on_canvas(0.28, 0.28))
    assert user.frame.presentation.values[2] == 1
    assert user.frame.presentation.search.winner == 0

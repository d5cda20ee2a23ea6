import numpy as np
import pytest
from PySide6.QtCore import QPointF

from artsim.gui.painting.theme import LIGHT
from artsim.gui.panels.debugger.breakpoints import BreakpointsTab
from artsim.gui.panels.debugger.compare import CompareTab
from artsim.gui.panels.debugger.order import OrderTab
from artsim.gui.panels.debugger.results import ResultsTab
from artsim.gui.panels.debugger.story import StoryTab
from artsim.gui.panels.debugger.why import WhyTab
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.steps import Phase
from tests.gui.user import count, pixels


def test_the_map_is_exact_lined_up_with_the_slider_and_can_be_clicked(open_window):
    user = open_window("slides")
    user.push("Show map")
    panel, slider = user.main_view.map, user.main_view.toolbar.slider
    assert panel.status.text() == "exact"
    assert count(user.see(panel.chart), LIGHT.plateau) > 500
    under_the_handle = panel.chart.mapFromGlobal(
        slider.mapToGlobal(QPointF(10 + 0.3 * (slider.width() - 20), 0))
    )
    user.click(panel.chart, QPointF(under_the_handle.x(), 30))
    assert user.frame.rho == pytest.approx(0.3, abs=0.004)


def test_the_map_is_tall_enough_to_read_and_leaves_room_for_the_weights(open_window):
    user = open_window("blobs")
    user.press("M")
    assert user.main_view.map.chart.plot.height() >= 145
    assert user.main_view.weights.top_down.height() >= 140


def test_in_a_low_window_the_map_takes_the_place_of_the_weights(open_window):
    user = open_window("slides", (1180, 610))
    user.press("M", "Q")
    assert not user.main_view.weights.isVisible()
    assert user.main_view.map.chart.plot.height() >= 145
    user.press("M")
    assert user.main_view.weights.isVisible()


def test_give_me_k_categories_takes_a_click_and_a_digit(open_window):
    user = open_window("slides")
    user.press("M")
    user.click(user.main_view.map.wanted.lineEdit())
    user.press("5", "Return")
    user.follow_link(user.main_view.map.chips, "Set vigilance")
    assert user.frame.network.count == 5
    user.press("Home")
    assert user.frame.phase is Phase.READY


def test_the_vigilance_that_agrees_best_with_the_classes_takes_a_click(open_window):
    data = generate("blobs", 30, 1, groups=3, spread=0.01)
    user = open_window(Experiment.of(data, rho=1))
    user.press("M")
    user.choose(user.main_view.map.measure, "Agreement with classes")
    assert user.texts_on(user.main_view.map.chips)[3].startswith("1.000 at ρ")
    user.follow_link(user.main_view.map.chips, "Set vigilance")
    assert user.frame.network.count == 3
    assert len(set(zip(user.frame.labels, data.classes, strict=True))) == 3
    user.type(user.main_view.map.wanted, "2")
    assert user.texts_on(user.main_view.map.chips)[::2] == ["2 categories"]


def test_the_map_of_other_data_is_never_shown(open_window):
    user = open_window("slides")
    user.press("M")
    user.main_view.patterns.selection.delete()
    assert user.main_view.map.chart.map is None
    user.settle()
    assert max(each.categories for each in user.main_view.map.chart.map.plateaus(9)) == 4


def test_keys_go_to_the_next_vigilance_at_which_anything_changes(open_window):
    user = open_window("slides")
    user.press("}")
    assert 0.75 < user.frame.rho <= 0.8  # past pattern 2's match of 3/4 in the second epoch
    user.press("{")
    assert 0.6 < user.frame.rho <= 0.75


def test_why_two_points_split_takes_a_click_and_a_glance(open_window):
    user = open_window(Experiment.of(Dataset.of([(0.2, 0.2), (0.5, 0.5)]), rho=0.8))
    canvas = user.main_view.points.canvas.viewport()
    user.click(canvas, user.on_canvas(0.5, 0.5))
    why = user.main_view.drawer.current
    assert isinstance(why, WhyTab)
    assert (user.frame.index, user.data.rows) == (1, 2)
    user.hover(canvas, user.on_canvas(0.2, 0.2))
    assert why.sentence.accessibleDescription().startswith("Category 1 was reset: its match is 0.70")
    user.follow_link(why.table, "Try this vigilance")
    assert (user.frame.rho, user.frame.run.network.count) == (0.7, 1)


def test_breakpoints_run_both_ways(open_window):
    user, stops = open_window("slides"), []
    for key in ("F8", "F8", "F8", "F8", "Shift+F8"):
        user.press(key)
        assert user.frame.phase is Phase.RESET
        stops.append((user.frame.index, user.frame.active + 1))
    assert stops == [(1, 1), (4, 2), (4, 1), (7, 2), (4, 1)]
    user.push("Run to")
    user.push("Row that changes category")
    user.click(user.main_view.drawer.tab(BreakpointsTab).forward)
    assert user.frame.index == 7


def test_a_comparison_goes_to_the_first_difference_and_marks_regrouped_rows(open_window):
    user = open_window("slides")
    user.push("Compare")
    tab = user.main_view.drawer.tab(CompareTab)
    user.type(tab.value, "0,5")
    user.push("Go to the first difference")
    assert user.frame.index == 4
    assert [side.frame.presentation.search.winner for side in tab.sides] == [2, 1]
    assert len(user.session.marks.rows) == 2
    user.push("Compare")
    assert user.session.marks is user.session.compared_run is None


def test_a_shuffle_is_loaded_with_a_click(open_window):
    user = open_window()
    user.push("Order")
    assert user.main_view.map.chart.band.shuffles > 1
    spread = user.main_view.drawer.tab(OrderTab).spread
    fewest = spread.found.counts.min()
    user.follow_link(spread, "Shuffle")
    assert user.frame.run.network.count == fewest < 7


def test_vigilance_changed_from_here_keeps_what_was_learned(open_window):
    user = open_window("slides")
    user.press("Ctrl+Right", "H")
    user.type(user.main_view.toolbar.rho, "0.2")
    assert user.frame.network.count == 3
    assert count(user.see(user.main_view.strip.timeline), LIGHT.plateau) > 100
    user.press("Home")
    assert user.main_view.toolbar.rho.text() == "0.70"
    user.press("Ctrl+Z", times=2)
    assert user.session.experiment.vigilance_changes == ()


def test_a_story_links_into_the_timeline(open_window):
    user = open_window("slides")
    user.push("Story")
    tab = user.main_view.drawer.tab(StoryTab)
    user.type(tab.number, "3")
    user.follow_link(tab.cards, "Go to where pattern 3 changed")
    assert (user.frame.index, user.frame.learner) == (7, 2)


def test_a_story_shows_a_small_box_close_up(open_window):
    user = open_window(Experiment.of(Dataset.of([(0.1, 0.8), (0.16, 0.86)])))
    user.press("End")
    user.push("Story")
    red = pixels(user.see(user.main_view.drawer.tab(StoryTab).cards)) >> 16 & 0xFF
    assert np.count_nonzero(red < 160) > 40 * 40


def test_the_accuracy_axis_starts_under_the_curve(open_window):
    user = open_window("circle")
    user.push("Test")
    (chart,) = user.main_view.drawer.tab(ResultsTab).curve.charts
    assert [text for _, text in chart.y.ticks] == ["50%", "75%", "100%"]


def test_accuracy_and_each_error_as_a_link(open_window):
    user = open_window("circle")
    user.press("End")
    user.push("Test")
    tab, test = user.main_view.drawer.tab(ResultsTab), user.session.experiment.test
    wrong = np.flatnonzero(user.frame.network.predict(test.values) != test.classes)
    assert (
        f"{1 - len(wrong) / test.rows:.1%} right, {len(wrong)} wrong" in tab.sentence.accessibleDescription()
    )
    user.push("Errors")
    user.follow_link(tab.errors, "Watch its search")
    assert np.array_equal(user.frame.presentation.values, test.values[wrong[0]])


def test_holding_out_rows_and_opening_a_test_file(open_window, tmp_path):
    user = open_window("blobs")
    user.choose(user.main_view.toolbar.model, "Gaussian ARTMAP")
    user.push("Test")
    user.type(user.main_view.drawer.tab(ResultsTab).settings.share, "20")
    assert (user.data.rows, user.session.experiment.test.rows) == (120, 30)
    (tmp_path / "test.csv").write_text("0.1,0.2\n0.3,0.4\n")
    user.push("Test file…")
    user.name_file(tmp_path / "test.csv")
    assert (user.data.rows, user.session.experiment.test.rows) == (150, 2)


def test_dynamics_open_by_themselves_and_are_drawn_as_far_as_the_phase(open_window):
    user = open_window("continuous")
    inked = []
    for step in (0, 4, 8):
        user.main_view.player.go_to(4, step)
        inked.append((pixels(user.see(user.main_view.drawer.current)) != LIGHT.panel.rgba()).sum())
    assert inked[0] < inked[1] < inked[2]


def test_the_dynamics_have_a_true_clock_and_true_scales(open_window):
    user = open_window("transmitter")
    user.main_view.player.go_to(4, 4)
    user.settle()
    texts = user.texts_on(user.main_view.drawer.current)
    assert "time 0.025 of 0.025" in texts
    assert "1e-09" not in texts

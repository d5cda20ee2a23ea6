"""What the debugger says while its results are partial, sampled or still to come."""

import threading
from functools import partial
from unittest.mock import patch

import numpy as np
import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLabel

from artsim.analysis.order import sensitivity
from artsim.analysis.suggestion import Suggestion
from artsim.analysis.vigilance_map import Measure, explore
from artsim.gui.painting.pen import Pen
from artsim.gui.panels.debugger import map as map_module
from artsim.gui.panels.debugger import order as order_module
from artsim.gui.state import session as session_module
from artsim.sim.scoring import score
from artsim.sim.steps import Phase
from artsim.sim.training import compute


def only_the_first(results):
    return lambda *arguments: iter([next(results(*arguments))])


def labels_on(widget):
    return [each.text() for each in widget.findChildren(QLabel)]


@pytest.fixture
def slow_runs(monkeypatch):
    """From the call on, a run ends only when the event is set."""
    may_end = threading.Event()

    def slow(*arguments):
        may_end.wait(60)
        return compute(*arguments)

    def begin():
        monkeypatch.setattr(session_module, "compute", slow)
        return may_end

    yield begin
    may_end.set()


def test_order_works_when_every_run_is_too_slow_for_the_band(open_window, monkeypatch):
    monkeypatch.setattr("artsim.analysis.order._BAND_COST", 0)
    user = open_window("slides")
    user.push("Order")
    assert "3 categories" in user.texts_on(user.main_view.map.chart)
    assert user.main_view.drawer.current.sentence.accessibleDescription().startswith("40 shuffles")


def test_a_range_holds_at_the_ends_that_it_shows(open_window):
    user = open_window("slides")
    user.press("M")
    user.type(user.main_view.map.wanted, "3")
    assert user.texts_on(user.main_view.map.chips) == ["3 categories", "0.6 < ρ ≤ 0.75"]
    assert "1 range with 3 categories" in labels_on(user.main_view.map)
    user.type(user.main_view.map.wanted, "9")
    assert user.texts_on(user.main_view.map.chips) == ["No vigilance gives 9 categories."]


@pytest.fixture
def no_suggestion(monkeypatch):
    monkeypatch.setattr(map_module, "suggest", lambda *_: Suggestion({"rho": 0.7}, is_from_data=False))


@pytest.mark.usefixtures("no_suggestion")
def test_a_map_that_is_starting_rules_nothing_out(open_window, monkeypatch):
    monkeypatch.setattr(map_module, "explore", only_the_first(explore))
    user = open_window("slides")
    user.press("M")
    assert user.texts_on(user.main_view.map.chips) == ["Still searching…"]
    user.type(user.main_view.map.wanted, "3")
    assert any(text.endswith("so far") for text in labels_on(user.main_view.map))


@pytest.mark.usefixtures("no_suggestion")
def test_a_sampled_map_does_not_speak_for_a_vigilance_that_it_has_not_tried(open_window, monkeypatch):
    monkeypatch.setattr(map_module, "explore", partial(explore, seconds=0))
    user = open_window("slides")
    user.press("M")
    assert user.texts_on(user.main_view.map.chips) == ["Sampling found none."]
    chart = user.main_view.map.chart
    user.see(chart)
    place = chart.plot.center()
    place.setX(chart.plot.left() + 0.64 * chart.plot.width())
    assert chart.hit_areas[-1].hit_at(place).value.startswith("ρ = 0.64 was not tried")


def test_order_says_that_more_shuffles_are_to_come(open_window, monkeypatch):
    monkeypatch.setattr("artsim.analysis.parallel._BATCH_SECONDS", 0)
    monkeypatch.setattr(order_module, "sensitivity", only_the_first(sensitivity))
    user = open_window("slides")
    user.push("Order")
    assert user.main_view.drawer.current.sentence.accessibleDescription().startswith(
        "1 of 40 shuffles so far"
    )


def test_a_range_gives_its_count_in_a_run_that_had_marks(open_window):
    user = open_window("slides")
    user.press("Shift+Right", "Shift+Right", "H", "M")
    user.type(user.main_view.toolbar.rho, "1")
    marked = user.session.experiment
    assert "3 categories without marks" in user.texts_on(user.main_view.map.chart)
    user.type(user.main_view.map.wanted, "2")
    user.follow_link(user.main_view.map.chips, "Set vigilance")
    assert user.frame.run.network.count == 2
    user.follow("Undo")
    assert user.session.experiment is marked


def test_run_to_and_story_wait_for_a_run_that_is_being_computed(open_window, slow_runs):
    user = open_window("letters")
    user.push("Story")
    may_end = slow_runs()
    user.main_view.patterns.selection.delete()
    QApplication.processEvents()
    assert user.texts_on(user.main_view.drawer.current.cards) == ["Computing…"]
    (action,) = (each for each in user.window.findChildren(QAction) if "Next Breakpoint" in each.text())
    action.trigger()
    assert user.narration.startswith("Computing")
    may_end.set()
    user.settle()
    assert user.frame.phase is Phase.RESET


def test_compare_does_not_show_the_old_run_under_the_new_vigilance(open_window, slow_runs):
    user = open_window("slides")
    user.press("End")
    user.push("Compare")
    side = user.main_view.drawer.current.sides[0]
    may_end = slow_runs()
    user.main_view.toolbar.rho.setValue(0.9)
    assert user.texts_on(side) == ["A"]
    may_end.set()
    user.settle()
    assert {"ρ = 0.90", "5 categories"} <= set(user.texts_on(side))


def test_a_count_that_is_only_a_lower_bound_is_dashed_and_never_falls(open_window, monkeypatch):
    monkeypatch.setattr(map_module, "explore", only_the_first(explore))
    user = open_window("slides")
    user.press("M")
    chart = user.main_view.map.chart
    chart.map.values[Measure.CATEGORIES][-2:] = 4, 1
    with patch.object(Pen, "stroke", autospec=True) as stroke:
        assert "3 categories" in user.texts_on(chart)  # from the run itself
    curve = stroke.call_args_list[0]
    heights = [y for _, y in curve.args[1]]
    assert curve.kwargs["dash"]
    assert heights == sorted(heights, reverse=True)


def test_a_sampled_map_can_be_refined_until_it_is_exact(open_window, monkeypatch):
    monkeypatch.setattr("artsim.analysis.survey._AFFORDABLE", 1e-9)
    monkeypatch.setattr("artsim.analysis.survey._CHART_STEPS", 100)
    monkeypatch.setattr("artsim.analysis.survey._FINE_STEPS", 100)
    user = open_window("blobs")
    user.press("M")
    panel = user.main_view.map
    assert panel.status.text() == "sampled"
    assert "gaps of up to 0.01." in panel.status.toolTip()
    user.push("Refine")
    assert (panel.status.text(), panel.chart.map.exact, panel.refine_link.isVisible()) == (
        "exact",
        True,
        False,
    )


def test_the_best_accuracies_are_true_and_lie_apart(open_window):
    user = open_window("iris")
    user.press("M")
    offers = user.main_view.map.chips.listed[1:]
    experiment = user.session.experiment
    assert np.diff(sorted(chip.range.rho for chip in offers)).min() > 0.02
    assert offers[0].score == np.nanmax(user.main_view.map.chart.map.values[Measure.ACCURACY])
    for chip in offers:
        network = compute(experiment.with_vigilance(chip.range.rho)).network
        assert score(network, experiment.test).accuracy == chip.score

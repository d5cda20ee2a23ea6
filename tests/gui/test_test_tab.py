import csv

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from artsim.analysis.noise import Damage, Noise
from artsim.analysis.recognition import Conditions, outcomes
from artsim.core.errors import InputError
from artsim.gui.panels.debugger.result_settings import listed_numbers
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.given_weights import with_given
from artsim.sim.navigation import frame_at
from artsim.sim.training import compute
from tests.coursework import LETTERS, exercise_10
from tests.gui.exporting import export_picture
from tests.gui.test_export_pictures import words


def open_tab(open_window, what):
    user = open_window(what)
    user.push("Test")
    return user, user.main_view.drawer.current


def copied(user, tab):
    user.push("Copy", tab)
    return [line.split("\t") for line in QApplication.clipboard().text().splitlines()]


def test_exercise_7_takes_a_click_and_the_vigilances(open_window, tmp_path):
    user, tab = open_tab(open_window, Experiment.of(LETTERS))
    user.type(tab.settings.vigilances, "0.5 0.7 0.9")
    found = list(outcomes(compute(Experiment.of(LETTERS)), Conditions(Noise(), (0.5, 0.7, 0.9))))
    titles, *lines = copied(user, tab)
    assert titles == ["vigilance", "categories", "5% flipped", "10% flipped", "20% flipped", "25% flipped"]
    assert np.array(lines, float)[:, 2:].ravel().tolist() == [each.score.accuracy for each in found]
    assert {"ρ = 0.50", "ρ = 0.70", "ρ = 0.90"} <= set(user.texts_on(tab.chart))

    user.follow_link(tab.table, "10% flipped (6 pixels), vigilance 0.90")
    user.push("Confusion")
    user.push("Export…", tab)
    user.name_file(tmp_path / "confusions.csv")
    titles, *lines = csv.reader((tmp_path / "confusions.csv").read_text("utf-8-sig").splitlines())
    assert titles == ["is", *"ABCEHT", "none fits"]
    assert [list(map(int, line[1:])) for line in lines] == found[9].score.confusion.tolist()


def test_an_error_is_searched_at_its_own_vigilance_with_the_circuit_in_view(open_window):
    user, tab = open_tab(open_window, Experiment.of(LETTERS, rho=0.5))
    user.type(tab.settings.vigilances, "0.5 0.9")
    user.follow_link(tab.chart, "10% flipped (6 pixels), vigilance 0.90")
    outcome = tab.outcome
    user.push("Errors")
    assert not user.main_view.circuit.isVisible()
    user.follow_link(tab.errors, "Watch its search")
    k = outcome.score.misses[0]
    shown = user.frame.presentation
    assert (user.session.rho, tab.outcome) == (0.9, outcome)
    assert (shown.values != LETTERS.values[k % 6]).sum() == 6
    assert shown.search.winner == outcome.score.predictions[k] != k % 6
    assert user.main_view.circuit.isVisible()
    user.press("Ctrl+Z")
    assert user.session.rho == 0.5


def test_a_series_follows_the_starting_weights(open_window):
    user, tab = open_tab(open_window, Experiment.of(LETTERS))
    user.type(tab.settings.vigilances, "0.95")
    assert tab.outcome.categories == 6
    user.session.edit("Give Weights", lambda old: with_given(old, np.eye(64)[:1]))
    user.settle()
    assert tab.outcome.categories == 7


def test_the_settings_change_the_copies(open_window):
    user, tab = open_tab(open_window, Experiment.of(LETTERS))
    user.choose(tab.settings.source, "Copies with missing pixels")
    user.type(tab.settings.percents, "30%, 15%")
    user.type(tab.settings.repeats, "7")
    assert user.session.view.test_conditions == Conditions(Noise((15, 30), 7, Damage.MISSING))
    assert "15% missing" in (said := tab.sentence.accessibleDescription())
    assert "42 copies" in said


def test_a_typing_mistake_is_named_and_keeps_the_results(open_window):
    user, tab = open_tab(open_window, Experiment.of(LETTERS))
    before = tab.outcome
    user.type(tab.settings.vigilances, "0.5 7")
    assert "not 7" in user.narration
    assert tab.outcome is before


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("5,10,25", (5, 10, 25)),
        ("0,5,10", (0, 5, 10)),
        ("0.7,0.5", (0.5, 0.7)),
        ("0,5 0,7", (0.5, 0.7)),
        ("0,5; 0,75", (0.5, 0.75)),
        (" ", ()),
    ],
)
def test_lists_are_read_as_people_type_them(text, numbers):
    assert listed_numbers(text) == numbers


def test_a_word_in_a_list_is_named():
    with pytest.raises(InputError, match="“to”"):
        listed_numbers("5 to 25")


def test_exercise_10_lists_each_prediction_without_running_first(open_window):
    user, tab = open_tab(open_window, exercise_10())
    assert "After training, on 8 test rows: 25.0% right" in tab.sentence.accessibleDescription()
    user.push("Answers")
    titles, *lines = copied(user, tab)
    assert titles == ["row", "is", "called"]
    assert [truth for _, truth, _ in lines] == list("22121222")
    assert sum(truth == answer for _, truth, answer in lines) == 2
    user.follow_link(tab.answers, "Watch its search")
    assert (user.frame.presentation.values.tolist(), user.frame.network.count) == ([0.2, 0.9], 3)


def test_points_are_tested_over_vigilances_by_their_classes(open_window):
    user, tab = open_tab(open_window, "iris")
    user.choose(user.main_view.toolbar.model, "Fuzzy ART")
    user.type(tab.settings.vigilances, "0 0.9")
    user.push("Curve")
    titles, low, high = copied(user, tab)
    assert titles == ["vigilance", "categories", "accuracy"]
    assert float(low[2]) < 0.9 < float(high[2])


def test_no_data_is_said_plainly(open_window):
    _, tab = open_tab(open_window, Experiment.of(Dataset.of(np.zeros((0, 4)), grid=(2, 2))))
    assert tab.sentence.accessibleDescription() == "There is nothing to test yet."
    assert not tab.table_buttons.isEnabled()


def test_the_figure_of_a_model_without_a_teacher_is_the_chart_of_noise(tmp_path):
    export_picture(frame_at(compute(Experiment.of(LETTERS)), 999), tmp_path / "a.svg", (800, 500), "accuracy")
    written = words(tmp_path / "a.svg")
    assert {"recognised", "flipped", "25%"} <= set(written.split())
    assert "Copy" not in written


def test_a_continuous_target_has_no_confusions_to_copy(open_window):
    user, tab = open_tab(open_window, "sine")
    user.push("Confusion")
    assert tab.confusion.accessibleDescription() == "A continuous target has no classes to confuse."
    assert not tab.table_buttons.isEnabled()


def test_an_error_in_a_narrow_cell_is_not_written_as_a_percentage(open_window):
    user, tab = open_tab(open_window, "sine")
    user.type(tab.settings.vigilances, "0.5 0.9")
    tab.table.setColumnWidth(2, 32)
    assert [text for text in user.texts_on(tab.table.viewport()) if "%" in text] == []


def test_percentages_that_flip_the_same_pixels_say_so(open_window):
    _, tab = open_tab(open_window, Experiment.of(Dataset.of([[1, 0, 1, 1, 0, 0], [0, 1, 0, 0, 1, 1]])))
    titles = [column.title for column in tab.table.rows.columns[2:]]
    assert titles == ["5%: 1 pixel", "10%: 1 pixel", "20%: 1 pixel", "25%: 2 pixels"]

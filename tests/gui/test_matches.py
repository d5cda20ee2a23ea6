import csv

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from artsim.gui.painting.theme import LIGHT
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.navigation import frame_at
from artsim.sim.steps import Phase
from artsim.sim.training import compute
from tests.coursework import FAULTS, sensor_log
from tests.gui.exporting import export_picture
from tests.gui.test_export_pictures import words


def open_tab(open_window, what):
    user = open_window(what)
    user.push("Matches")
    return user, user.main_view.drawer.current


def test_a_drifting_log_gives_its_faults_as_a_list_of_alarms(open_window, tmp_path):
    user, tab = open_tab(open_window, Experiment.of(sensor_log(), rho=0.75))
    assert tab.sentence.accessibleDescription().startswith("3 of 1,000 rows")
    user.push("Export…", tab)
    user.name_file(tmp_path / "alarms.csv")
    alarms = list(csv.DictReader((tmp_path / "alarms.csv").read_text("utf-8-sig").splitlines()))
    assert [int(alarm["row"]) - 1 for alarm in alarms] == list(FAULTS)
    assert [alarm["name"] for alarm in alarms] == ["'11:10", "'16:55", "'20:30"]
    assert [alarm["what cost the match"].split()[0] for alarm in alarms] == [
        "temperature",
        "vibration",
        "pressure",
    ]
    user.push("Copy", tab)
    assert len(QApplication.clipboard().text().splitlines()) == 4


def test_a_click_on_match_lists_and_copies_the_worst_first(open_window):
    user, tab = open_tab(open_window, Experiment.of(sensor_log(), rho=0.75))
    header = tab.alarms.horizontalHeader()
    user.click(header.viewport(), QPointF(header.sectionPosition(2) + 20, 6))
    assert [tab.alarms.rows.row(k).cells[0].text for k in range(3)] == ["871", "656", "311"]
    user.push("Copy", tab)
    first = QApplication.clipboard().text().splitlines()[1].split("\t")
    assert (first[0], first[-1].split()[0]) == ("871", "pressure")


def test_each_dip_is_drawn_and_leads_to_its_reset(open_window):
    user, tab = open_tab(open_window, Experiment.of(sensor_log(), rho=0.75))
    chart = tab.chart.chart
    match = float(tab.alarms.rows.row(1).cells[2].text)
    dip = QPointF(*chart.at(655, match))
    assert user.colour_at(tab.chart, dip) == LIGHT.reset
    user.click(tab.chart, dip + QPointF(3, -20))
    assert (user.frame.index, user.frame.phase) == (655, Phase.RESET)
    assert user.frame.attempt.match == pytest.approx(match, abs=5e-4)
    assert user.main_view.circuit.isVisible()
    user.follow_link(tab.alarms, "See its search")
    assert user.frame.index == 310


def test_a_test_file_is_matched_against_the_trained_network(open_window, tmp_path):
    user, tab = open_tab(open_window, Experiment.of(Dataset.of([[0.1, 0.1], [0.2, 0.2]]), rho=0.8))
    (tmp_path / "new.csv").write_text("0.15,0.15\n0.9,0.2\n0.9,0.2\n")
    user.push("Test file…")
    user.name_file(tmp_path / "new.csv")
    assert tab.sentence.accessibleDescription().startswith("2 of 3 test rows")
    assert user.session.marks.rows.tolist() == [1, 2]
    user.follow_link(tab.alarms, "See its search")
    assert user.frame.probed
    assert user.frame.presentation.search.M[0] == pytest.approx(0.55)
    user.push("Run", tab)
    assert tab.sentence.accessibleDescription().startswith("None of 2 rows")
    assert user.session.marks is None


def test_the_list_follows_the_vigilance(open_window):
    user, tab = open_tab(open_window, Experiment.of(sensor_log(), rho=0.75))
    user.session.edit("Change Vigilance", lambda old: old.with_vigilance(0))
    user.settle()
    assert (tab.alarms.rows.count, tab.table_buttons.isEnabled()) == (0, False)


@pytest.mark.parametrize("rows", [0, 1])
def test_too_few_rows_for_a_match(open_window, rows):
    user, tab = open_tab(open_window, Experiment.of(Dataset.of(np.full((rows, 2), 0.5))))
    user.click(tab.chart)
    assert tab.sentence.accessibleDescription().startswith(("There are no rows", "None of 1 row")[rows])


def test_the_figure_has_its_titles_and_no_buttons(tmp_path):
    run = compute(Experiment.of(Dataset.of(np.random.default_rng(0).random((2000, 2)))))
    export_picture(frame_at(run, len(run)), tmp_path / "a.svg", (800, 600), "matches")
    written = words(tmp_path / "a.svg")
    assert [word for word in ("best", "match", "vigilance", "2,000") if word not in written] == []
    assert "Copy" not in written

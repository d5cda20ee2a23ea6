"""The centre's switch, and the Categories panel."""

import csv

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from artsim.files.examples import example
from artsim.gui.painting.theme import DARK, LIGHT
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.analysis.test_categories import BIRDS
from tests.gui.user import count


def at_end(open_window, what, **options):
    user = open_window(what, **options)
    user.press("End")
    return user, user.main_view.shown_panel("categories")


def cells(table):
    rows = table.model()
    return [[rows.index(k, c).data() for c in range(rows.columnCount())] for k in range(rows.rowCount())]


def titles(table):
    rows = table.model()
    return [rows.headerData(c, Qt.Orientation.Horizontal) for c in range(rows.columnCount())]


def click_cell(user, table, row, column=0):
    middle = table.visualRect(table.model().index(row, column)).center()
    user.click(table.viewport(), QPointF(middle) / user.session.zoom)


def click_heading(user, table, column):
    x = table.columnViewportPosition(column) + 10
    user.click(table.horizontalHeader().viewport(), QPointF(x, 10))


def test_the_end_turns_to_the_categories_and_a_step_turns_back(open_window):
    user, panel = at_end(open_window, "letters")
    assert panel.isVisible()
    user.press("]")
    assert panel.isVisible()
    user.press("Left")
    assert user.main_view.circuit.isVisible()


def test_a_click_on_the_switch_holds_until_other_data_is_opened(open_window):
    user = open_window("letters")
    user.push("Categories")
    user.press("Shift+Right", times=2)
    panel = user.main_view.shown_panel("categories")
    assert {"2 categories", "2 patterns so far"} <= set(user.texts_on(panel.header))
    user.push("Neurons")
    user.press("End")
    assert user.session.view.centre == "neurons"
    user.main_view.sources.open_example("slides")
    user.press("End")
    assert user.session.view.centre == "categories"
    user.press("Left")
    assert user.session.view.centre == "neurons"


@pytest.mark.parametrize("model", ["fuzzy-art", "sfam", "artmap"])
def test_the_circuit_fits_above_a_tab(open_window, model):
    user = open_window(example("iris").with_model(MODELS[model]))
    user.push("Why?")
    assert user.main_view.circuit.isVisible()
    assert user.main_view.circuit.height() >= 244


def test_the_scroll_bar_covers_no_card(open_window):
    user, panel = at_end(open_window, "letters")
    user.see(panel.cards)
    rightmost = max(hit_area.rect.right() for hit_area in panel.cards.hit_areas)
    assert rightmost * user.session.zoom < panel.cards.bar.x()


def test_cards_show_each_template_beside_its_members(open_window):
    user, panel = at_end(open_window, "letters")
    user.session.change_view(dark=True)
    assert {"13 on", "E", "13/18", "F", "13/14"} <= set(user.texts_on(panel.cards))
    assert count(user.see(panel.cards), DARK.category(1)) > 2000
    panel.cards.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Down")
    assert user.session.view.pinned == 1
    assert panel.cards.accessibleDescription() == "Category 2: 3 members, F 13/14, P 13/15, E 13/18"


def test_a_crowded_card_shows_three_members_and_opens_on_all(open_window):
    rows = np.tri(25, dtype=int)[4:][np.arange(300) % 21]
    user, panel = at_end(open_window, Experiment.of(Dataset.of(rows, grid=(5, 5)), rho=0.1))
    user.session.change_view(dark=True)
    assert {"5/5", "5/15", "5/25", "+297"} <= set(user.texts_on(panel.cards))
    user.follow_link(panel.cards, "The card shows")
    assert "300 members, the best match first" in user.texts_on(panel.members)
    assert panel.members.bar.maximum() > 0
    user.press("Esc")
    assert panel.cards.isVisible()


def test_the_table_is_read_sorted_and_shares_its_selection(open_window):
    user, panel = at_end(open_window, Experiment.of(BIRDS, rho=0.7))
    table = panel.table_view.table
    assert titles(table) == ["rows", "bill length (mm)", "body mass (g)", "class"]
    assert cells(table)[0] == ["category 1: 3", "33.1–36.4", "2850–3100", "67% Adelie"]
    assert count(user.see(table), LIGHT.category(1)) > 200
    click_heading(user, table, 2)
    click_heading(user, table, 2)
    assert cells(table)[0][2] == "5900–6300"
    click_cell(user, table, 1)
    assert user.session.view.pinned == 0
    table.setFocus()
    user.press("Up")
    assert user.session.view.pinned == 1
    assert panel.words.sentence.accessibleDescription().startswith("bill length 55.2–59.6")


def test_a_rule_is_copied_and_its_rows_are_exported(open_window, tmp_path):
    user, panel = at_end(open_window, Experiment.of(BIRDS, rho=0.7))
    click_cell(user, panel.table_view.table, 1)
    user.push("Copy rule")
    assert QApplication.clipboard().text() == (
        "Category 2: bill length 55.2–59.6 mm, body mass 5900–6300 g: 2 rows, 100% <Gentoo>."
    )
    QApplication.clipboard().clear()
    user.push("Export rows…")
    user.name_file(path := tmp_path / "rows.csv")
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert [row["bill_length_mm"] for row in rows] == ["59.6", "55.2"]


def test_cones_are_headed_as_ranges_and_have_no_rule_to_copy(open_window):
    _, panel = at_end(open_window, "cones")
    assert panel.table_view.caption.text().startswith("members' range")
    assert not panel.words.copy.isVisible()


def test_the_features_that_separate_come_first_and_the_rest_scroll_in(open_window):
    rows = np.random.default_rng(0).random((60, 64)).round(2) / 100
    rows[::2, [40, 50]] += 0.9
    user, panel = at_end(open_window, Experiment.of(Dataset.of(rows), rho=0.98))
    table = panel.table_view.table
    first = titles(table)
    assert set(first[1:3]) == {"feature 41", "feature 51"}
    table.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Right", times=len(first))
    assert titles(table)[1] == first[2]
    panel.table_view.sideways.setValue(1000)
    assert "–64 of 64" in panel.table_view.caption.text()


def test_go_to_number_opens_the_fold(open_window):
    points = np.append(np.linspace(0, 1, 300), [1, 1, 0])[:, None]
    user, panel = at_end(open_window, Experiment.of(Dataset.of(points), rho=0.999), size=(1400, 720))
    table = panel.table_view.table
    firsts = [row[0] for row in cells(table)]
    assert firsts == ["category 300: 3", "category 1: 2", "298 categories of one row or none: Show them"]
    user.type(panel.header.finder, "200")
    assert user.session.view.pinned == 199
    assert table.viewport().rect().intersects(table.visualRect(table.model().index(200, 0)))


@pytest.mark.parametrize("model", MODELS)
def test_every_model_shows_its_categories_for_patterns_and_for_points(open_window, model):
    kind = MODELS[model]
    letters = example("letters").data
    named = Dataset.of(letters.values, grid=letters.grid, class_names=["a", "b"], classes=np.arange(12) % 2)
    for data in [named] if kind.needs_bits else [named, BIRDS]:
        user, panel = at_end(open_window, Experiment.of(data, kind))
        colour = LIGHT.category(user.frame.colour_index(0))
        assert count(user.see(panel), colour) > 150


def test_a_large_run_is_summed_up_off_the_window_and_the_newest_wins(open_window):
    rows = np.random.default_rng(0).random((30_000, 2))
    user, panel = at_end(open_window, Experiment.of(Dataset.of(rows), rho=0.3).edited(epochs=1))
    user.push("Categories")
    for index in (100, 20_000, 9_999):
        user.main_view.player.go_to(index)
    user.settle()
    assert panel.header.accessibleDescription().endswith("10,000 rows so far")


def test_why_opens_on_the_nearest_rival_and_names_the_feature(open_window):
    rows = np.column_stack([np.append(np.linspace(0, 100, 21), 52), np.zeros(22)])
    user = open_window(Experiment.of(Dataset.of(rows, feature_names=["depth_m", "tilt"]), rho=0.995))
    user.main_view.player.show_search(21)
    user.settle()
    why = user.main_view.drawer.current
    assert [(row[0], row[4]) for row in cells(why.table)[:2]] == [("11", "depth"), ("12", "depth")]
    sentence = why.sentence.accessibleDescription()
    assert sentence.startswith("The nearest rival, category 11, was reset")
    assert sentence.endswith("What costs most: depth 52 m (expected 50).")
    click_cell(user, why.table, 4)
    assert len(cells(why.table)) == 23


@pytest.mark.parametrize("rho", [None, 0.6])
def test_a_column_is_left_out_from_the_table(open_window, tmp_path, rho):
    lines = (f"{(1, 9)[k % 2] + k / 400},{2007 + k % 3},{(20, 80)[k % 2] + k / 50}" for k in range(60))
    (path := tmp_path / "fish.csv").write_text("\n".join(["length,year,mass", *lines]))
    user = open_window("blobs")
    user.main_view.sources.open_path(path)
    user.settle()
    user.answer("Open")
    if rho:
        user.session.edit("Change Vigilance", lambda old: old.with_vigilance(rho, 0))
    user.press("End")
    user.push("Leave out a column…")
    menu = user.main_view.drawer.centre.current.table_view.columns_menu
    assert [each.text() for each in menu.actions()[:3]] == ["length", "year", "mass"]
    menu.actions()[1].trigger()
    menu.close()
    user.settle()
    assert user.data.feature_names == ("length", "mass")
    assert user.frame.labels.tolist() == [0, 1] * 30
    assert user.session.view.centre == "categories"
    assert rho in (None, user.session.rho)

"""File → Export and Edit → Copy Table, and the ending that is typed in a save dialog."""

import csv

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from artsim.files.reading import AUTOMATIC
from artsim.files.sources import open_source
from tests.gui.exporting import export

FISH = "id,length,mass,lake\n007,1,10,a\n008,,15,a\n009,9,90,b\n010,8.5,88,b\n"


@pytest.fixture
def user(open_window, tmp_path):
    (tmp_path / "fish.csv").write_text(FISH)
    user = open_window("slides")
    user.main_view.sources.start(open_source(tmp_path / "fish.csv", AUTOMATIC))
    user.settle()
    user.press("End")
    yield user
    QApplication.clipboard().clear()


def copied():
    return [line.split("\t") for line in QApplication.clipboard().text().splitlines()]


def test_the_rows_are_written_with_their_categories(user, tmp_path):
    user.menu("File", "Export", "Table", "Rows with")
    user.name_file(tmp_path / "out")
    assert "Wrote out.csv." in user.narration
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [(row["id"], row["category"]) for row in rows] == [
        ("007", "1"),
        ("008", ""),
        ("009", "2"),
        ("010", "2"),
    ]


def test_a_table_is_copied_for_a_spreadsheet(user):
    user.menu("Edit", "Copy Table", "Categories")
    assert "Copied the categories." in user.narration
    assert [line[:4] for line in copied()] == [
        ["category", "rows", "length low", "length high"],
        ["1", "1", "1.0", "1.0"],
        ["2", "2", "8.5", "9.0"],
    ]


def test_a_panel_copies_a_selection(user):
    user.main_view.workspace.context.tables.copy("rows", np.array([2]))
    user.settle()
    assert "Copied 1 row." in user.narration
    assert [line[0] for line in copied()] == ["id", "010"]


@pytest.mark.parametrize(
    ("menu", "ending"), [(("File", "Export", "Table", "Rows with"), ".csv"), (("File", "Save As"), ".artsim")]
)
def test_another_ending_is_never_kept_inside_the_name(menu, ending, user, tmp_path):
    user.menu(*menu)
    user.name_file(tmp_path / "e1.xlsx")
    assert f"must end in {ending}" in user.dialog.text()
    user.answer("OK")
    assert isinstance(user.dialog, QFileDialog)
    user.name_file(tmp_path / "rho 0.75")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["fish.csv", f"rho 0.75{ending}"]


def test_a_solution_that_is_named_pdf_is_one(open_window, tmp_path):
    user = open_window("slides")
    export(user, "Report")
    user.name_file(tmp_path / "e1.pdf")
    user.qtbot.waitUntil(lambda: "Wrote e1.pdf." in user.narration, timeout=60_000)
    assert [(path.name, path.read_bytes()[:4]) for path in tmp_path.iterdir()] == [("e1.pdf", b"%PDF")]

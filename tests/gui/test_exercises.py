"""Homework as courses set it, done in the window from its first screen. `pytest -s` counts the actions."""

from typing import NamedTuple

import numpy as np
import pytest

from artsim.sim.frame import weight_rows
from tests.gui.student import Student


class Sheet(NamedTuple):
    rows: list[str]
    rules: dict[str, str]
    model: str = ""
    top_down: tuple[str, ...] = ()  # typed row by row
    bottom_up: tuple[str, ...] = ()


FAUSETT = {"Book": "Fausett", "F2 nodes": "3", "Passes": "1"}
HAGAN = ["1010101110111110111010101", "0000000000000000111010101", "1010101110111110000000000"]
PLANT = """0101101011011111 1010111111101000 1011111011011011 1110101011110100 0011111101100001
1101001011011111 1010110111101110 1011111011011011 0110101011010101 0011111101100001"""
SHEETS = {
    1: Sheet(["1100", "0001", "1000", "0011"], FAUSETT),
    2: Sheet(["x1 = [ 1 0 0 0 1 0 0 0 1];", "x2 = [ 1 1 0 0 1 0 0 1 1];", "x3 = [ 1 0 1 0 1 0 1 0 1];"], {}),
    3: Sheet([*HAGAN, HAGAN[0], "1000101010000000000000000"], {"Book": "Hagan", "F2 nodes": "3"}),
    4: Sheet(PLANT.split(), {"Passes": "1", "Accept if": "match > ρ"}),
    5: Sheet(
        ["00101"],
        {"Book": "Fausett", "L": "3", "F2 nodes": "6"},
        top_down=("00010", "00001", "0.756"),
        bottom_up=("00010", "00001", "0.329"),
    ),
    6: Sheet(
        ["s 0 0 1 1"], FAUSETT, top_down=("1000", "0001", "1111"), bottom_up=("0.67 0 0 0", "0 0 0 0.67")
    ),
    8: Sheet(["(0.2, 0.7, 0.1, 0.5, 0.4)"], {"Book": "Freeman, Skapura", "θ": "0.2"}, "ART2"),
    9: Sheet(
        ["(0.8, 0.6)", "(0.6, 0.8)"], {"Book": "Fausett", "θ": "0.7", "b(0)": "7", "Passes": "1"}, "ART2"
    ),
    10: Sheet(
        [
            "(.8, .5) 2",
            "(.5, .2) 2",
            "(.8, .8) 1",
            "(.7, .1) 1",
            "(1, 1) 1",
            "(1, 1) 1",
            "(.6, .4) 2",
            "(.2, .3) 2",
        ],
        {},
        "Fuzzy ARTMAP",
    ),
}


@pytest.fixture
def set_up(qtbot, open_window, request):
    student = Student(qtbot, open_window().window)

    def set_up(number):
        sheet = SHEETS[number]
        student.new_problem(*sheet.rows)
        if sheet.model:
            student.pick(student.main_view.toolbar.model, sheet.model)
        student.set_rules(sheet.rules)
        panel = student.main_view.weights
        for view, rows in ((panel.top_down, sheet.top_down), (panel.bottom_up, sheet.bottom_up)):
            if rows:
                student.click_weight(view, 0, 0)
                student.enter(*rows)
        return student

    yield set_up
    print(f"\n{request.node.name}: {student.actions} actions")


def categories(student):
    """As the table's last column shows them."""
    return " ".join(row.split()[-1] for row in student.rows)


def column(table, title):
    model = table.model()
    k = [each.title for each in model.columns].index(title)
    return [model.index(line, k).data() for line in range(model.rowCount())]


def weights(student, j):
    rows = (weight_rows(student.frame.network, np.array([j]), bottom_up)[0] for bottom_up in (False, True))
    return [row.round(3).tolist() for row in rows]


@pytest.mark.parametrize(
    ("number", "answers"),
    [
        (1, {0.4: "1 2 1 2"}),
        (2, {0.6: "1 1 1", 0.61: "1 2 3"}),
        (3, {0.6: "3 1 3 3 2", 0.9: "– 1 3 – 2"}),
        (4, {0.4: "1 1 1 2 2 3 3 1 1 2", 0.7: "1 2 1 3 2 1 4 5 3 2"}),
    ],
)
def test_the_table_gives_each_rows_category(set_up, number, answers):
    student = set_up(number)
    student.hit("End")
    for rho, labels in answers.items():
        student.set_vigilance(rho)
        assert categories(student) == labels


def test_the_count_of_categories_at_seven_vigilances(set_up):
    student = set_up(4)
    student.tap("Test", within=student.main_view.drawer)
    tab = student.main_view.drawer.current
    student.fill(tab.settings.vigilances, "0.3 0.4 0.5 0.6 0.7 0.8 0.9")
    assert column(tab.table, "Categories") == list("2335557")


def test_fausetts_first_step(set_up):
    student = set_up(1)
    student.set_vigilance(0.4)
    student.hit("Right", "Right")
    assert student.frame.choices == pytest.approx([0.4])
    student.hit("Shift+Right")
    assert weights(student, 0) == [[1, 1, 0, 0], [0.667, 0.667, 0, 0]]


def test_freeman_and_skapuras_unused_nodes(set_up):
    student = set_up(5)
    student.set_vigilance(0.9)
    student.hit("Right", "Right")
    assert student.frame.choices == pytest.approx([0, 1, 0.658])
    student.hit("Right", "Right", "Right")
    assert (student.frame.active, student.frame.passed) == (1, False)
    assert "0.50" in student.narration


def test_the_exam_question_with_given_weights(set_up):
    student = set_up(6)
    student.set_vigilance(0.3)
    student.hit("Right", "Right")
    assert student.frame.choices == pytest.approx([0, 0.67, 0.4])
    student.hit("End")
    assert [weights(student, j)[1] for j in (0, 1)] == [[0.67, 0, 0, 0], [0, 0, 0, 1]]
    student.set_vigilance(0.7)
    assert weights(student, 2) == [[0, 0, 1, 1], [0, 0, 0.667, 0.667]]


def test_art2s_weights_after_freeman_and_skapura(set_up):
    student = set_up(8)
    student.hit("Shift+Right")
    student.tap("Show numbers")
    table = student.main_view.drawer.current.sweeps
    assert column(table, "layer")[:12] == list("wxvupq" * 2)
    assert column(table, "2")[:7] == ["0.700", "0.718", "0.718", "0.722", "0.722", "0.722", "7.920"]
    assert weights(student, 0)[0] == pytest.approx([2.06, 7.22, 0, 5.16, 4.13], abs=0.005)


def test_art2s_first_update_after_fausett(set_up):
    student = set_up(9)
    student.set_vigilance(0.9)
    student.hit("Shift+Right")
    assert weights(student, 0) == [[0.54, 0], [7.162, 6.622]]


def test_fuzzy_artmaps_predictions(set_up):
    student = set_up(10)
    student.tap("Test", within=student.page)
    student.enter("(.2, .9) 2", "(.9, .6) 2", "(.6, .6) 1", "(.9, .8) 2")
    student.enter("(.7, .5) 1", "(.2, .7) 2", "(.4, .9) 2", "(.9, .7) 2")
    student.hit("End")
    student.tap("Show results")
    tab = student.main_view.drawer.current
    assert student.frame.network.count == 3
    assert "25.0% right, 6 wrong" in tab.sentence.accessibleDescription()
    assert column(tab.answers, "Called") == list("21212211")

"""Which column is what, by default and by the user's choice."""

import pytest

from artsim.files.reading import Choices, Role, interpret, load

LETTERS = {Role.FEATURE: "F", Role.ONE_HOT: "H", Role.CLASS: "C", Role.NAME: "N", Role.IGNORED: "-"}
PETS = "name,kind,home,mass,age\nRex,dog,yard,30.5,2\nTom,cat,flat,4.5,9\nBo,dog,flat,8,4\nIt,cat,flat,3,7\n"


def roles(reading):
    return "".join(LETTERS[column.role] for column in reading.columns)


def table(header, *columns):
    """Twenty rows, each cell a function of the row's index."""
    return header + "\n" + "".join(",".join(str(cell(row)) for cell in columns) + "\n" for row in range(20))


def real(row):
    return row * 7 % 20 + 0.5


def code(row):
    return row % 3 + 1


def word(row):
    return "uvw"[row % 3]


def bit(row):
    return row // 2 % 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (table("", real, real, code), "FFC"),
        (table("", code, real, real), "CFF"),
        (table("", real, code, real), "FFF"),
        (table("", real, code), "FF"),
        (table("", code, code, code), "FFF"),
        (table("", bit, bit, bit, bit, bit), "FFFFF"),
        (table("", bit, bit, bit, bit, lambda row: row % 4), "FFFFC"),
        (table("a,b,year", real, real, lambda row: 2007 + row % 3), "FFF"),
        (table("a,label,b", code, code, code), "FCF"),
        (table("a,b,target", real, real, real), "FFF"),
        (table("", real, real, word, code), "FFCF"),
        (table("a,b,kind,seen", real, real, word, lambda _: "yes"), "FFC-"),
        (table("", lambda row: row + 1, real, real), "NFF"),
        (table("a,b,c", real, real, lambda row: row), "FFN"),
        (table("", lambda row: row + 501, real, real), "NFF"),
        (table("", lambda row: row, real), "FF"),
        (table("", lambda row: row, real, word), "FFC"),
        (table("x,y", lambda row: row, real), "FF"),
        (table("when,a,b", lambda row: 1990 + row, real, real), "FFF"),
        (table("PatientID,a,b", lambda row: row * 37 % 11, real, real), "NFF"),
        (table(",a,b", lambda row: row * 37 % 23, real, real), "NFF"),
        (table("index,acid", real, lambda row: row * 37 % 23), "FF"),
        (table("", lambda row: 842302 + row * 977, real, real, real), "NFFF"),
        (table("", lambda row: 221900 + row * 1700, real, real, real), "FFFF"),
        (table("id,name,a", lambda row: row, lambda row: f"n{row}", real), "-NF"),
        (table("", word, word, word), "HHC"),
        (table("class,doors,size", word, lambda row: ("2", "3", "4", "5more")[row % 4], word), "CHH"),
        ("a b\n1 0.5 2\n2 0.25 3\n", "NFF"),
        ("1,1,a\n2,1,a\n3,5,b\n4,6,b\n", "FFC"),
    ],
)
def test_roles_by_default(reading_of, text, expected):
    reading = reading_of(text)
    assert roles(reading) == expected
    assert len(reading.dataset.left_out) == 0


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"label": "Kind"}, "NC-FF"),
        ({"label": "5"}, "N--FC"),
        ({"label": "none"}, "N--FF"),
        ({"label": "kind", "columns": "home, 4"}, "NCHF-"),
        ({"label": "none", "columns": "3-5"}, "N-HFF"),
        ({"label": "kind", "roles": {2: Role.CLASS, 4: Role.IGNORED}}, "N-CF-"),
    ],
)
def test_roles_by_choice(reading_of, choices, expected):
    assert roles(reading_of(PETS, **choices)) == expected


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"label": "colour"}, 'no column "colour". It has 5 columns: "name", "kind", "home", "mass", "age".'),
        ({"columns": "4-9"}, 'no column "9"'),
        ({"label": "age", "columns": "4-5"}, "cannot be both"),
        ({"roles": {1: Role.FEATURE}}, 'line 2: in "kind", "dog" is not a number'),
        ({"roles": {3: Role.IGNORED, 4: Role.IGNORED}}, "No column is a feature"),
        ({"grid": (2, 2)}, "A 2x2 grid has 4 cells, but each row has 2 features."),
        ({"scaling": "none"}, "these run from 2 to 30.5"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(refusal_of, choices, message):
    assert message in refusal_of(PETS, **choices)


def test_choices_change_without_the_file(saved):
    path = saved(PETS, "pets.csv")
    source = load(path)
    path.unlink()
    reading = interpret(source, Choices(label="age", roles={2: Role.ONE_HOT}))
    data = reading.dataset
    assert data.values.tolist() == [[0, 1, 30.5], [1, 0, 4.5], [1, 0, 8], [1, 0, 3]]
    assert data.feature_names == ("home=flat", "home=yard", "mass")
    assert (data.title, data.row_names) == ("pets.csv", ("Rex", "Tom", "Bo", "It"))
    assert (data.class_names, data.classes.tolist()) == (("2", "4", "7", "9"), [0, 3, 1, 2])
    assert reading.columns[3].cells == ("30.5", "4.5", "8", "3")
    assert Role.FEATURE not in reading.columns[1].possible_roles
    assert reading.summary == (
        '4 rows, 3 features; 4 classes from "age"; names from "name"; one-hot coded "home"; '
        'ignored "kind"; header on line 1; scaled per column.'
    )


def test_in_a_table_of_text_a_question_mark_is_a_value(reading_of):
    data = reading_of("p,x,?\ne,x,s\ne,b,s\np,b,?\n", label="1").dataset
    assert data.values.tolist() == [[0, 1, 1, 0], [0, 1, 0, 1], [1, 0, 0, 1], [1, 0, 1, 0]]
    assert data.is_binary


@pytest.mark.parametrize(
    "names", [("NA", "EU"), ("007", "070"), ("None", "TRUE"), ("1.1", "1.10"), ("+", "-")]
)
def test_classes_stay_as_they_are_written(reading_of, names):
    text = table("a,b,c", real, real, lambda row: names[row % 2])
    assert reading_of(text, label="c").dataset.class_names == names


def test_a_row_without_a_class_is_kept(reading_of):
    data = reading_of("x,class\n1.5,a\n2.5,\n3.5,?\n4.5,a\n").dataset
    assert data.classes.tolist() == [0, -1, -1, 0]


def test_minus_one_is_paper(reading_of):
    data = reading_of("-1,1,1,-1\n1,1,-1,-1\n", grid=(2, 2)).dataset
    assert (data.values.tolist(), data.grid) == ([[0, 1, 1, 0], [1, 1, 0, 0]], (2, 2))


@pytest.mark.parametrize(
    ("scaling", "low", "high"),
    [
        ("auto", [0, 0], [1, 1]),
        ("none", [0, 0], [1, 1]),
        ("column", [0.2, 0.5], [0.4, 0.9]),
        ("shared", [0.2, 0.2], [0.9, 0.9]),
    ],
)
def test_scaling(reading_of, scaling, low, high):
    scale = reading_of("0.2,0.5\n0.4,0.9\n", scaling=scaling).dataset.scale
    assert (scale.low.tolist(), scale.high.tolist()) == (low, high)


@pytest.mark.parametrize(
    "cells",
    [
        ["980.5", "1,250", "12,000.25", "-3,000"],
        ["980,5", "1.250", "12.000,25", "-3.000"],
        ["980,5", "1 250", "12 000,25", "-3 000"],
        ["980.5", "1'250", "12'000.25", "(3'000)"],
    ],
)
def test_a_target_with_grouped_thousands_keeps_its_value(reading_of, cells):
    data = reading_of("x;price\n" + "".join(f"0.5;{cell}\n" for cell in cells), label="price").dataset
    assert data.class_values[data.classes].tolist() == [980.5, 1250, 12000.25, -3000]

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.core.errors import InputError
from artsim.files.typed.rows import RowForm, dataset_of, split_rows, typed_cells, typed_row

OPEN, BITS, POINTS, CLASSES = RowForm(), RowForm(4), RowForm(2, False), RowForm(2, False, True)


@pytest.mark.parametrize(
    ("line", "form", "name", "values", "class_name"),
    [
        ("1100", OPEN, "", [1, 1, 0, 0], ""),
        ("1,1, 0 0", BITS, "", [1, 1, 0, 0], ""),
        ("0011.", BITS, "", [0, 0, 1, 1], ""),
        ("s 0 0 1 1", OPEN, "s", [0, 0, 1, 1], ""),
        ("s(2) = (0, 0, 1, 1)", BITS, "s(2)", [0, 0, 1, 1], ""),
        ("Pattern 3: 0011 -> 1", BITS, "Pattern 3", [0, 0, 1, 1], "1"),
        ('"big A" 0011 vowel', BITS, "big A", [0, 0, 1, 1], "vowel"),
        ("x1 = [ 1 0 0 0 1 0 0 0 1];", OPEN, "x1", [1, 0, 0, 0, 1, 0, 0, 0, 1], ""),
        ("p = [1; 0; 1]'", OPEN, "p", [1, 0, 1], ""),
        ("0.8 0.6", OPEN, "", [0.8, 0.6], ""),
        ("0.8,0.6", POINTS, "", [0.8, 0.6], ""),
        ("0,8 0,6", OPEN, "", [0.8, 0.6], ""),
        ("(0,1; 0,1)", POINTS, "", [0.1, 0.1], ""),
        ("10 11", POINTS, "", [10, 11], ""),
        ("1 / 4 -2e-1", POINTS, "", [0.25, -0.2], ""),
        ("(.8, .5) 2", OPEN, "", [0.8, 0.5], "2"),
        ("(.8, .5) -1", POINTS, "", [0.8, 0.5], "-1"),
        ("(1, 1) 1.", CLASSES, "", [1, 1], "1"),
        (".8 .5 2", CLASSES, "", [0.8, 0.5], "2"),
    ],
)
def test_a_row_is_read_as_it_is_written(line, form, name, values, class_name):
    data = dataset_of([typed_row(line, form)], form.width)
    assert (data.row_name(0), data.values.tolist(), data.class_name(0)) == (name, [values], class_name)


@pytest.mark.parametrize(
    ("line", "form", "cause"),
    [
        ("110", BITS, "3 of 4 bits"),
        ("1 1 0 0 1", BITS, "5 bits and the others have only 4"),
        (".8 .5 2", POINTS, "3 numbers and the others have only 2"),
        ("s1100", BITS, "after its name"),
        ("0.8 0..6", POINTS, '"0..6" is not a number'),
    ],
)
def test_a_faulty_row_is_refused_with_its_cause(line, form, cause):
    with pytest.raises(InputError, match=cause):
        typed_row(line, form).values(form.width)


@pytest.mark.parametrize(
    ("line", "form", "parts"),
    [
        ("1100, 00", OPEN, ("1100", "00")),
        ("(.8, .5) 2, (", OPEN, ("(.8, .5) 2", "(")),
        ("a = [1 0]; b = [", OPEN, ("a = [1 0]", "b = [")),
        ("10101, 01", RowForm(25), ("", "10101, 01")),
        ("100, 10", POINTS, ("", "100, 10")),
    ],
)
def test_a_line_of_several_rows_is_split_after_a_whole_one(line, form, parts):
    assert split_rows(line, form) == parts


@pytest.mark.parametrize(
    ("text", "values"),
    [("2/3", [2 / 3]), ("0,67", [0.67]), ("1000", [1, 0, 0, 0]), ("(0.5, 0, ½)", [0.5, 0, 0.5])],
)
def test_a_cell_takes_one_number_or_several(text, values):
    assert typed_cells(text, takes_bits=True) == values


@given(st.text('01.,;: ()[]=->/"sx\t\n√', max_size=16), st.sampled_from([OPEN, BITS, POINTS, CLASSES]))
def test_any_line_gives_a_row_of_the_right_width_or_a_message(line, form):
    split_rows(line, form)
    with suppress(InputError):
        assert form.width in (None, len(typed_row(line, form).values(form.width)))

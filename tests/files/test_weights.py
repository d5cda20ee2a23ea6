"""A matrix of weights, as people type, paste and save one."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from artsim.core.errors import InputError
from artsim.files.typed.matrices import read_weights

THIRDS = [[2 / 3, 0, 0], [0, 0.5, 1]]


@pytest.mark.parametrize(
    "text",
    [
        "2/3 0 0\n0 0.5 1",
        "⅔\t0\t0\r\n0\t0,5\t1\r\n\r\n",
        "2/3, 0, 0,\n0, .5, 1,",
        "2/3;0;0\n0;0,5;1",
        "# from the sheet\n  2/3   0    0\n  0     1/2  1",
        "(2/3, 0, 0), (0, 0.5, 1)",
        "b = [2/3 0 0; 0 0.5 1];",
        "b = [2/3 0 0\n     0 0.5 1]",
        "b1 = 2/3 0 0\nb2 = 0 0.5 1",
        "b1 2/3 0 0\nb2 0 0.5 1",
        "[array([0.66666667, 0.  ,\n       0.  ]), array([0. , 0.5, 1. ])]",
        "[[0.66666667 0. 0.]\n [0. 0.5 1.]]",
        "category,length (0 to 1),b,c\n1,0.66666667,0,0\n2,0,0.5,1",
        ",0,1,2\n0,0.66666667,0,0\n1,0,0.5,1",
        "x1,x2,x3\n2/3,0,0\n0,0.5,1",
    ],
)
def test_ways_of_writing_one_matrix(text):
    assert_allclose(read_weights(text).values, THIRDS)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1000, 0001, 1111", [[1, 0, 0, 0], [0, 0, 0, 1], [1, 1, 1, 1]]),
        ("1000\n0001", [[1, 0, 0, 0], [0, 0, 0, 1]]),
        ("t1 = 10\nt2 = 01", [[1, 0], [0, 1]]),
        ("1 0 0 0", [[1, 0, 0, 0]]),
        ("10 10", [[10, 10]]),
        ("7 7", [[7, 7]]),
        ("2 2\n1 0\n0 1", [[2, 2], [1, 0], [0, 1]]),
        ("1/√4 1/sqrt(4)", [[0.5, 0.5]]),
        ("0.5", [[0.5]]),
    ],
)
def test_bits_and_short_rows(text, rows):
    assert_array_equal(read_weights(text).values, rows)


def test_a_column_names_each_rows_class():
    rows = read_weights("category,x,not x,class\n1,0.2,0.7,setosa\n2,0.5,0.5,'-1a")
    assert_array_equal(rows.values, [[0.2, 0.7], [0.5, 0.5]])
    assert rows.groups == ("setosa", "-1a")


def test_files(tmp_path):
    np.save(tmp_path / "w.npy", THIRDS)
    np.savetxt(tmp_path / "w.txt", THIRDS, header="weights")
    (tmp_path / "w.csv").write_text("2/3,0,0\n0,0.5,1", "utf-16")
    for file in tmp_path.iterdir():
        assert_array_equal(read_weights(file).values, THIRDS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no weights"),
        ("category,a,b", "no weights"),
        ("1 0 0\n1 0", "Row 2 has 2 numbers, and row 1 has 3"),
        ("1 0\n1 o", 'In row 2, "o" is not a number'),
        ("1,0\n1,", "In row 2"),
        ("1 1/0", '"1/0" is not a number'),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_weights(text)


def test_a_fault_in_a_file_names_the_file(tmp_path):
    with pytest.raises(InputError, match=r"missing\.csv"):
        read_weights(tmp_path / "missing.csv")


def test_empty_rows_and_a_fence_are_passed_over_and_the_numbering_may_come_last():
    rows = read_weights("```\nx,y,category\n0.1,0.2,1\n,,\n0.3,0.4,2\n```")
    assert rows.values.tolist() == [[0.1, 0.2], [0.3, 0.4]]

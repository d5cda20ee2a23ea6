"""Workbooks, NumPy arrays and MATLAB files."""

import io
import struct
import zipfile
import zlib

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse

POINTS = [[0.1, 1.234], [2.5, -3], [1 / 3, 1e-9], [4, 5]]


def written(write, *arguments, **options):
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
    return written(book.save)


def test_a_workbook_with_a_cover_a_title_and_a_margin(reading_of):
    rows = [[None, *point, kind] for point, kind in zip(POINTS, ["007", 'a "b"'] * 2, strict=True)]
    cells = [["Survey"], [], [None, "x", "y\n(cm)", "kind"], *rows, [None, "#DIV/0!", 2, "007"]]
    reading = reading_of(workbook(Cover=[["Read me", 2020]], Data=cells), "book.xlsx", label="kind")
    data = reading.dataset
    assert (data.values.tolist(), len(reading.dataset.left_out)) == (POINTS, 1)
    assert (data.feature_names, data.class_names) == (("x", "y (cm)"), ("007", 'a "b"'))
    assert 'sheet "Data", one of 2' in reading.summary


def test_a_workbooks_numbers_are_not_regrouped_by_text_with_decimal_commas(reading_of):
    data = reading_of(workbook(Data=[["x", "y"], ["1,5", 1.234], ["2,5", 2.345]]), "book.xlsx").dataset
    assert data.values.tolist() == [[1.5, 1.234], [2.5, 2.345]]


def test_a_fault_in_a_workbook_names_the_sheets_own_row(refusal_of):
    cells = [[], ["x", "y"], [1.5, 2], [], [2.5, "low"], [3.5, 4]]
    assert refusal_of(workbook(Data=cells), "book.xlsx").startswith('book.xlsx, line 5: in "y", "low"')


def test_a_small_workbook_with_cells_far_apart_is_refused(refusal_of):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    assert "too large" in refusal_of(written(book.save), "far.xlsx")


@pytest.mark.parametrize("name", ["big.xlsx", "big.npz"])
def test_an_archive_that_would_unpack_past_the_limit_is_refused(refusal_of, name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("sheet", "1")
        archive.filelist[0].file_size = 3_000_000_000
    assert "unpacks to more than" in refusal_of(file.getvalue(), name)


def test_text_under_the_name_of_a_binary_format_is_read_as_text(reading_of):
    assert reading_of("1.5\t2\n3\t4\n", "export.xls").dataset.values.tolist() == [[1.5, 2], [3, 4]]


@pytest.mark.parametrize(
    ("array", "values", "grid"),
    [
        (np.asfortranarray(POINTS), POINTS, None),
        (np.array([1.5, np.nan, 2.5], ">f4"), [[1.5], [2.5]], None),
        (np.array([[[True, False, False], [True, True, False]]]), [[1, 0, 0, 1, 1, 0]], (2, 3)),
        (np.array([(1.5, 2, "a"), (2.5, 7, "a")], "f8,i4,U1"), [[1.5, 2], [2.5, 7]], None),
    ],
)
def test_numpy_arrays(reading_of, array, values, grid):
    data = reading_of(written(np.save, array), "a.npy").dataset
    assert (data.values.tolist(), data.grid) == (values, grid)


def test_a_numpy_archive_with_classes(reading_of):
    data = reading_of(written(np.savez_compressed, X=POINTS, y=[5, 3, 5, 3]), "a.npz").dataset
    assert (data.values.tolist(), data.class_names, data.classes.tolist()) == (
        POINTS,
        ("3", "5"),
        [1, 0, 1, 0],
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (written(np.save, np.array([{}, []], object)), "pickled Python objects, which are never opened"),
        (written(np.save, np.ones((2, 2), complex)), "complex128"),
        (written(np.save, np.ones((0, 2))), "no rows"),
        (written(np.save, np.ones((2, 2, 2, 2))), "The array is 2x2x2x2"),
        (written(np.save, np.array([[1, 2], [np.inf, 3]])), "In row 2, "),
        (written(np.save, np.ones((9, 2)))[:-8], "damaged"),
        (written(np.save, np.ones((1, 1))).replace(b"(1, 1), }      ", b"(900000000, 1)}"), "the limit is"),
    ],
    ids=range(7),
)
def test_an_array_that_is_no_table_is_refused(refusal_of, content, message):
    assert message in refusal_of(content, "a.npy")


@pytest.mark.parametrize(
    ("variables", "classes"),
    [
        ({"X": POINTS, "steps": 3}, None),
        ({"X": scipy.sparse.csc_array(POINTS), "y": [[1], [2], [1], [2]]}, ("1", "2")),
        ({"X": np.transpose(POINTS), "labels": [1, 2, 1, 2]}, ("1", "2")),
        ({"trial": {"meas": POINTS, "species": np.array(["a", "bb", "a", "bb"], object)}}, ("a", "bb")),
        ({"x": np.array(POINTS)[:, 0], "y": np.array(POINTS)[:, 1]}, None),
    ],
)
def test_matlab_files(reading_of, variables, classes):
    data = reading_of(written(scipy.io.savemat, variables, do_compression=True), "a.mat").dataset
    assert (data.values.tolist(), data.class_names) == (POINTS, classes)


def test_a_matlab_variable_that_would_unpack_past_the_limit_is_refused(refusal_of):
    plain = written(scipy.io.savemat, {"X": POINTS})
    packed = zlib.compress(struct.pack("=II", 14, 3_000_000_000) + plain[136:])
    content = plain[:128] + struct.pack("=II", 15, len(packed)) + packed
    assert "unpacks to more than" in refusal_of(content, "a.mat")


def test_a_matlab_file_in_hdf5_says_how_to_save_it(refusal_of):
    assert "'-v7'" in refusal_of(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", "a.mat")

"""ARFF and SNNS files, whose headers say what their columns are."""

import pytest

ARFF = """% a comment
@RELATION 'two words'
@ATTRIBUTE name string
@attribute 'petal width'\tREAL
@attribute legs integer
@attribute class {1, 2, 'très grand'}
@data
'Smith, J', 1.5, 2, 1
'O\\'Hara',?,4,2
Lee,2.5,4,'très grand'
"""
SNNS = """SNNS pattern definition file V3.2
generated at Mon Apr 25 17:54:03 1994

No. of patterns : 2
No. of input units : 3
"""


def test_arff_with_strings_quotes_and_missing_values(reading_of):
    reading = reading_of(ARFF, "a.arff")
    data = reading.dataset
    assert (data.values.tolist(), len(reading.dataset.left_out)) == ([[1.5, 2], [2.5, 4]], 1)
    assert (data.feature_names, data.row_names) == (("petal width", "legs"), ("Smith, J", "Lee"))
    assert data.class_names == ("1", "très grand")
    assert reading.columns[0].cells[1] == "O'Hara"


def test_sparse_arff_rows_fill_with_zero_and_the_first_nominal_value(reading_of):
    text = "@relation r\n@attribute a real\n@attribute b {0,1}\n@attribute c {no,yes}\n@data\n"
    data = reading_of(text + "{0 2.5}\n{1 1, 2 yes}\n").dataset
    assert (data.values.tolist(), data.class_names) == ([[2.5, 0], [0, 1]], ("no", "yes"))


def test_nominal_arff_attributes_are_text_even_when_written_as_numbers(reading_of):
    text = "@relation r\n@attribute a {1,2,3}\n@attribute c {p,q}\n@data\n1,p\n3,q\n3,p\n"
    assert reading_of(text).dataset.values.tolist() == [[1, 0], [0, 1], [0, 1]]


def test_snns_values_wrap_over_lines_and_comments(reading_of):
    data = reading_of(SNNS + "# Input pattern 1:\n0 1\n1\n# Input pattern 2:\n1 0\n0\n").dataset
    assert (data.values.tolist(), data.class_names) == ([[0, 1, 1], [1, 0, 0]], None)


@pytest.mark.parametrize(
    ("header", "first", "second", "classes"),
    [
        ("output units : 2", "0.0 1.0", "1.0 0.0", ["2", "1"]),
        ("output units : 1", "1", "0", ["1", "0"]),
        ("output units : 2", "1 1", "0 1", ["11", "01"]),
        ("output units : 2", "0.3 0.7", "0.5 0.1", ["", ""]),
        ("classes : 2", "up", "down", ["up", "down"]),
    ],
)
def test_snns_outputs_are_classes_and_never_features(reading_of, header, first, second, classes):
    data = reading_of(f"{SNNS}No. of {header}\n\n0.5 -2 3\n{first}\n1.5 2 4\n{second}\n").dataset
    assert data.values.tolist() == [[0.5, -2, 3], [1.5, 2, 4]]
    assert [data.class_name(row) for row in range(2)] == classes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARFF.replace("@data", ""), "then a @data line"),
        (ARFF.replace("integer", "relational"), "line 5: "),
        (ARFF.replace("2.5,4", "2.5"), "line 10: it has 3 cells, but the table has 4 columns."),
        (ARFF.replace("2.5", "wide"), 'line 10: in "petal width", "wide" is not a number.'),
        (ARFF + "{7 1}", 'line 11: "{7 1}" is not a sparse row of 4 attributes.'),
        (SNNS + "0 1 1 1 0", "promises 2 patterns of 3 numbers, but it holds 5 numbers"),
        (SNNS + "0 1 1\n1 o 0", 'line 7: "o" is not a number.'),
        (SNNS.replace(": 2", ": 9000000"), "9,000,000 rows; the limit is 2,000,000"),
    ],
)
def test_a_file_that_breaks_its_own_header_is_refused(refusal_of, text, message):
    assert message in refusal_of(text)

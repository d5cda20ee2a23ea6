import pytest

from artsim.core.errors import InputError
from artsim.files.typed.numbers import typed_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.67", 0.67),
        (" 0,67 ", 0.67),
        ("1,125", 1.125),
        (".8", 0.8),
        ("−2", -2),
        ("1e-3", 0.001),
        ("2/3", 2 / 3),
        ("⅔", 2 / 3),
        ("1 / 4.5", 1 / 4.5),
        ("1/√4", 0.5),
        ("1/sqrt(16)", 0.25),
    ],
)
def test_a_number_is_read_as_it_is_typed(text, value):
    assert typed_number(text) == value


@pytest.mark.parametrize("text", ["", "two", "1/0", "1/", "1/2/3", "inf", "nan", "√-1", "1e999"])
def test_what_is_no_finite_number_is_refused(text):
    with pytest.raises(InputError, match="is not a number"):
        typed_number(text)

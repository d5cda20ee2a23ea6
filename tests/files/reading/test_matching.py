"""A test file, read with the training file's roles, coding and scale."""

import pytest
from pydantic import TypeAdapter

from artsim.core.errors import InputError
from artsim.files.reading import Layout, layout_of, read_like
from artsim.sim.dataset import Dataset

TRAINING = "id,mass,home,kind\n1,10.5,yard,dog\n2,2.5,flat,cat\n3,8,flat,dog\n4,3,yard,cat\n"


@pytest.fixture
def like(reading_of, saved):
    def read(training_text, test_text, **choices):
        training = reading_of(training_text, **choices)
        as_json = TypeAdapter(Layout)
        layout = as_json.validate_json(as_json.dump_json(training.layout))
        assert layout == training.layout
        return read_like(saved(test_text, "test.csv"), layout, training.dataset.scale).dataset

    return read


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("id,mass,home,kind\n8,18.5,flat,cat\n9,4.5,barn,cow\n", [1, 2]),
        ("Kind;Home;notes;Mass\ncat;flat;x;18,5\ncow;barn;y;4,5\n", [1, 2]),
        ("mass,home\n18.5,flat\n4.5,barn\n", None),
        ("8,18.5,flat,cat\n9,4.5,barn,cow\n", [1, 2]),
        ("8,18.5,flat\n9,4.5,barn\n", None),
        ("18.5,flat\n4.5,barn\n", None),
    ],
)
def test_roles_coding_and_scale_are_the_training_files(like, text, classes):
    data = like(TRAINING, text, columns="mass,home")
    assert data.scale.apply(data.values).tolist() == [[2, 1, 0], [0.25, 0, 0]]
    assert (None if data.classes is None else data.classes.tolist()) == classes
    assert data.class_names == (classes and ("dog", "cat", "cow"))


def test_a_short_file_of_text_keeps_its_first_row(like):
    data = like("a,u,p\na,v,q\nb,u,p\nb,v,q\n", "b,u,q\na,v,p\n")
    assert data.values.tolist() == [[0, 1, 1, 0], [1, 0, 0, 1]]


def test_minus_one_means_zero_only_if_the_training_data_is_binary(like):
    assert like("-1,1\n1,1\n", "1,-1\n").values.tolist() == [[1, 0]]
    assert like("-1.5,1\n1,2\n", "1,-1\n").values.tolist() == [[1, -1]]


def test_a_class_is_the_same_with_or_without_a_point(like):
    data = like("x,class\n0.5,1.0\n0.7,2.0\n", "x,class\n0.6,2\n")
    assert (data.class_names, data.classes.tolist()) == (("1.0", "2.0"), [1])


def test_drawn_patterns_can_be_tested_on_a_table(saved):
    drawn = Dataset.of([[1, 0, 0, 1]], grid=(2, 2))
    data = read_like(saved("1,1,-1,-1\n"), layout_of(drawn), drawn.scale).dataset
    assert (data.values.tolist(), data.grid) == ([[1, 1, 0, 0]], (2, 2))


@pytest.mark.parametrize(
    ("training", "text", "message"),
    [
        (TRAINING, "weight,kind\n4.5,cat\n", 'test.csv: It has no column "mass"'),
        (TRAINING, "1,2,3,4,5\n", "It has 5 columns, but the training file has 4."),
        (TRAINING, "mass\n1.5\nheavy\n2.5\n", 'line 3: in "mass", "heavy" is not a number'),
        ("-1,1\n1,1\n", "0.5,1\n", "holds only -1 and"),
        ("##.\n..#\n", "##\n..\n#.\n", "Its grid is 3x2, but the training data's is 2x3."),
        ("0011\n", "00111\n", "It has 5 features, but the training data has 4."),
    ],
)
def test_a_file_that_does_not_match_is_refused(like, training, text, message):
    with pytest.raises(InputError, match=message):
        like(training, text)

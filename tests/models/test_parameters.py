"""Defaults, presets, typed values, and the messages for bad ones."""

import pytest

from artsim.core.errors import InputError
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.sim.support import set_up


def parameters(model, **given):
    return find_model(model).parameter_type.of(given)


def test_defaults():
    common = {"max_categories": None, "strict": False}
    assert parameters("art1").in_use() == common | {
        "rho": 0.7,
        "uncommitted": "last",
        "preset": "slides",
        "alpha": 0.5,
    }
    assert parameters("fuzzy-art").in_use() == common | {
        "rho": 0.75,
        "uncommitted": "compete",
        "alpha": 0.0001,
        "beta": 1,
        "fast_commit": False,
        "complement": True,
    }


@pytest.mark.parametrize(("rows", "model"), [([[0, 1]], "art1"), ([[0, 0.5]], "fuzzy-art")])
def test_the_default_model_suits_the_data(rows, model):
    assert Experiment.of(Dataset.of(rows)).model.name == model


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("rho", " 0,85 ", 0.85),
        ("alpha", "1e-3", 0.001),
        ("fast_commit", "True", True),
        ("uncommitted", "Last", "last"),
        ("max_categories", "12", 12),
        ("max_categories", "none", None),
    ],
)
def test_values_may_be_typed_as_text(name, text, value):
    assert getattr(parameters("fuzzy-art", **{name: text}), name) == value


@pytest.mark.parametrize(("text", "limit"), [("1,000", 1000), ("100,000", 100_000)])
def test_a_comma_in_a_whole_number_is_not_a_decimal_point(text, limit):
    assert parameters("art1", max_categories=text).max_categories == limit


@pytest.mark.parametrize(
    ("model", "given", "cause"),
    [
        ("art1", {"rho": 1.5}, "rho cannot be 1.5: .* less than or equal to 1"),
        ("art1", {"rho": "-0.1"}, "rho cannot be -0.1: .* greater than or equal to 0"),
        ("art1", {"rho": "high"}, "rho cannot be high: .* number"),
        ("art1", {"rho": "nan"}, "rho cannot be nan"),
        ("art1", {"L": 1}, "L cannot be 1: .* greater than 1"),
        ("art1", {"preset": "book"}, "preset cannot be book: .*slides.*fausett.*hagan"),
        ("art1", {"preset": "slides", "L": 2}, "L to the presets fausett and hagan"),
        ("art1", {"preset": "hagan", "alpha": 1}, "alpha belongs to the preset slides"),
        ("art1", {"beta": 0.5}, "no parameter “beta”. It has rho, "),
        ("fuzzy-art", {"alpha": 0}, "alpha cannot be 0: .* greater than 0"),
        ("fuzzy-art", {"beta": 0}, "beta cannot be 0"),
        ("fuzzy-art", {"complement": "maybe"}, "complement cannot be maybe"),
        ("fuzzy-art", {"uncommitted": "first"}, "uncommitted cannot be first: .*last.*compete"),
        ("fuzzy-art", {"max_categories": 0}, "max_categories cannot be 0"),
        ("fuzzy-art", {"max_categories": 2.5}, "max_categories cannot be 2.5"),
        ("fuzzy-art", {"max_categories": 100_001}, "max_categories cannot be 100001"),
        ("art9", {}, "no model “art9”.* art1, fuzzy-art"),
    ],
)
def test_a_bad_value_gets_one_line_that_names_the_cause(model, given, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        parameters(model, **given)
    assert "\n" not in str(refusal.value)
    assert "pydantic" not in str(refusal.value)


def test_art1_refuses_other_values_than_bits_and_names_a_model_that_takes_them():
    with pytest.raises(InputError, match=r"only 0 and 1.* 0\.25.*Fuzzy ART"):
        set_up("art1", [[1, 0.25]])


def test_giving_l_selects_fausetts_convention():
    for chosen in (parameters("art1", L=3), parameters("art1").changed({"L": 3})):
        assert (chosen.preset, chosen.L, chosen.uncommitted) == ("fausett", 3, "compete")


def test_a_change_of_preset_keeps_vigilance_and_limit_and_sets_the_rest():
    hagan = parameters("art1", rho=0.4, max_categories=3, alpha=2).changed({"preset": "hagan"})
    assert (hagan.rho, hagan.max_categories, hagan.uncommitted) == (0.4, 3, "compete")
    assert hagan.changed({"preset": "slides"}) == parameters("art1", rho=0.4, max_categories=3)


def test_a_change_of_vigilance_keeps_everything_else():
    given = {"preset": "hagan", "L": 3, "uncommitted": "last"}
    assert parameters("art1", **given).changed({"rho": 0.2}) == parameters("art1", rho=0.2, **given)

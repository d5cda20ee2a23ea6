import numpy as np
import pytest

from artsim.sim.dataset import Dataset
from artsim.sim.feature_names import are_worth_naming, feature_names


def named(*headers, values=0.5):
    return Dataset.of(np.full((1, len(headers)), values), feature_names=headers)


@pytest.mark.parametrize(
    ("header", "name", "unit"),
    [
        ("bill_length_mm", "bill length", "mm"),
        ("body_mass_g", "body mass", "g"),
        ("sepal length (cm)", "sepal length", "cm"),
        ("SepalLengthCm", "sepal length", "cm"),
        ("Sepal.Length", "sepal length", ""),
        ("Temperature [°C]", "Temperature", "°C"),
        ("vibration_mm_s", "vibration", "mm/s"),
        ("accel_m_s2", "accel", "m/s²"),
        ("density_kg_per_m3", "density", "kg/m³"),
        ("flow_l_min", "flow", "l/min"),
        ("area_km2", "area", "km²"),
        ("power_MW", "power", "MW"),
        ("torque_Nm", "torque", "Nm"),
        ("temp_C", "temp", "°C"),
        ("vitamin_C", "vitamin C", ""),
        ("pressure_bar", "pressure", "bar"),
        ("charge_kg_Hz", "charge kg hz", ""),
        ("events_per_s", "events per s", ""),
        ("pH", "pH", ""),
        ("PM2.5", "PM2.5", ""),
        ("temp_min", "temp min", ""),
        ("x[3]", "x[3]", ""),
        ("g", "g", ""),
        ("_", "_", ""),
        ("home_island=Dream", "home island = Dream", ""),
        ("two\nlines", "two lines", ""),
        ("", "feature 1", ""),
    ],
)
def test_a_header_is_read_as_a_name_and_a_unit(header, name, unit):
    assert feature_names(named(header)) == ((name, unit),)


def test_one_letter_among_siblings_is_no_unit():
    assert [each.title for each in feature_names(named("light_r", "light_g"))] == ["light r", "light g"]


def test_headers_that_differ_keep_names_that_differ():
    assert [each.title for each in feature_names(named("top_speed", "top speed"))] == [
        "top_speed",
        "top speed",
    ]


def test_bits_are_named_only_if_their_names_say_something():
    assert are_worth_naming(named("hair", "eggs", values=1))
    assert not are_worth_naming(named("column 1", "column 2", values=1))
    assert not are_worth_naming(Dataset.of([[0, 1]]))

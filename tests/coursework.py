"""Data to test on: two exercises, and a sensor log with planted faults."""

import numpy as np

from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import with_test

_ART = """
...##... ######.. ..#####. ######## ##....## ########
..####.. ##...##. .##...## ##...... ##....## ...##...
.##..##. ##...##. ##...... ##...... ##....## ...##...
##....## ######.. ##...... ######.. ######## ...##...
######## ##...##. ##...... ##...... ######## ...##...
##....## ##....## ##...... ##...... ##....## ...##...
##....## ##...### .##...## ##...... ##....## ...##...
##....## ######.. ..#####. ######## ##....## ...##...
"""
_PIXELS = np.array([[list(part) for part in line.split()] for line in _ART.strip().splitlines()]) == "#"
LETTERS = Dataset.of(_PIXELS.swapaxes(0, 1).reshape(6, 64), "Letters", grid=(8, 8), row_names="ABCEHT")


def _labelled(*rows):
    table = np.array(rows)
    return Dataset.of(table[:, :2], class_names="12", classes=table[:, 2] - 1)


def exercise_10():
    """After Boston University's sample for Fuzzy ARTMAP."""
    training = _labelled(
        *[(0.8, 0.5, 2), (0.5, 0.2, 2), (0.8, 0.8, 1), (0.7, 0.1, 1)],
        *[(1, 1, 1), (1, 1, 1), (0.6, 0.4, 2), (0.2, 0.3, 2)],
    )
    test = _labelled(
        *[(0.2, 0.9, 2), (0.9, 0.6, 2), (0.6, 0.6, 1), (0.9, 0.8, 2)],
        *[(0.7, 0.5, 1), (0.2, 0.7, 2), (0.4, 0.9, 2), (0.9, 0.7, 2)],
    )
    return with_test(Experiment.of(training, MODELS["fuzzy-artmap"]), test)


FAULTS = {310: 0, 655: 2, 870: 1}  # the row, and the sensor that fails in it


def sensor_log(rows=1000):
    """Three readings that drift slowly, with a time for each row."""
    drift = np.linspace(0, 1, rows)[:, None] * (6, 0.3, 0.4)
    values = drift + np.random.default_rng(1).normal((60, 4, 2), (0.15, 0.015, 0.02), (rows, 3))
    for row, sensor in FAULTS.items():
        values[row, sensor] += (25, 2.5, 3)[sensor]
    times = [f"{6 + row // 60:02}:{row % 60:02}" for row in range(rows)]
    names = ("temperature (°C)", "pressure (bar)", "vibration (mm/s)")
    return Dataset.of(values.round(2), "Pump", feature_names=names, row_names=times)

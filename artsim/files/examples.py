"""The bundled examples: one TOML file each, in resources/examples."""

import tomllib
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from artsim.core.errors import InputError
from artsim.files.reading import interpret, load_text
from artsim.files.resources import resource
from artsim.models import find_model
from artsim.sim.classics import CLASSICS
from artsim.sim.dataset import Dataset
from artsim.sim.edits import shuffle
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.holdout import hold_out, with_scale, with_test

FIRST_EXAMPLE = "letters"


@cache
def _recipes() -> dict[str, dict[str, Any]]:
    found = {
        path.stem: tomllib.loads(path.read_text("utf-8")) for path in resource("examples").glob("*.toml")
    }
    return dict(sorted(found.items(), key=lambda item: item[1]["place"]))


def example_titles() -> dict[str, str]:
    return {name: recipe["title"] for name, recipe in _recipes().items()}


def example_groups() -> dict[str, dict[str, str]]:
    """The titles by name, under the heading of each group."""
    groups: dict[str, dict[str, str]] = {}
    for name, recipe in _recipes().items():
        usual = "With a teacher" if find_model(recipe["model"]).teacher else "Clustering"
        groups.setdefault(recipe.get("group", usual), {})[name] = recipe["title"]
    return groups


def example(name: str) -> Experiment:
    if name not in _recipes():
        raise InputError(f"There is no example “{name}”. The examples are {', '.join(_recipes())}.")
    recipe = _recipes()[name]
    data = replace(_rows(recipe, name), title=recipe["title"])
    experiment = Experiment.of(data, find_model(recipe["model"]), **recipe["parameters"])
    if "shuffle" in recipe:
        experiment = shuffle(experiment, np.random.default_rng(recipe["shuffle"]))
    if "hold_out" in recipe:
        # An example's bounds are part of it, as if they were given.
        experiment = with_scale(hold_out(experiment, **recipe["hold_out"]), data.scale)
    if "test" in recipe:
        experiment = with_test(experiment, _rows(recipe["test"], name))
    return replace(experiment, note=recipe["note"], epochs=recipe.get("epochs"))


def _rows(recipe: dict[str, Any], name: str) -> Dataset:
    if "generate" in recipe:
        return generate(**recipe["generate"])
    if "classic" in recipe:
        return CLASSICS[recipe["classic"]](**recipe.get("arguments", {}))
    if "rows" in recipe:
        return Dataset.of(recipe["rows"])
    return replace(interpret(load_text(recipe["patterns"], name)).dataset, numbering=None, is_loaded=False)

"""The bundled examples: one TOML file each, in resources/examples."""

import tomllib
from dataclasses import replace
from functools import cache
from typing import Any

from artsim.core.errors import InputError
from artsim.files.reading import interpret, load_text
from artsim.files.resources import resource
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate

FIRST_EXAMPLE = "letters"


@cache
def _recipes() -> dict[str, dict[str, Any]]:
    found = {
        path.stem: tomllib.loads(path.read_text("utf-8")) for path in resource("examples").glob("*.toml")
    }
    return dict(sorted(found.items(), key=lambda item: item[1]["place"]))


def example_titles() -> dict[str, str]:
    return {name: recipe["title"] for name, recipe in _recipes().items()}


def example(name: str) -> Experiment:
    if name not in _recipes():
        raise InputError(f"There is no example “{name}”. The examples are {', '.join(_recipes())}.")
    recipe = _recipes()[name]
    if "generate" in recipe:
        data = generate(**recipe["generate"])
    elif "rows" in recipe:
        data = Dataset.of(recipe["rows"])
    else:
        data = interpret(load_text(recipe["patterns"], name)).dataset
    data = replace(data, title=recipe["title"])
    experiment = Experiment.of(data, find_model(recipe["model"]), **recipe["parameters"])
    return replace(experiment, note=recipe["note"])

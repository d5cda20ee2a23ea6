"""The catalogue of models. Nothing outside this package names one."""

from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.models.art1 import ART1
from artsim.models.artmap import ARTMAP
from artsim.models.fuzzy_art import FuzzyART
from artsim.models.fuzzy_artmap import FuzzyARTMAP
from artsim.models.sfam import SFAM

MODELS: dict[str, type[AnyModel]] = {
    model.name: model for model in (ART1, FuzzyART, ARTMAP, FuzzyARTMAP, SFAM)
}


def find_model(name: str) -> type[AnyModel]:
    if name not in MODELS:
        raise InputError(f"There is no model “{name}”. The models are {', '.join(MODELS)}.")
    return MODELS[name]


def default_model(binary: bool) -> type[AnyModel]:
    return ART1 if binary else FuzzyART

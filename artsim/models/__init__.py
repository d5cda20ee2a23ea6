"""The catalogue of models. Outside this package, only `narration.wording` knows particular models."""

from contextlib import suppress
from pathlib import Path

import artsim.models.diagrams
import artsim.models.display  # noqa: F401
from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.models.angles.art2 import ART2
from artsim.models.angles.art2a import ART2A
from artsim.models.angles.art3 import ART3
from artsim.models.art1 import ART1
from artsim.models.art1_continuous.model import CONTINUOUS_ART1
from artsim.models.art1_wrong_match import WRONG_MATCH
from artsim.models.artmap import ARTMAP, ARTMAP_ON_ART2
from artsim.models.dual_vigilance import DUAL_VIGILANCE
from artsim.models.fuzzy_art import FUZZY_ART
from artsim.models.fuzzy_artmap import FUZZY_ARTMAP, SFAM
from artsim.models.gaussian.diagonal import GAUSSIAN_ART, GAUSSIAN_ARTMAP
from artsim.models.gaussian.mahalanobis import MAHALANOBIS_ARTMAP
from artsim.models.hypersphere import HYPERSPHERE_ART
from artsim.models.own.base import DEFINED, PREFIX, Model
from artsim.models.own.loading import file_of, installed, installed_kind, kind_in_file, kind_of_class
from artsim.models.sart import SART

__all__ = ["MODELS", "Model", "default_model", "file_of", "find_model", "load_model", "own_models"]

MODELS: dict[str, ModelKind] = {
    kind.name: kind
    for kind in (
        ART1,
        FUZZY_ART,
        CONTINUOUS_ART1,
        ART2,
        ART2A,
        ART3,
        SART,
        GAUSSIAN_ART,
        HYPERSPHERE_ART,
        DUAL_VIGILANCE,
        ARTMAP,
        ARTMAP_ON_ART2,
        FUZZY_ARTMAP,
        SFAM,
        GAUSSIAN_ARTMAP,
        MAHALANOBIS_ARTMAP,
    )
}


def find_model(name: str) -> ModelKind:
    """A model that is built in, installed or already defined. It runs no file, as a name may be untrusted."""
    if name in MODELS:
        return MODELS[name]
    if name == WRONG_MATCH.name:  # a lesson shows it, and no menu offers it
        return WRONG_MATCH
    if name in DEFINED:
        return kind_of_class(DEFINED[name])
    if name in installed():
        return installed_kind(installed()[name])
    if name.startswith(PREFIX):
        raise InputError(
            f"It needs the model {name.removeprefix(PREFIX)}, which is not loaded. Give that model's file "
            "with --model, or load it with “Your own model…” in the window's list of models."
        )
    raise InputError(f"There is no model “{name}”. The models are {', '.join([*MODELS, *installed()])}.")


def load_model(given: str | Path | type[Model]) -> ModelKind:
    """A model that the user asks for: by name, as a Python file, which is run, or as a class."""
    if not isinstance(given, str | Path):
        return kind_of_class(given)
    return kind_in_file(Path(given)) if Path(given).suffix.lower() == ".py" else find_model(str(given))


def own_models() -> list[ModelKind]:
    """The users' models that are installed or defined and load, each without and with a teacher."""
    kinds: list[ModelKind] = []
    for name in [*installed(), *DEFINED]:
        with suppress(InputError):
            if name not in MODELS and (alternatives := find_model(name).alternatives):
                kinds += alternatives.kinds.values()
    return kinds


def default_model(binary: bool) -> ModelKind:
    return ART1 if binary else FUZZY_ART

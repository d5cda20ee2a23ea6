"""A visual simulator of Adaptive Resonance Theory."""

# ruff: noqa: F403, F405
from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "ART1",
    "ART2",
    "ART2A",
    "ART3",
    "ARTMAP",
    "SART",
    "SFAM",
    "DualVigilanceART",
    "FuzzyART",
    "FuzzyARTMAP",
    "FuzzyARTMAPRegressor",
    "GaussianART",
    "GaussianARTMAP",
    "HypersphereART",
    "MahalanobisARTMAP",
    "Model",
    "OwnClassifier",
    "OwnClusterer",
    "export_lesson",
    "run",
    "show",
]

if TYPE_CHECKING:
    from artsim.estimators import *
    from artsim.models import Model
    from artsim.scripting.lessons import export_lesson
    from artsim.scripting.running import run
    from artsim.scripting.showing import show
else:
    # Importing scikit-learn takes longer than most runs of the command line, so it waits for first use.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'artsim' has no attribute {name!r}")
        homes = {
            "run": "scripting.running",
            "show": "scripting.showing",
            "export_lesson": "scripting.lessons",
            "Model": "models",
        }
        return getattr(import_module(f"artsim.{homes.get(name, 'estimators')}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

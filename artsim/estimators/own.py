"""Estimators for a model of the user's own."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from sklearn.utils.validation import check_is_fitted

from artsim.core.arrays import Floats
from artsim.core.kind import ModelKind
from artsim.core.parameters import without
from artsim.estimators.base import Estimator
from artsim.estimators.describing import RUN_PARAMETERS
from artsim.estimators.supervised import Classifier
from artsim.estimators.unsupervised import Clusterer
from artsim.models import Model, load_model

_RUN_DEFAULTS = dict.fromkeys(RUN_PARAMETERS) | {"order": "file"}


class _Own(Estimator):
    """The parameters are the model's, which no signature can list."""

    locked = ("complement",)

    def __init__(self, model: type[Model] | str | PathLike[str], **parameters: Any) -> None:
        self.model = model
        self._store_parameters(_RUN_DEFAULTS)
        self.set_params(**parameters)

    @cached_property
    def kind(self) -> ModelKind:  # type: ignore[override]
        """A file is run only once, until `model` is set again."""
        given = Path(self.model) if isinstance(self.model, PathLike) else self.model
        return load_model(given).chosen_by(dict(self.implied))

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "model":
            self.__dict__.pop("kind", None)

    def __getstate__(self) -> dict[str, Any]:
        return without(super().__getstate__(), {"kind"})

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """`model`, the model's own parameters, and those that every estimator has."""
        fields = self.kind.parameter_type.model_fields
        own = {
            name: getattr(self, name, field.default) for name, field in fields.items() if name != "teacher"
        }
        shared = (name for name in RUN_PARAMETERS if name != "init_y" or self.kind.teacher)
        return {name: getattr(self, name) for name in ("model", *shared)} | own

    def __repr__(self, N_CHAR_MAX: int = 0) -> str:
        given = {name: repr(vars(self)[name]) for name in self.get_params() if name in vars(self)}
        shown = (f"{name}={text}" for name, text in given.items() if text != repr(_RUN_DEFAULTS.get(name)))
        return f"{type(self).__name__}({', '.join(shown)})"

    @property
    def weights_(self) -> Floats:
        """The full vector w of each category, as a row."""
        check_is_fitted(self)
        return self._weights.T.copy()


class OwnClusterer(_Own, Clusterer):
    """Clusters with your own model: a class derived from `artsim.Model`, its file, or an installed name.

    The keywords are the model's parameters, with `max_categories` and those that every estimator has.
    """


class OwnClassifier(_Own, Classifier):
    """Classifies with your own model, by linking each of its categories to a class.

    It takes the keywords of `OwnClusterer`, and `tracking`, `epsilon`, `prediction` and `init_y`.
    """

    implied = (("teacher", True),)

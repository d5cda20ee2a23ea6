"""The fitted estimator of a finished run."""

import inspect
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from artsim import estimators
from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.core.scale import Basis
from artsim.core.supervision import supervised
from artsim.estimators.base import Estimator, Fit
from artsim.estimators.own import OwnClassifier, OwnClusterer
from artsim.estimators.supervised import Classifier, Regressor
from artsim.sim.experiment import Experiment
from artsim.sim.run import Run

_UNNAMED = re.compile(r"column \d+")  # as the columns of a file without a header are called
_WHOLE_NUMBER = re.compile(r"0|-?[1-9]\d{0,17}")


def estimator_of(run: Run, classes: Sequence[Any] | None = None) -> Estimator:
    """It has the run's last weights and vigilance, its scale, and the names of its features and classes.

    `classes` has the caller's own value for each of the data's class names. Without it, the classes are
    those names, as numbers if all of them are whole.
    """
    experiment = run.experiment
    network = run.fork().network
    data = experiment.data
    estimator = _unfitted(experiment, network.model)
    estimator.n_features_in_ = data.features
    if data.feature_names and not all(map(_UNNAMED.fullmatch, data.feature_names)):
        estimator.feature_names_in_ = np.array(data.feature_names, object)
    if isinstance(estimator, Classifier):
        given = _class_values(data.class_names or ()) if classes is None else np.array(classes)
        estimator.classes_, renumbered = np.unique(given, return_inverse=True)
        network = supervised(network).with_classes(len(estimator.classes_), renumbered)
        if experiment.given and experiment.given.links is not None:
            estimator.init_y = given[experiment.given.links]
    estimator._binary = data.is_binary
    estimator._store_fit(Fit(network, run.labels, run.epochs, run.stable))
    return estimator


def _unfitted(experiment: Experiment, model: AnyModel) -> Estimator:
    scale = experiment.data.scale
    parameters = model.parameters.in_use() | {"epochs": experiment.epochs, "init": model.given}
    if scale.basis is Basis.GIVEN and not scale.is_unit:
        parameters["bounds"] = scale.low, scale.high
    if model.kernels.user_class:
        parameters.pop("teacher", None)
        return (OwnClassifier if model.teacher else OwnClusterer)(model.name, **parameters)
    estimator_type = _type_for(model, experiment.outputs.is_continuous)
    names = inspect.signature(estimator_type).parameters
    return estimator_type(**{name: value for name, value in parameters.items() if name in names})


def _type_for(model: AnyModel, is_continuous: bool) -> type[Estimator]:
    for name in estimators.__all__:
        each: type[Estimator] = getattr(estimators, name)
        kind = vars(each).get("kind")  # an own model's estimator has none
        if kind and kind.name == model.name and issubclass(each, Regressor) == is_continuous:
            return each
    raise InputError(f"{model.title} has no estimator.")


def _class_values(names: tuple[str, ...]) -> Array:
    return np.array([*map(int, names)] if all(map(_WHOLE_NUMBER.fullmatch, names)) else names)

"""Edits of the weights that an experiment starts from. Each returns a new experiment."""

import numpy as np
from numpy.typing import ArrayLike

from artsim.core.arrays import Floats, Ints
from artsim.core.errors import InputError
from artsim.core.given import GivenWeights, WeightRows, as_matrix
from artsim.core.model import AnyModel
from artsim.core.supervision import supervised
from artsim.sim.experiment import Experiment
from artsim.sim.feature_names import weight_headers
from artsim.sim.frame import Frame
from artsim.sim.text import shortened


def starting_weights(experiment: Experiment) -> tuple[Floats, Floats]:
    """Top-down and bottom-up: a row for each given category, and last the unused node's if it has any."""
    model = experiment.model
    top_down, bottom_up = model.top_down(model.start), model.bottom_up(model.start)
    if unused := model.uncommitted():
        return np.vstack([top_down, unused[0]]), np.vstack([bottom_up, unused[1]])
    return top_down.copy(), bottom_up.copy()


def why_fixed(model: AnyModel, bottom_up: bool, unused: bool) -> str:
    """Why these starting weights cannot be edited, or "" if they can."""
    if unused and not model.takes_unused[bottom_up]:
        return f"In {model.title} these weights of an unused node are fixed. Add a category to give weights."
    if bottom_up and not model.has_own_bottom_up:
        return f"In {model.title} the bottom-up weights follow from the top-down ones."
    return ""


def with_given(
    experiment: Experiment,
    top_down: ArrayLike | WeightRows | None = None,
    bottom_up: ArrayLike | WeightRows | None = None,
) -> Experiment:
    """Whole matrices, with a row for each category. One that is None stays, if it still fits the other."""
    model = experiment.model
    given = _given(model)
    groups = None
    if top_down is not None:
        matrix, groups = _rows(experiment, top_down, "top-down")
        if len(matrix) != model.given_count:
            given = given._replace(bottom_up=None, links=None)
        given = _with_top_down(model, given, matrix)
    if bottom_up is not None:
        matrix, other_groups = _rows(experiment, bottom_up, "bottom-up")
        groups = groups or other_groups
        if top_down is None and not model.given_count:
            given = given._replace(top_down=_unlearned(model, len(matrix)))
        given = given._replace(bottom_up=matrix)
    return _starting_from(experiment, given._replace(links=_links(experiment, groups)) if groups else given)


def with_weight(
    experiment: Experiment, bottom_up: bool, row: int, column: int | slice, value: ArrayLike
) -> Experiment:
    """Some cells of one row. The row after the given categories is the unused node's."""
    model = experiment.model
    is_unused = row == model.given_count
    if reason := why_fixed(model, bottom_up, is_unused):
        raise InputError(reason)
    given = _given(model)
    typed = not (bottom_up or is_unused)  # a model may normalise these, which must not alter the others
    matrix = given.top_down.copy() if typed else starting_weights(experiment)[bottom_up]
    matrix[row, slice(None) if bottom_up and model.has_one_bottom_up else column] = value
    if is_unused and bottom_up:
        given = given._replace(unused_bottom_up=matrix[row])
    elif is_unused:
        given = given._replace(unused_top_down=matrix[row])
    elif bottom_up:
        given = given._replace(bottom_up=matrix[: model.given_count])
    else:
        given = _with_top_down(model, given, matrix)
    return _starting_from(experiment, given)


def with_unused_node(
    experiment: Experiment, top_down: ArrayLike | None, bottom_up: ArrayLike | None
) -> Experiment:
    """A row that is None stays as it is."""
    given = _given(experiment.model)
    if top_down is not None:
        given = given._replace(unused_top_down=np.array(top_down))
    if bottom_up is not None:
        given = given._replace(unused_bottom_up=np.array(bottom_up))
    return _starting_from(experiment, given)


def with_category(experiment: Experiment) -> Experiment:
    """One more given category, to be edited. Under a teacher it has the first class."""
    model = experiment.model
    given = _given(model)
    top_down = _unlearned(model, 1) if model.takes_unused[True] else np.ones((1, model.components))
    given = given._replace(top_down=np.vstack([given.top_down, top_down]))
    if given.bottom_up is not None:
        by_rule = model.bottom_up(model.state_from(top_down, None))
        given = given._replace(bottom_up=np.vstack([given.bottom_up, by_rule]))
    if model.teacher or given.links is not None:
        links = np.zeros(0, int) if given.links is None else given.links
        given = given._replace(links=np.append(links, 0 if model.teacher else links.max(initial=-1) + 1))
    return _starting_from(experiment, given)


def without_category(experiment: Experiment, j: int) -> Experiment:
    given = _given(experiment.model)
    kept = np.arange(len(given.top_down)) != j
    bottom_up = None if given.bottom_up is None else given.bottom_up[kept]
    links = None if given.links is None else given.links[kept]
    return _starting_from(
        experiment, given._replace(top_down=given.top_down[kept], bottom_up=bottom_up, links=links)
    )


def without_given(experiment: Experiment) -> Experiment:
    return experiment.edited(model=experiment.model.starting_from(None))


def continued(frame: Frame) -> Experiment:
    """The experiment that starts from the weights on show."""
    network = frame.network
    model = network.model
    top_down = model.top_down(network.weights)
    learned = model.bottom_up(network.weights)
    follows_rule = np.array_equal(learned, model.bottom_up(model.state_from(top_down, None)))
    bottom_up = None if follows_rule else learned  # None goes on following it through later edits
    links = network.links.copy() if model.joins else None
    if model.teacher and not frame.experiment.outputs.is_continuous:
        links = supervised(network).answers()
    given = _given(model)._replace(top_down=top_down, bottom_up=bottom_up, links=links)
    return _starting_from(frame.experiment, given)


def dropped_note(before: Experiment, after: Experiment) -> str:
    """What to tell the user if an edit of something else has cost the given weights, or else ""."""
    if before.given is None or after.given is not None:
        return ""
    if after.model.kind is not before.model.kind:
        return f"The given weights were {before.model.title}'s, and are dropped. Undo brings them back."
    if after.model.components != before.model.components or after.data is not before.data:
        return "The given weights no longer fit the inputs, and are dropped. Undo brings them back."
    return ""


def _given(model: AnyModel) -> GivenWeights:
    return model.given or GivenWeights(np.zeros((0, model.components)))


def _with_top_down(model: AnyModel, given: GivenWeights, top_down: Floats) -> GivenWeights:
    return given._replace(top_down=top_down, bottom_up=given.bottom_up if model.has_own_bottom_up else None)


def _unlearned(model: AnyModel, rows: int) -> Floats:
    """Top-down weights for categories of which only the bottom-up ones are known."""
    unused = model.uncommitted()
    if not (unused and model.has_own_bottom_up):
        raise InputError(f"{model.title} needs the top-down weights too. Give those first.")
    return np.tile(unused[0], (rows, 1))


def _rows(
    experiment: Experiment, weights: ArrayLike | WeightRows, name: str
) -> tuple[Floats, tuple[str, ...] | None]:
    """The matrix and its groups. Columns that are headed by the features' names may come in any order."""
    if not isinstance(weights, WeightRows):
        return as_matrix(weights, name), None
    wanted = weight_headers(experiment.data, experiment.model)
    places = {title: place for place, title in enumerate(weights.titles)}
    if len(weights.titles) == len(places) and sorted(places) == sorted(wanted):
        return weights.values[:, [places[title] for title in wanted]], weights.groups
    return weights.values, weights.groups


def _links(experiment: Experiment, groups: tuple[str, ...]) -> Ints | None:
    model = experiment.model
    if not (model.teacher or model.joins):
        return None
    names = (experiment.data.class_names or ()) if model.teacher else dict.fromkeys(groups)
    numbers = {name: number for number, name in enumerate(names)}
    if unknown := [name for name in groups if name not in numbers]:
        raise InputError(
            f"The weights name the class “{shortened(unknown[0], 40)}”, which the data does not have."
        )
    return np.array([numbers[name] for name in groups])


def _starting_from(experiment: Experiment, given: GivenWeights) -> Experiment:
    return experiment.edited(model=experiment.model.starting_from(given))

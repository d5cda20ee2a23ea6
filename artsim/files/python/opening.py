"""The arguments of `artsim.run` to an experiment."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from artsim.core.errors import InputError
from artsim.core.given import WeightRows
from artsim.core.kind import ModelKind
from artsim.core.progress import Progress, silent
from artsim.files.options import Options, configured, read_source, read_test, tested_on, with_suggestion
from artsim.files.python import by_hand
from artsim.files.python.arrays import source_of, weights_of, with_classes, with_names
from artsim.files.python.keywords import Keywords, check_names, path_of, plain
from artsim.files.reading import Source
from artsim.files.sources import EXAMPLE, Opened
from artsim.sim.arrangement import arranged
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.given_weights import with_unused_node
from artsim.sim.holdout import hold_out, with_scale


class EstimatorLike(Protocol):
    """What a run takes from an estimator: its model, its parameters and any fitted bounds."""

    @property
    def kind(self) -> ModelKind: ...

    def experiment_on(self, data: Dataset) -> Experiment: ...


class Call(NamedTuple):
    source: Any  # a path, example:NAME, an array, a data frame, or a file that is loaded already
    y: Any = None
    model: ModelKind | EstimatorLike | None = None
    keywords: Mapping[str, Any] = {}

    def giving(self, **keywords: Any) -> "Call":
        return self._replace(keywords={**self.keywords, **keywords})


class Opening(NamedTuple):
    opened: Opened
    classes: list[Any] | None  # the caller's own value for each class name
    other_files: list[Path]  # that were read: test rows and weights


_DATA_KEYWORDS = "test", "top_down", "bottom_up", "names"  # their values are arrays or files


def open_call(call: Call, progress: Progress = silent, others: tuple[str, ...] = ()) -> Opening:
    """`others` are keywords that the caller has taken out, to be listed in a message."""
    given = dict(call.keywords)
    inputs = [_file_or_values(given.pop(name, None)) for name in _DATA_KEYWORDS]
    test, top_down, bottom_up, names = inputs
    files = [each for each in inputs if isinstance(each, Path)]
    if given.get("rho") is None:  # as for the other keywords. For other parameters, None is a value.
        given.pop("rho", None)
    keywords = Keywords.taken_from(given)
    kind = call.model if isinstance(call.model, ModelKind | None) else call.model.kind
    options = keywords.options(kind, {name: plain(value) for name, value in given.items()})
    if keywords.links is not None and top_down is None and bottom_up is None:
        raise InputError("links gives the class or cluster of each given category, so it needs top_down.")
    options = replace(
        options,
        top_down=_weights(top_down, "top-down", keywords.links),
        bottom_up=_weights(bottom_up, "bottom-up", keywords.links),
    )
    opened, classes = _read(call, names, options, progress)
    experiment = opened.experiment
    known = [*_parameter_names(kind or experiment.model.kind, given), *Keywords.model_fields]
    check_names(given, [*known, *_DATA_KEYWORDS, *others], "keyword")

    if keywords.drop:
        experiment = by_hand.without_rows(experiment, keywords.drop)
    if call.model and not isinstance(call.model, ModelKind):
        experiment = _like_estimator(call.model, opened.holding(experiment), keywords, options, progress)
    else:
        experiment = _configured(experiment, keywords, options, progress)
    opened = opened.holding(with_suggestion(_with_edits(experiment, keywords), options, progress))
    if test is None:
        return Opening(opened, classes, files)
    if keywords.hold_out:
        raise InputError("The test rows come from hold_out or from test. Give only one.")
    return Opening(tested_on(opened, _test_rows(test, opened, options)), classes, files)


def _file_or_values(given: Any) -> Any:
    return path_of(given) if isinstance(given, str | PathLike) else given


def _weights(given: Any, name: str, links: list[Any] | None) -> WeightRows | None:
    if given is None:
        return None
    rows = weights_of(given, name)
    if links is None:
        return rows
    if len(links) != len(rows.values):
        raise InputError(f"links must have one entry for each of the {len(rows.values):,} given categories.")
    return rows._replace(groups=tuple(map(str, links)))


def _read(call: Call, names: Any, options: Options, progress: Progress) -> tuple[Opened, list[Any] | None]:
    source = call.source
    choices = options.choices
    if call.y is not None and choices.label:
        raise InputError("The classes come from y or from label. Give only one.")
    if isinstance(call.y, str):
        raise InputError("y holds a class for each row. To name the column of classes, give label.")
    if isinstance(source, str | PathLike):
        source = source if isinstance(source, str) and source.startswith(EXAMPLE) else path_of(source)
    elif not isinstance(source, Source):
        if unused := sorted(choices.given_options):
            raise InputError(f"{unused[0]} says how to read a data file, and this is none.")
        source = source_of(source, call.y is None, bool(choices.label or choices.columns or choices.roles))
        if call.y is not None:
            options = replace(options, choices=replace(choices, label="none"))
    opened = read_source(source, options, progress)
    if call.y is None and names is None:
        return opened, None
    experiment = hold_out(opened.experiment, 0)
    data = experiment.data if names is None else with_names(experiment.data, names)
    data, classes = (data, None) if call.y is None else with_classes(data, call.y)
    return opened.holding(experiment.edited(data=data)), classes


def _parameter_names(kind: ModelKind, values: Mapping[str, Any]) -> list[str]:
    selector = [kind.alternatives.parameter] if kind.alternatives else []
    return list(dict.fromkeys([*kind.chosen_by(values).parameter_type.model_fields, *selector]))


def _configured(
    experiment: Experiment, keywords: Keywords, options: Options, progress: Progress
) -> Experiment:
    if not isinstance(keywords.hold_out, list):
        return configured(experiment, options, progress)
    experiment = configured(
        experiment, replace(options, arrangement=options.arrangement._replace(order=None))
    )
    return arranged(by_hand.with_rows_held(experiment, keywords.hold_out), options.arrangement, progress)


def _like_estimator(
    estimator: EstimatorLike, opened: Opened, keywords: Keywords, options: Options, progress: Progress
) -> Experiment:
    """Rows are held out first, so that they have no say in the estimator's scale or vigilance."""
    experiment = opened.experiment
    layout = opened.saved.layout
    if layout and layout.bipolar and not estimator.kind.needs_bits:  # it may have been fitted on -1 and +1
        signs = np.where(experiment.data.values, 1.0, -1.0)
        experiment = Experiment.of(replace(experiment.data, values=signs))
    if isinstance(keywords.hold_out, list):
        experiment = by_hand.with_rows_held(experiment, keywords.hold_out)
    experiment = arranged(experiment, options.arrangement._replace(order=None))
    like = estimator.experiment_on(experiment.data)
    scale = experiment.data.scale if keywords.bounds else like.data.scale
    rest = replace(options, kind=None, arrangement=options.arrangement._replace(hold_out=None))
    return configured(with_scale(like.edited(test=experiment.test), scale), rest, progress)


def _with_edits(experiment: Experiment, keywords: Keywords) -> Experiment:
    if keywords.unused_top_down or keywords.unused_bottom_up:
        experiment = with_unused_node(experiment, keywords.unused_top_down, keywords.unused_bottom_up)
    if isinstance(keywords.order, list):
        experiment = by_hand.in_listed_order(experiment, keywords.order)
    if keywords.extra_inputs is not None:
        experiment = by_hand.with_extra_inputs(experiment, keywords.extra_inputs)
    if keywords.vigilance_changes is not None:
        experiment = by_hand.with_vigilance_changes(experiment, keywords.vigilance_changes)
    return experiment


def _test_rows(test: Any, opened: Opened, options: Options) -> Dataset:
    """From a file, rows, or a pair of rows and their classes."""
    if isinstance(test, Path):
        return read_test(test, opened, options).dataset
    is_pair = isinstance(test, tuple | list) and len(test) == 2 and _is_table(test[0])
    X, y = test if is_pair else (test, None)
    data = read_test(source_of(X, y is None, title="Test rows"), opened, options).dataset
    return data if y is None else with_classes(data, y, opened.experiment.data.class_names or ())[0]


def _is_table(rows: Any) -> bool:
    return np.asarray(rows[:1] if isinstance(rows, list | tuple) else rows).ndim > 1

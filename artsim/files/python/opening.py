"""The arguments of `artsim.run` to an experiment."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.core.progress import Progress, silent
from artsim.files.options import Options, configured, read_source, read_test, tested_on, with_suggestion
from artsim.files.python import by_hand
from artsim.files.python.arrays import source_of, with_classes, with_names
from artsim.files.python.keywords import Keywords, check_names, plain
from artsim.files.reading import Source
from artsim.files.sources import Opened
from artsim.sim.arrangement import arranged
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import hold_out, with_scale


class Template(Protocol):
    """An estimator, whose parameters and any fitted bounds are taken."""

    @property
    def kind(self) -> ModelKind: ...

    def experiment_on(self, data: Dataset) -> Experiment: ...


class Call(NamedTuple):
    source: Any  # a path, example:NAME, an array, a data frame, or a file that is loaded already
    y: Any = None
    model: ModelKind | Template | None = None
    keywords: Mapping[str, Any] = {}

    def giving(self, **keywords: Any) -> "Call":
        return self._replace(keywords={**self.keywords, **keywords})


class Opening(NamedTuple):
    opened: Opened
    classes: list[Any] | None  # the caller's own value for each class name
    test_file: Path | None


_DATA_KEYWORDS = "names", "test"  # their values are arrays or files


def open_call(call: Call, progress: Progress = silent, others: tuple[str, ...] = ()) -> Opening:
    """`others` are keywords that the caller has taken out, to be listed in a message."""
    given = dict(call.keywords)
    names, test = (given.pop(name, None) for name in _DATA_KEYWORDS)
    keywords = Keywords.taken_from(given)
    kind = call.model if isinstance(call.model, ModelKind | None) else call.model.kind
    options = keywords.options(kind, {name: plain(value) for name, value in given.items()})
    opened, classes = _read(call, names, options, progress)
    experiment = opened.experiment
    known = [*_parameter_names(kind or experiment.model.kind, given), *Keywords.model_fields]
    check_names(given, [*known, *_DATA_KEYWORDS, *others], "keyword")

    if keywords.drop:
        experiment = by_hand.without_rows(experiment, keywords.drop)
    if call.model and not isinstance(call.model, ModelKind):
        experiment = _like(call.model, opened.holding(experiment), keywords, options)
        options = replace(options, kind=None, arrangement=options.arrangement._replace(hold_out=None))
        experiment = configured(experiment, options, progress)
    else:
        experiment = _configured(experiment, keywords, options, progress)
    opened = opened.holding(with_suggestion(_with_handwork(experiment, keywords), options, progress))
    if test is None:
        return Opening(opened, classes, None)
    if keywords.hold_out:
        raise InputError("The test rows come from hold_out or from test. Give only one.")
    file = Path(test) if isinstance(test, str | PathLike) else None
    return Opening(tested_on(opened, _test_rows(file or test, opened, options)), classes, file)


def _read(call: Call, names: Any, options: Options, progress: Progress) -> tuple[Opened, list[Any] | None]:
    source = call.source
    choices = options.choices
    if call.y is not None and choices.label:
        raise InputError("The classes come from y or from label. Give only one.")
    if isinstance(source, PathLike):
        source = Path(source)
    elif not isinstance(source, str | Source):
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


def _like(template: Template, opened: Opened, keywords: Keywords, options: Options) -> Experiment:
    """Rows are held out first, so that they have no say in the estimator's scale or vigilance."""
    experiment = opened.experiment
    layout = opened.saved.layout
    if layout and layout.bipolar and not template.kind.needs_bits:  # it may have been fitted on -1 and +1
        signs = np.where(experiment.data.values, 1.0, -1.0)
        experiment = Experiment.of(replace(experiment.data, values=signs))
    if isinstance(keywords.hold_out, list):
        experiment = by_hand.with_rows_held(experiment, keywords.hold_out)
    experiment = arranged(experiment, options.arrangement._replace(order=None))
    like = template.experiment_on(experiment.data)
    scale = experiment.data.scale if keywords.bounds else like.data.scale
    return with_scale(like.edited(test=experiment.test), scale)


def _with_handwork(experiment: Experiment, keywords: Keywords) -> Experiment:
    if keywords.unused_top_down or keywords.unused_bottom_up:
        experiment = by_hand.with_unused_node(experiment, keywords.unused_top_down, keywords.unused_bottom_up)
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
    is_pair = isinstance(test, tuple) and len(test) == 2 and np.ndim(test[0]) > 1
    X, y = test if is_pair else (test, None)
    data = replace(read_test(source_of(X, y is None), opened, options).dataset, title="Test rows")
    return data if y is None else with_classes(data, y)[0]

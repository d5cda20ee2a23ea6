"""An estimator's help, with its parameters described as the model declares them."""

import inspect
import textwrap

from artsim.core.kind import ModelKind

RUN_PARAMETERS = {
    "epochs": "The number of passes that `fit` makes. By default until stable and at most 100, "
    "or one where the weights never come to rest.",
    "bounds": "(low, high): the values that are scaled to 0 and 1, each a number or one per feature. "
    "By default, data inside [0, 1] is used as it is, and other data is scaled by each column's range.",
    "init": "The top-down weights to start from, a row for each category, as in `top_down_`. They are over "
    "the scaled input, so give the same `bounds` as when they were learned.",
    "init_y": "For a classifier: the class of each row of `init`.",
    "order": 'The order in which `fit` presents the rows: "file" (as given), "shuffle", or "nearest" '
    "(next comes the row nearest to any that was presented).",
    "random_state": "The seed of the shuffle.",
}


FITTED_ATTRIBUTES = {
    "rho_": 'The vigilance at which it last learned: with rho="auto", the one that the data suggested.',
    "n_categories_": "The number of categories.",
    "n_epochs_, n_iter_": "The number of passes that the last `fit` made, or 1 after `partial_fit`.",
    "stable_": "Whether the last pass of `fit` was stable. It is False after `partial_fit`.",
}


def described(estimator: type, kind: ModelKind, attributes: dict[str, str]) -> str:
    paragraphs = inspect.cleandoc(estimator.__doc__ or ""), kind.caveat, "Parameters\n----------"
    lines = ["\n\n".join(filter(None, paragraphs))]
    kinds = kind.alternatives.kinds.values() if kind.alternatives else [kind]
    fields = {name: field for each in kinds for name, field in each.parameter_type.model_fields.items()}
    for name, parameter in inspect.signature(estimator).parameters.items():
        meaning = RUN_PARAMETERS.get(name) or fields[name].description or ""
        default = "optional" if parameter.default is None else f"default={parameter.default!r}"
        lines += _entry(f"{name} : {default}", meaning)
    lines.append("\nAttributes\n----------")
    for name, meaning in attributes.items():
        lines += _entry(name, meaning)
    return "\n".join(lines)


def _entry(heading: str, meaning: str) -> list[str]:
    return [heading, *textwrap.wrap(meaning, 100, initial_indent="    ", subsequent_indent="    ")]

"""A category as a rule: first as data, and then in words."""

from typing import NamedTuple

import numpy as np

from artsim.analysis.categories.ranges import Shape
from artsim.analysis.categories.summary import Categories
from artsim.analysis.categories.units import NO, YES
from artsim.core.arrays import Ints
from artsim.core.numbers import counted
from artsim.narration import escaped
from artsim.sim.feature_names import FeatureName
from artsim.sim.text import one_line

NAMED_FEATURES = 4
_NOT_WORTH_LEAVING_OUT = 1
_NAMED_CLASSES = 3


class Condition(NamedTuple):
    feature: FeatureName
    values: str  # such as "33.1–46.1", or "38.8 ± 2.7"


class Rule(NamedTuple):
    shape: Shape
    conditions: tuple[Condition, ...]
    unnamed: int  # features that the conditions leave out
    rows: int
    classes: tuple[tuple[str, int], ...]  # the members' classes with their counts, the commonest first
    prediction: str | None
    right: int | None
    cluster: int | None
    others_inside: int = 0  # from `Categories.others_inside`


def rule_of(categories: Categories, j: int, most_features: int = NAMED_FEATURES) -> Rule:
    """Of many more than `most_features`, it names the narrowest."""
    units = categories.units
    if len(units.names) <= most_features + _NOT_WORTH_LEAVING_OUT:
        most_features = len(units.names)
    is_known = not np.isnan(categories.ranges.bars[0][j, 0])
    named = np.sort(_narrowest_first(categories, j)[:most_features]).tolist() if is_known else []
    class_names = categories.frame.data.class_names or ()
    mix = categories.class_mix.of(j) if categories.class_mix else []
    return Rule(
        categories.ranges.shape,
        tuple(_condition(units.names[i], values_text(categories, j, i)) for i in named),
        len(units.names) - len(named) if named else 0,
        int(categories.members.sizes[j]),
        tuple((class_text(class_names[label]), rows) for label, rows in mix),
        prediction_text(categories, j),
        None if categories.right is None else int(categories.right[j]),
        None if categories.clusters is None else int(categories.clusters[j]),
    )


def _condition(feature: FeatureName, values: str) -> Condition:
    """A feature that stands for one word of a column reads "island Dream", or "island not Dream"."""
    column, _, word = feature.name.partition(" = ")
    if word and values in (YES, NO):
        return Condition(FeatureName(column), word if values == YES else f"not {word}")
    return Condition(feature, values)


def _narrowest_first(categories: Categories, j: int) -> Ints:
    """Of equally narrow features, the one farthest from the other rows says most."""
    units = categories.units
    low, high = (end[j] for end in categories.ranges.bars)
    widths = ((high - low) / units.span).round(9)
    oddness = np.abs(low / 2 + high / 2 - units.mean) / units.span
    return np.lexsort((-oddness, widths, units.low == units.high))


def values_text(categories: Categories, j: int, i: int) -> str:
    """Where category `j` lies along feature `i`, without the unit. "" if that is not known."""
    units = categories.units
    ranges = categories.ranges
    if ranges.mean is not None and ranges.sigma is not None:
        return units.bell_text(i, ranges.mean[j, i], ranges.sigma[j, i])
    return "" if np.isnan(ranges.low[j, i]) else units.range_text(i, ranges.low[j, i], ranges.high[j, i])


def class_text(name: str) -> str:
    """A class that is a number would run into the numbers around it."""
    return f"class {name}" if name.lstrip("-+").replace(".", "").isdigit() else name


def prediction_text(categories: Categories, j: int) -> str | None:
    if categories.predictions is None:
        return None
    return class_text(categories.predictions[j]) if categories.class_mix else categories.predictions[j]


def share_text(part: float, whole: float) -> str:
    """A percentage that reads 100% only for all, and 0% only for none."""
    percent = round(100 * part / whole)
    if part and not percent:
        return "<1%"
    return f"{min(percent, 99) if part < whole else percent}%"


def rule_in_words(rule: Rule) -> str:
    """A sentence with <b> tags, as in `artsim.narration`, whose `plain` removes them."""
    about = "about " if rule.shape is Shape.BELL else ""
    parts = [
        f"{escaped(feature.before_value)} {about}" + _bold(f"{values} {feature.unit}".strip())
        for feature, values in rule.conditions
    ]
    conditions = ", ".join(parts) + (f" and {rule.unnamed:,} more" if rule.unnamed else "")
    cluster = "" if rule.cluster is None else f", in {_bold(f'cluster {rule.cluster + 1}')}"
    others = f"; {rule.others_inside:,} more in these ranges went to other categories"
    rest = f"{_outcome(rule)}{cluster}{others if rule.others_inside else ''}."
    if rule.prediction is not None:
        return f"{conditions} → {rest}".lstrip()
    return f"{conditions}: {rest}" if conditions else rest


def _outcome(rule: Rule) -> str:
    size = _bold(counted(rule.rows, "row")) if rule.rows else "no rows now"
    if rule.prediction is not None:
        score = f"right for {_bold(f'{rule.right:,} of {rule.rows:,}')}" if rule.right is not None else size
        return f"{_bold(rule.prediction)}, {score if rule.rows else size}"
    if not rule.classes:
        return size
    labelled = sum(rows for _, rows in rule.classes)
    first, *later = (f"{share_text(rows, labelled)} {name}" for name, rows in rule.classes[:_NAMED_CLASSES])
    shares = [_bold(first), *(escaped(one_line(share)) for share in later)]
    if unnamed := sum(rows for _, rows in rule.classes[_NAMED_CLASSES:]):
        shares.append(escaped(f"{share_text(unnamed, labelled)} others"))
    return f"{size}, {' and '.join(filter(None, (', '.join(shares[:-1]), shares[-1])))}"


def _bold(text: str) -> str:
    return f"<b>{escaped(one_line(text))}</b>"

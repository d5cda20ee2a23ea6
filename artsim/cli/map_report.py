"""The vigilance map as text and as JSON."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from artsim.analysis.decimals import rounded_inward
from artsim.analysis.suggestion import Suggestion
from artsim.analysis.vigilance_map import Measure, VigilanceMap
from artsim.core.numbers import counted, vigilance_text

_MOST_LINES = 40
_COLUMNS = "{:>8}  {:>8}  {:>10}"


def map_json(found: VigilanceMap) -> dict[str, Any]:
    columns = found.low.tolist(), found.high.tolist(), found.values[Measure.CATEGORIES].astype(int).tolist()
    intervals = [
        dict(zip(("from", "to", "categories"), row, strict=True)) for row in zip(*columns, strict=True)
    ]
    for k in np.flatnonzero(found.at_least):
        intervals[k]["at_least"] = True
    if not found.exact:
        for interval, tried in zip(intervals, np.column_stack(found.certain).tolist(), strict=True):
            interval["tried"] = tried
    return {"exact": found.exact, "intervals": intervals} | ({"strict": True} if found.is_strict else {})


def _headings(found: VigilanceMap) -> tuple[str, str]:
    if not found.exact:
        return "From", "Up to"
    return ("From", "Below") if found.is_strict else ("Above", "Up to")


def _what_was_tried(found: VigilanceMap) -> Iterator[str]:
    if found.exact:
        yield f"Exact map of {counted(len(found.low), 'interval')}."
        return
    yield f"Sampled map of {counted(len(found.low), 'interval')}."
    gaps = f"gaps of up to {found.widest_gap:.2g}"
    yield f"Both ends of each range give its count. Between them, {gaps} are untried."
    if found.could_be_exact:
        yield "--exact tries every vigilance, and takes longer."
    if found.at_least.any():
        yield "≥ marks a run that took too long, and was cut short."


def map_lines(found: VigilanceMap, suggestion: Suggestion | None = None) -> Iterator[str]:
    counts = found.values[Measure.CATEGORIES].astype(int)
    firsts = np.flatnonzero(np.diff(counts, prepend=-1) | np.diff(found.at_least, prepend=False))
    lasts = np.append(firsts[1:], len(counts)) - 1
    shown = np.sort(np.argsort(found.low[firsts] - found.high[lasts], kind="stable")[:_MOST_LINES])
    yield from _what_was_tried(found)
    yield ""
    yield _COLUMNS.format(*_headings(found), "Categories")
    for first, last in zip(firsts[shown].tolist(), lasts[shown].tolist(), strict=True):
        if found.exact:
            low, high = rounded_inward(found.low[first], found.high[last], 4)
            high = "the end" if found.is_strict and last == len(counts) - 1 else high
        else:
            low, high, _ = found.span(first, last, 4)
        yield _COLUMNS.format(low, high, f"{'≥ ' if found.at_least[first] else ''}{counts[first]:,}")
    if len(shown) < len(firsts):
        yield f"These are the {len(shown)} widest of {len(firsts):,} ranges; --json lists every interval."
    if suggestion and suggestion.is_from_data:
        settings = (
            f"{'--rho ' if name == 'rho' else f'--set {name}='}{vigilance_text(value)}"
            for name, value in suggestion.parameters.items()
        )
        yield ""
        yield f"Suggested from the data: {' '.join(settings)}, which --rho auto takes."
    if plateaus := found.plateaus():
        yield ""
        yield f"Widest plateaus{'' if found.exact else ' found'} (width alone does not make one right):"
        for plateau in plateaus:
            span = found.span_of(plateau)
            yield (
                f"  {plateau.categories:,} categories {'wherever tried ' if span.has_gaps else ''}"
                f"from {span.first} to {span.last}, such as --rho {vigilance_text(plateau.rho)}"
            )

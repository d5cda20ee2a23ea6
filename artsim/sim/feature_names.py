"""What features are called on screen: the column `bill_length_mm` reads "bill length", in mm."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from artsim.core.model import AnyModel
from artsim.sim.dataset import Dataset
from artsim.sim.text import one_line
from artsim.sim.unit_words import split_unit

_IN_BRACKETS = re.compile(r"(.*\S)\s*[(\[]([^()\[\]]{1,12})[)\]]")
_NUMBERED = re.compile(r"[^\W\d]*[ _]?\d+")  # such as "column 7" and "x7"
_WORD_BREAKS = re.compile(r"[_\s]+|(?<=[^\W\d]{2})\.(?=[^\W\d])|(?<=[a-z]{2})(?=[A-Z][a-z])")


class FeatureName(NamedTuple):
    name: str
    unit: str = ""

    @property
    def title(self) -> str:
        """Such as "bill length (mm)"."""
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def before_value(self) -> str:
        """A name that ends in a number would run into the value."""
        return f"{self.name} is" if self.name[-1].isdigit() else self.name


def feature_names(data: Dataset) -> tuple[FeatureName, ...]:
    """One for each feature. Those without a name are numbered."""
    return _names(data.feature_names or ("",) * data.features, data.grid, data.is_binary)


def feature_headers(data: Dataset) -> list[str]:
    """The headers of the features in an exported table."""
    return list(data.feature_names or (f"a{i + 1}" for i in range(data.features)))


def weight_headers(data: Dataset, model: AnyModel) -> list[str]:
    titles = feature_headers(data)
    if model.complement_coded:
        titles += [f"not {title}" for title in titles]
    return titles if len(titles) == model.components else [f"I{i + 1}" for i in range(model.components)]


def are_worth_naming(data: Dataset) -> bool:
    """Pixels are not: their picture says more."""
    if not data.is_patterns:
        return True
    return not data.grid and not all(map(_NUMBERED.fullmatch, data.feature_names or ()))


@lru_cache(maxsize=8)
def _names(headers: tuple[str, ...], grid: tuple[int, int] | None, are_bits: bool) -> tuple[FeatureName, ...]:
    def numbered(i: int) -> str:
        if grid:
            return f"row {i // grid[1] + 1}, column {i % grid[1] + 1}"
        return f"{'bit' if are_bits else 'feature'} {i + 1}"

    texts = [one_line(header).strip() or numbered(i) for i, header in enumerate(headers)]
    words = [_words(text) for text in texts]
    stems = Counter(tuple(each[:-1]) for each in words)
    names = [_read(text, each, stems[tuple(each[:-1])] > 1) for text, each in zip(texts, words, strict=True)]
    uses = Counter(names)
    return tuple(
        name if uses[name] == 1 else FeatureName(text) for name, text in zip(names, texts, strict=True)
    )


def _words(text: str) -> list[str]:
    words = list(filter(None, _WORD_BREAKS.split(text))) or [text]
    is_run_together = len(words) > len(text.split())
    return [word.lower() if is_run_together and word[1:].islower() else word for word in words]


def _read(text: str, words: list[str], has_siblings: bool) -> FeatureName:
    """Among siblings, such as `colour_r` and `colour_g`, a single letter is no unit."""
    column, equals, value = text.partition("=")
    if equals and column and value:  # one value of a column of words
        return FeatureName(f"{' '.join(_words(column))} = {value.strip()}")
    if (parts := _IN_BRACKETS.fullmatch(text)) and not parts[2].isdigit():
        return FeatureName(" ".join(_words(parts[1])), parts[2])
    name, unit = split_unit(words)
    is_suffix_of_sibling = has_siblings and len(words[-1]) == 1 and "/" not in unit
    return FeatureName(" ".join(words)) if is_suffix_of_sibling else FeatureName(" ".join(name), unit)

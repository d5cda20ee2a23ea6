"""The models as scikit-learn estimators."""

from artsim.estimators.signatures import ART1, FuzzyART

__all__ = ["ART1", "FuzzyART"]

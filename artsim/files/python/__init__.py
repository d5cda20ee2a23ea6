"""Experiments as Python gives them: from the arguments of `artsim.run`, and back to lines of code."""

"""From an experiment in the window to the call of `artsim.run` that repeats it."""

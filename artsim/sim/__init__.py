"""Experiments, their runs, and the frames that the window draws."""

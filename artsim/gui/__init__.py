"""The window. Qt is imported here and nowhere else."""

# numba and pyqtgraph import its parts in opposite orders, which fails if two threads do so at once.
import colorama  # noqa: F401

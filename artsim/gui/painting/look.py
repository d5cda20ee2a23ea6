"""The earlier name of `CellLayout`, which the preview still imports."""

from artsim.gui.painting.cell_layout import CellLayout

Look = CellLayout

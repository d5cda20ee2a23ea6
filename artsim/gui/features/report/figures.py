"""The window's panels as a report's figures."""

from PySide6.QtGui import QPicture

from artsim.files.solution.blocks import Block, Figure
from artsim.gui.features.export.offscreen import open_offscreen
from artsim.gui.features.export.spec import ExportSpec, least_size, suits
from artsim.gui.state.view_state import ViewState
from artsim.gui.state.worker import Job

FULL_WIDTH = 880  # a panel that is laid out so wide fills the page's width
_SIZES = {"data": (600, 520), "accuracy": (FULL_WIDTH, 400)}


def is_shown(block: Block, view: ViewState) -> bool:
    """The vigilance map may take long, so it is there only if the window has it open."""
    if not isinstance(block, Figure):
        return True
    return suits(block.panel, block.frame.model) and (block.panel != "map" or view.shows_map)


def figure_spec(figure: Figure, view: ViewState) -> ExportSpec:
    """Of the window's view, only the choices of what to show are kept."""
    size = _SIZES.get(figure.panel) or (FULL_WIDTH, least_size(figure.panel)[1])
    kept = ViewState(
        axes=view.axes,
        territories=bool(view.territories),  # unasked, they are not worth the compiler's time
        map_measure=view.map_measure,
        weights_form=view.weights_form,
        test_conditions=view.test_conditions,
    )
    return ExportSpec(size, figure.panel, kept, size)


def recorded(figure: Figure, spec: ExportSpec) -> Job[QPicture]:
    """The figure's strokes, to be played on a page."""
    picture = QPicture()
    with open_offscreen(figure.frame, spec) as offscreen:
        yield from offscreen.prepare()
        yield from offscreen.paint_vectors(picture)
    return picture

"""The canvas's tools, and which of them can be used."""

from enum import StrEnum

from artsim.gui.panels.points.projection import Projection, plots_target
from artsim.gui.state.session import Session


class Tool(StrEnum):
    SELECT = "Select"
    ADD = "Add"
    SPRAY = "Spray"
    ERASE = "Erase"
    TAG = "Tag"
    PRESENT = "Present"
    PROBE = "Probe"


KEYS = dict(zip(Tool, "VASETPB", strict=True))
HINTS = {
    Tool.SELECT: "Drag to select rows. Click a point to see its search",
    Tool.ADD: "Click to add a point. Drag one to move it; click it to see its search",
    Tool.SPRAY: "Hold the button to scatter points",
    Tool.ERASE: "Brush points out",
    Tool.TAG: "Brush over points to give them the chosen class",
    Tool.PRESENT: "Click a place: the network, as it stands, searches and learns it",
    Tool.PROBE: "Click a place: the network searches, and learns nothing",
}


def takes_classes(session: Session) -> bool:
    return bool(session.frame.model.teacher) and not plots_target(session.frame.experiment)


def offered_tools(session: Session) -> list[Tool]:
    return [tool for tool in Tool if tool is not Tool.TAG or takes_classes(session)]


def usable_tools(session: Session) -> list[Tool]:
    """On principal components a place is no row, so none can be added."""
    off = (Tool.ADD, Tool.SPRAY) if Projection.of(session).components else ()
    return [tool for tool in offered_tools(session) if tool not in off]


def chosen_tool(session: Session) -> Tool:
    """For loaded data the default is Select, which changes nothing."""
    usual = Tool.SELECT if session.frame.data.is_loaded else Tool.ADD
    tool = Tool(session.view.tool or usual)
    usable = usable_tools(session)
    return next(each for each in (tool, usual, Tool.SELECT) if each in usable)

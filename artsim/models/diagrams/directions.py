"""Two directions as arrows, in the plane that holds them both."""

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.diagram.figures import Line, Plot, Tone
from artsim.core.diagram.moment import Moment
from artsim.models.vectors import angles

_UP = np.pi / 2
_ARC_POINTS = 16


def angle_between(m: Moment, I: Floats, w: Floats | None, names: tuple[str, str], allowed: float = 0) -> Plot:
    """The input points up, in a wedge of the angle that is `allowed` to each side."""
    lines = []
    is_secret = m.viewpoint.hides_future and not m.comparison  # the wedge would tell the verdict
    if allowed and not is_secret:
        arc = _on_circle(_UP + np.linspace(-allowed, allowed, _ARC_POINTS))
        lines.append(Line(np.vstack([(0.0, 0.0), arc]), tone=Tone.IDLE, is_filled=True))
    apart = 0.0
    if w is not None and w.any():
        apart = float(angles(I, w))
        lines.append(_arrow(_UP - apart, names[1], m.active))
    if I.any():
        lines.append(_arrow(_UP, names[0]))
    left = -max(0.4, np.sin(allowed) + 0.05)
    bottom = min(0.0, np.cos(apart)) - 0.05
    return Plot(tuple(lines), across=(float(left), 1.25), up=(float(bottom), 1.25), is_square=True)


def _on_circle(angle: Floats) -> Floats:
    return np.column_stack([np.cos(angle), np.sin(angle)])


def _arrow(angle: float, name: str, category: int | None = None) -> Line:
    return Line(np.vstack([(0.0, 0.0), _on_circle(np.array([angle]))]), category, is_arrow=True, words=name)

"""Shades each place by the category, or the class, that would take it now."""

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from artsim.analysis.territories import territories
from artsim.core.arrays import Ints
from artsim.core.progress import Progress
from artsim.gui.painting.images import image_of
from artsim.gui.panels.points.plane import Plane, point_in_slice
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker

_WORK = 40_000_000  # weight reads for one picture, which sets its resolution


class Territories(QObject):
    ready = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._worker = Worker(self)
        self._asked: tuple[object, ...] = ()
        self._image: QImage | None = None

    def image(self, plane: Plane, wait: bool = False) -> QImage | None:
        """None while it is computed: an old picture is never shown as the current one."""
        frame = self._session.frame
        theme = self._session.theme
        network = frame.network
        through = point_in_slice(frame)
        if (key := (network, plane, theme, through.tobytes())) == self._asked:
            return self._image
        self._asked = key
        self._image = None
        side = int(np.clip((_WORK / network.model.work(network.count)) ** 0.5, 40, plane.rect.width() / 1.5))
        scale = plane.projection.scale(frame.experiment)
        shares = (np.arange(side)[:, None] + 0.5) / side
        diagonal = shares * plane.rect.size().toTuple() + plane.rect.topLeft().toTuple()
        x, y = (scale.low + (diagonal - plane.origin) / plane.size * scale.span).T

        def work(report: Progress) -> Ints:
            return territories(network, plane.axes, x, y, through.astype(float), report)

        def show(owners: Ints) -> None:
            if frame.experiment.outputs.is_continuous or frame.model.joins:
                owners = np.where(
                    owners >= 0, np.append(frame.run.colour_indices, 0)[np.maximum(owners, 0)], owners
                )
            tints = theme.territory_tints()
            argb = np.where(owners >= 0, tints[owners % len(tints)], np.uint32(0))
            # Colours repeat, so borders are drawn too.
            border = theme.window.rgba()
            argb[1:][owners[1:] != owners[:-1]] = border
            argb[:, 1:][owners[:, 1:] != owners[:, :-1]] = border
            self._image = image_of(argb)
            self.ready.emit()

        self._worker.cancel()
        self._worker.submit(work, show, wait_seconds=60 if wait else 0.008)
        return self._image

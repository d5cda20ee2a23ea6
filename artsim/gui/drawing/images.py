"""Between arrays of ARGB values and QImages."""

import numpy as np
from PySide6.QtGui import QImage

from artsim.core.arrays import Array


def image_of(argb: Array) -> QImage:
    height, width = argb.shape
    return QImage(
        np.ascontiguousarray(argb).data, width, height, QImage.Format.Format_ARGB32_Premultiplied
    ).copy()


def argb_of(image: QImage) -> Array:
    if image.format() != QImage.Format.Format_RGB32:
        image = image.convertToFormat(QImage.Format.Format_ARGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()

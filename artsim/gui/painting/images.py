"""QImages: blank, or from and to arrays of ARGB values."""

import numpy as np
from PySide6.QtGui import QImage

from artsim.core.arrays import Array


def blank_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def image_of(argb: Array) -> QImage:
    height, width = argb.shape
    return QImage(
        np.ascontiguousarray(argb).data, width, height, QImage.Format.Format_ARGB32_Premultiplied
    ).copy()


def argb_of(image: QImage) -> Array:
    if image.format() != QImage.Format.Format_RGB32:
        image = image.convertToFormat(QImage.Format.Format_ARGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()

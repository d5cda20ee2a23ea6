"""Images of what was painted, kept so that it need not be painted again."""

from collections.abc import Callable, Hashable

from PySide6.QtGui import QImage

_MOST_BYTES = 24 << 20
_MOST_IMAGES = 1000


class ImageCache:
    def __init__(self) -> None:
        self._images: dict[Hashable, QImage] = {}  # the least recently used first
        self._bytes = 0

    def get(self, key: Hashable, make: Callable[[], QImage]) -> QImage:
        if (image := self._images.pop(key, None)) is None:
            image = make()
            self._bytes += image.sizeInBytes()
        self._images[key] = image
        while self._bytes > _MOST_BYTES or len(self._images) > _MOST_IMAGES:
            self._bytes -= self._images.pop(next(iter(self._images))).sizeInBytes()
        return image


image_cache = ImageCache()

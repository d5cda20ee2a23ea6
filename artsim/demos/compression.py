"""A picture is cut into blocks, and Fuzzy ART's categories become the code book for them."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array
from artsim.core.progress import Progress, silent
from artsim.core.scale import Scale
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment

BLOCK = 4  # pixels a side
LONGEST_SIDE = 384  # a larger picture is shrunk first, so that the demo keeps up with the slider
SAMPLE_CREDIT = "Photo: danielbuechele, CC BY 2.0"

_VALUES = BLOCK * BLOCK * 3


class Compressed(NamedTuple):
    rho: float
    original: Array
    picture: Array  # as the code book gives it back
    categories: int
    size: int  # in bytes: the code book, and each block's category number
    error: float  # root mean square, in levels of 0 to 255

    @property
    def share(self) -> float:
        """Of the original's three bytes a pixel."""
        return self.size / self.picture.size


@cache
def sample_picture() -> Array:
    from sklearn.datasets import load_sample_image

    return prepared(load_sample_image("china.jpg"))


def prepared(picture: Array) -> Array:
    """Height × width × RGB bytes, no larger than the limit and with whole blocks."""
    from PIL import Image

    height, width, _ = picture.shape
    shrink = min(1, LONGEST_SIDE / max(height, width))
    size = [BLOCK * max(1, round(side * shrink / BLOCK)) for side in (width, height)]
    return np.asarray(Image.fromarray(picture).resize(size, Image.Resampling.LANCZOS))


def picture_blocks(picture: Array | None = None, rho: float = 0.8) -> Experiment:
    picture = sample_picture() if picture is None else picture
    blocks = picture.reshape(len(picture) // BLOCK, BLOCK, -1, BLOCK, 3).swapaxes(1, 2).reshape(-1, _VALUES)
    data = Dataset.of(blocks / 255, "Blocks of a picture", scale=Scale.unit(_VALUES))
    return Experiment.of(data, find_model("fuzzy-art"), rho=rho).edited(epochs=1)


def compress(picture: Array, rho: float, progress: Progress = silent) -> Compressed:
    """One pass. A category's entry in the book is the mean of its blocks."""
    experiment = picture_blocks(picture, rho)
    network = experiment.network()
    codes = network.train(experiment.inputs, None, progress).winners
    sums = np.zeros((network.count, _VALUES))
    np.add.at(sums, codes, experiment.inputs)
    book = np.round(255 * sums / np.bincount(codes)[:, None]).astype(np.uint8)
    blocks = book[codes].reshape(len(picture) // BLOCK, -1, BLOCK, BLOCK, 3)
    decoded = blocks.swapaxes(1, 2).reshape(picture.shape)
    size = book.size + math.ceil(len(codes) * (len(book) - 1).bit_length() / 8)
    error = math.sqrt(np.mean((decoded - picture.astype(float)) ** 2))
    return Compressed(rho, picture, decoded, len(book), size, error)

"""Silhouettes and faces that are drawn from numbers. No two sightings of one are quite alike."""

import numpy as np

from artsim.core.arrays import Floats

FACE_SHAPE = 24, 20
_SIDE = 20
_FINE = 4  # a silhouette is drawn so many times larger, for smooth edges

# From above, the right half of each, from the nose to the tail.
AIRCRAFT = {
    "airliner": "0,-9 1,-7 1,-2 9,2 9,3.5 1,1.5 1,6 4,8 4,9 0,8.5",
    "delta": "0,-9 1,-5 8,7 1,7 0,8.5",
    "glider": "0,-7 .8,-4 9.5,-4 9.5,-2 .7,-1.5 .6,6 3,6 3,7.5 0,7.5",
    "unknown": "0,-9 1.2,-6 1.5,1 8,-3 8.5,-1.5 2,5.5 2,7 4,9 0,8",
}


def silhouette(name: str, rng: np.random.Generator) -> Floats:
    """A little turned, shifted and resized, and with specks of noise."""
    from PIL import Image, ImageDraw

    half = np.array([complex(*map(float, pair.split(","))) for pair in AIRCRAFT[name].split()])
    outline = np.append(half, -half[::-1].conj()) * rng.normal(0.95, 0.03) * np.exp(1j * rng.normal(0, 0.07))
    outline = (outline + complex(*rng.normal(_SIDE / 2, 0.3, 2))) * _FINE
    image = Image.new("L", (_SIDE * _FINE,) * 2)
    ImageDraw.Draw(image).polygon([(each.real, each.imag) for each in outline], 255)
    specks = (rng.random((_SIDE, _SIDE)) < 0.03) * rng.random((_SIDE, _SIDE))
    return np.asarray(np.maximum(np.asarray(image.reduce(_FINE)) / 255, specks)).round(2)


def face(person: int, rng: np.random.Generator) -> Floats:
    """As darkness. The person fixes its features; the pose, the mouth and the light vary."""
    width, hair, fringe, eyes, brows, beard, length = np.random.default_rng([7, person]).random(7)
    y, x = np.mgrid[: FACE_SHAPE[0], : FACE_SHAPE[1]] - (np.array(FACE_SHAPE)[:, None, None] - 1) / 2
    x, y = x + rng.normal(0, 0.3), y + rng.normal(0, 0.3)

    def oval(across: float, down: float, half_width: float, half_height: float) -> Floats:
        distance = np.hypot((abs(x) - across) / half_width, (y - down) / half_height)
        return np.asarray(((1 - distance) * min(half_width, half_height) + 0.5).clip(0, 1))

    head = oval(0, 1, 5.8 + 1.8 * width, 9.5)
    layers = (
        (oval(0, -3 + 4 * length, 7.5 + 2 * width, 8 + 4 * length), 0.45 + 0.5 * hair),
        (head * (y + 7.5 - 4 * fringe).clip(0, 1), 0.2),
        (head * (y - 4).clip(0, 1) * (beard > 0.65), 0.45 + 0.4 * hair),
        (oval(2.3 + eyes, -2.4, 1.9, 0.4 + 0.5 * brows), 0.75),
        (oval(2.3 + eyes, -0.3, 1.1, 0.9), 0.95),
        (oval(0, 2.6, 0.9, 0.6), 0.45),
        (oval(0, 5.8, rng.uniform(1.8, 3), rng.uniform(0.5, 1.2)), 0.8),
    )
    picture = np.full(FACE_SHAPE, 0.04)
    for cover, darkness in layers:
        picture += cover * (darkness - picture)
    return np.asarray(
        (picture + rng.normal(0, 0.006) * x + rng.normal(0, 0.02, FACE_SHAPE)).clip(0, 1)
    ).round(2)

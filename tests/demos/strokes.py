"""The ten digits as pen strokes, written by a model: x to the right, y down, about 6 wide and 10 high."""

import numpy as np


def arc(x, y, rx, ry, start, stop):
    angles = np.radians(np.linspace(start, stop, 16))
    return list(zip((x + rx * np.cos(angles)).tolist(), (y - ry * np.sin(angles)).tolist(), strict=True))


STROKES = {
    0: [arc(3, 5, 3, 5, 90, 450)],
    1: [[(3, 0), (3, 10)]],
    2: [[*arc(3, 2.7, 2.7, 2.7, 170, -30), (0, 10), (6, 10)]],
    3: [arc(2.8, 2.4, 2.6, 2.4, 150, -90) + arc(2.8, 7.4, 3, 2.6, 90, -150)],
    4: [[(3, 0), (0, 6.5), (6.5, 6.5)], [(5, 2), (4.5, 10)]],
    5: [[(5.5, 0), (1, 0), (0.6, 4.6), *arc(2.7, 7, 3, 3, 125, -150)]],
    6: [[(4, 0), (1.5, 2.5), *arc(3, 7.3, 2.9, 2.7, 180, 530)]],
    7: [[(0, 0), (6, 0), (2, 10)]],
    8: [arc(3, 2.3, 2.4, 2.3, -90, 270), arc(3, 7.3, 2.9, 2.7, 90, 450)],
    9: [[*arc(3, 2.7, 2.8, 2.7, 0, 360), (5.6, 7), (4, 9.6), (1, 10)]],
}

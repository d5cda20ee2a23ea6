"""A robot with five range sensors. Simplified Fuzzy ARTMAP steers it, and learns only from corrections."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.network import Network
from artsim.core.progress import Progress, silent
from artsim.core.scale import Scale
from artsim.core.supervision import supervised
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment

COMMANDS = ("straight", "left", "right")
STRAIGHT, LEFT, RIGHT = range(3)
SENSORS = np.radians([70, 35, 0, -35, -70])  # from its heading; y points up
RANGE = 3.0
RADIUS = 0.22
WIDTH, HEIGHT = 10, 7  # of a room

_SENSOR_NAMES = ("far left", "left", "ahead", "right", "far right")
_STEP = 0.14
_TURNS = (0, 0.2, -0.2)  # of each command, in one step
_MOST_STEPS = 400
_MOST_CORRECTIONS = 30
_WARNING_STEPS = 9  # so long before a crash, the teacher looks for the mistake


class Room(NamedTuple):
    """A course round an island."""

    name: str
    outer: Floats
    island: Floats
    start: tuple[float, float, float]  # x, y and heading

    @property
    def walls(self) -> Floats:
        """Segments × their two ends × (x, y)."""
        return np.concatenate(
            [np.stack([each, np.roll(each, -1, 0)], 1) for each in (self.outer, self.island)]
        )


ROOMS = (
    Room(
        "Room A",
        np.array([(1.2, 0), (8.8, 0), (10, 1.2), (10, 5.8), (8.8, 7), (1.2, 7), (0, 5.8), (0, 1.2)]),
        np.array([(2.4, 2.3), (7.6, 2.3), (7.6, 4.7), (2.4, 4.7)]),
        (3, 1.1, 0),
    ),
    Room(
        "Room B",
        np.array([(0, 0), (3.6, 0), (5, 1.5), (6.4, 0), (10, 0), (10, 7), (2.2, 7), (0, 4.6)]),
        np.array([(2, 2), (3, 2), (5, 3.7), (7, 2), (8, 2), (8, 5), (3.2, 5), (2, 3.7)]),
        (3.6, 6, 0),
    ),
)


class Drive(NamedTuple):
    poses: Floats  # x, y and heading, at each step
    readings: Floats  # the sensors there, in shares of their range
    commands: list[int]
    has_lapped: bool
    has_crashed: bool


class Correction(NamedTuple):
    room: int
    pose: Floats
    reading: Floats
    command: int


def _cross(a: Floats, b: Floats) -> Floats:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])


def sense(walls: Floats, pose: Floats) -> Floats:
    rays = np.column_stack([np.cos(pose[2] + SENSORS), np.sin(pose[2] + SENSORS)])[:, None]
    to_wall = walls[:, 0] - pose[:2]
    along = walls[:, 1] - walls[:, 0]
    with np.errstate(divide="ignore", invalid="ignore"):  # a ray may be parallel to a wall
        distances = _cross(to_wall, along) / _cross(rays, along)
        shares = _cross(to_wall, rays) / _cross(rays, along)
    is_hit = (distances >= 0) & (shares >= 0) & (shares <= 1)
    return np.asarray(np.min(distances, axis=1, where=is_hit, initial=RANGE) / RANGE).round(2)


def _touches(walls: Floats, place: Floats) -> bool:
    along = walls[:, 1] - walls[:, 0]
    away = place - walls[:, 0]
    shares = ((away * along).sum(axis=1) / (along**2).sum(axis=1)).clip(0, 1)
    return bool(np.linalg.norm(away - shares[:, None] * along, axis=1).min() < RADIUS)


def drive(network: Network, room: Room, progress: Progress = silent) -> Drive:
    """Until it has gone round the island or hit a wall. Without an answer it goes straight."""
    walls = room.walls
    centre = complex(*room.island.mean(axis=0))
    poses = [np.array(room.start, float)]
    readings = [sense(walls, poses[0])]
    commands: list[int] = []
    turned = 0.0
    has_crashed = False
    while abs(turned) < 2 * math.pi and not has_crashed and len(commands) < _MOST_STEPS:
        progress()
        x, y, heading = poses[-1].tolist()
        commands.append(max(STRAIGHT, int(supervised(network).predict(readings[-1][None], None)[0])))
        heading += _TURNS[commands[-1]]
        pose = np.array([x + _STEP * math.cos(heading), y + _STEP * math.sin(heading), heading])
        turned += float(np.angle((complex(*pose[:2]) - centre) / (complex(x, y) - centre)))
        has_crashed = _touches(walls, pose[:2])
        poses.append(pose)
        readings.append(sense(walls, pose))
    return Drive(np.array(poses), np.array(readings), commands, abs(turned) >= 2 * math.pi, has_crashed)


def steered(drive: Drive, towards: Floats) -> tuple[Floats, int]:
    """The reading at the step nearest to a place, and the command that turns to that place."""
    k = int(np.linalg.norm(drive.poses[:, :2] - towards, axis=1).argmin())
    x, y, heading = drive.poses[k]
    side = float(_cross(np.array([math.cos(heading), math.sin(heading)]), towards - (x, y)))
    return drive.readings[k], STRAIGHT if abs(side) < RADIUS / 2 else LEFT if side > 0 else RIGHT


def _advice(reading: Floats) -> int:
    """The teacher turns to the more open side when a wall is near."""
    if reading[2] > 0.55 and reading[[1, 3]].min() > 0.3 and reading.min() > 0.15:
        return STRAIGHT
    return LEFT if reading[:2].sum() > reading[3:].sum() else RIGHT


def _mistake(room: int, failed: Drive) -> Correction:
    """The first command shortly before the crash that the teacher would not have given, or else the last."""
    wrong = [k for k, command in enumerate(failed.commands) if command != _advice(failed.readings[k])]
    k = next((k for k in wrong if k >= len(failed.commands) - _WARNING_STEPS), wrong[-1])
    return Correction(room, failed.poses[k], failed.readings[k], _advice(failed.readings[k]))


def _experiment_of(corrections: Sequence[Correction]) -> Experiment:
    data = Dataset.of(
        np.reshape([each.reading for each in corrections], (-1, len(SENSORS))),
        "A robot's corrections",
        scale=Scale.unit(len(SENSORS)),
        feature_names=_SENSOR_NAMES,
        class_names=COMMANDS,
        classes=[each.command for each in corrections],
    )
    return Experiment.of(data, find_model("sfam")).edited(epochs=1)


@cache
def corrections() -> tuple[Correction, ...]:
    """One after each failed drive: in room A until it laps that, and then in room B alone."""
    given: list[Correction] = []
    network = _experiment_of(given).network()
    for k, room in enumerate(ROOMS):
        while not (attempt := drive(network, room)).has_lapped and len(given) < _MOST_CORRECTIONS:
            given.append(correction := _mistake(k, attempt))
            network.train(correction.reading[None], None, None, np.array([correction.command]))
    return tuple(given)


@cache
def steering() -> Experiment:
    return _experiment_of(corrections())

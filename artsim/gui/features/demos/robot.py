"""The robot in two rooms, steered by the network as it stands at the session's position."""

import math
from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QVariantAnimation
from PySide6.QtGui import QMouseEvent

from artsim.core.arrays import Floats
from artsim.core.numbers import counted
from artsim.core.progress import Progress
from artsim.demos import robot
from artsim.demos.robot import COMMANDS, ROOMS, Correction, Drive, Room
from artsim.gui.features.demos.demo import Demo
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.theme import faded
from artsim.gui.state.session import Session
from artsim.gui.state.settings import get_setting
from artsim.gui.widgets.panel import is_offscreen
from artsim.sim import edits, navigation
from artsim.sim.training import compute

_GAP = 28
_MILLISECONDS_A_STEP = 22
_FOOT = 54


class Driving(NamedTuple):
    drives: list[Drive]  # one for each room
    given: list[Correction]  # the prepared corrections that it has learned so far
    own: int  # how many of the user's
    categories: int

    @property
    def corrections(self) -> str:
        return counted(len(self.given) + self.own, "correction")


def _outcome(drive: Drive) -> str:
    return "a full lap" if drive.has_lapped else "hits the wall" if drive.has_crashed else "loses its way"


class Robot(Demo[Driving]):
    name = "A robot learns to steer"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rooms: list[QRectF] = []
        self.step = math.inf  # as far as the drives are drawn
        self.motion = QVariantAnimation(self)
        self.motion.valueChanged.connect(self._draw_to)
        session.moved.connect(self.refresh)

    @property
    def _has_robot(self) -> bool:
        """Whether the session's experiment is the robot's. Otherwise the prepared one is shown, trained."""
        frame = self.session.frame
        is_alike = frame.data.class_names == COMMANDS and frame.data.features == len(robot.SENSORS)
        return is_alike and bool(frame.model.teacher)

    def subject(self) -> object:
        return self.session.frame.run, self.session.frame.done

    def job(self, rho: float) -> Callable[[Progress], Driving]:
        frame = self.session.frame if self._has_robot else None
        shown = None
        if frame:
            shown = deepcopy(frame.run.network_after(frame.done)), frame.run.sources(np.arange(frame.done))
        rows = frame.data.rows if frame else 0

        def drive_in_rooms(progress: Progress) -> Driving:
            prepared = robot.corrections()
            network, sources = shown or (compute(robot.steering()).network, np.arange(len(prepared)))
            learned = np.unique(sources).tolist()
            given = [prepared[k] for k in learned if k < min(rows or len(prepared), len(prepared))]
            drives = [robot.drive(network, room, progress) for room in ROOMS]
            return Driving(drives, given, len(learned) - len(given), network.count)

        return drive_in_rooms

    def receive(self, found: Driving) -> None:
        super().receive(found)
        self.motion.stop()
        steps = max(len(drive.commands) for drive in found.drives)
        if get_setting("reduced_motion", bool) or is_offscreen(self):
            self._draw_to(steps)
            return
        self.motion.setKeyValues([(0, 0), (1, steps)])
        self.motion.setDuration(steps * _MILLISECONDS_A_STEP)
        self.motion.start()

    def _draw_to(self, step: int) -> None:
        self.step = step
        self.update()

    def describe(self, found: Driving) -> str:
        outcomes = (
            f"{room.name}: {_outcome(drive)}." for room, drive in zip(ROOMS, found.drives, strict=True)
        )
        return f"After {found.corrections}. {' '.join(outcomes)}"

    def _placed(self, k: int, points: Floats) -> Floats:
        rect = self.rooms[k]
        return np.asarray(points * (1, -1) * rect.width() / robot.WIDTH + (rect.left(), rect.bottom()))

    def paint_result(self, pen: Pen, area: QRectF, found: Driving) -> None:
        unit = min((area.width() - _GAP) / 2 / robot.WIDTH, (area.height() - 26 - _FOOT) / robot.HEIGHT)
        width, height = robot.WIDTH * unit, robot.HEIGHT * unit
        left = area.center().x() - width - _GAP / 2
        top = area.top() + 26 + (area.height() - 26 - _FOOT - height) / 2
        self.rooms = [QRectF(left + k * (width + _GAP), top, width, height) for k in range(len(ROOMS))]
        for k, room in enumerate(ROOMS):
            self._paint_room(pen, k, room, found)
        x, y = left, top + height + 22
        for command, name in enumerate(COMMANDS):
            pen.stroke([(x, y), (x + 18, y)], pen.category(command), 3)
            x = pen.text(x + 24, y, name, 13) + 16
        summary = f"{found.corrections}, {counted(found.categories, 'category')}"
        pen.text(self.rooms[-1].right(), y, summary, 13, bold=True, anchor=RIGHT)
        if self._has_robot and not self.session.view.is_figure:
            pen.text(left, y + 21, "Click beside its path to steer it that way there.", 11, pen.theme.muted)

    def _paint_room(self, pen: Pen, k: int, room: Room, found: Driving) -> None:
        theme = pen.theme
        rect = self.rooms[k]
        drive = found.drives[k]
        given = [(number, each) for number, each in enumerate(found.given, 1) if each.room == k]
        pen.heading(
            rect.left(), rect.top() - 16, room.name, f"{counted(len(given), 'correction')} here", rect.right()
        )
        pen.polygon(self._placed(k, room.outer).tolist(), theme.panel, theme.muted, 2)
        pen.polygon(self._placed(k, room.island).tolist(), theme.off, theme.muted, 2)
        step = int(min(self.step, len(drive.commands)))
        path = self._placed(k, drive.poses[: step + 1, :2]).tolist()
        for start, end, command in zip(path, path[1:], drive.commands, strict=False):
            pen.stroke([start, end], pen.category(command), 3)
        for number, each in given:
            self._paint_correction(pen, k, number, each)
        has_ended = step == len(drive.commands)
        self._paint_robot(pen, k, drive.poses[step], drive.readings[step], has_ended and drive.has_crashed)
        if has_ended:
            pen.verdict(rect.right(), rect.top() - 16, _outcome(drive), drive.has_lapped, 14, anchor=RIGHT)

    def _paint_correction(self, pen: Pen, k: int, number: int, correction: Correction) -> None:
        x, y = self._placed(k, correction.pose[:2]).tolist()
        colour = pen.category(correction.command)
        pen.circle(x, y, 5, pen.theme.window, colour, 2.5)
        words = f"{number}: {COMMANDS[correction.command]}"
        y += 16 if number % 2 else -16  # two in a row are often close together
        width = text_width(words, 12, True) + 10
        pen.box(QRectF(x - width / 2, y - 9, width, 18), pen.theme.window, colour, 9)
        pen.text(x, y, words, 12, bold=True, anchor=CENTRE)

    def _paint_robot(self, pen: Pen, k: int, pose: Floats, reading: Floats, has_crashed: bool) -> None:
        theme = pen.theme
        angles = pose[2] + robot.SENSORS
        ends = pose[:2] + np.column_stack([np.cos(angles), np.sin(angles)]) * reading[:, None] * robot.RANGE
        x, y = self._placed(k, pose[:2]).tolist()
        for end in self._placed(k, ends).tolist():
            pen.stroke([(x, y), end], faded(theme.ink, 0.35), 1)
            pen.circle(end[0], end[1], 2.2, theme.muted)
        radius = robot.RADIUS * self.rooms[k].width() / robot.WIDTH
        pen.circle(x, y, radius, theme.reset if has_crashed else theme.ink, theme.window, 1.5)
        pen.circle(
            x + radius * 0.5 * math.cos(pose[2]), y - radius * 0.5 * math.sin(pose[2]), 2.2, theme.window
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self.place(event)
        for k, rect in enumerate(self.rooms):
            if rect.contains(at) and self.found and self._has_robot and not self.session.is_computing:
                offset = (at - rect.bottomLeft()) * robot.WIDTH / rect.width()
                self._correct(*robot.steered(self.found.drives[k], np.array([offset.x(), -offset.y()])))

    def _correct(self, reading: Floats, command: int) -> None:
        experiment, bookmark = edits.present_now(self.session.frame, reading, "", COMMANDS[command])
        self.session.jump_to("Correct the Robot", experiment, bookmark._replace(step=navigation.LAST))

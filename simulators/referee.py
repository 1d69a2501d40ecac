"""Judging the robots by the simulator's truth, which control code never sees."""

import asyncio
import itertools
import math
from typing import NamedTuple

from calibration.pose import Pose
from simulators.world import World

_LOOK_EVERY_S = 0.04


class Miss(NamedTuple):
    """How far from its target a robot ended a move."""

    mm: float
    deg: float
    right_cell: bool


class Referee:
    """Contact means that two turning circles overlap, which is sooner than bodies touch."""

    def __init__(self, world: World) -> None:
        self.misses: list[Miss] = []
        self.least_gap_mm = math.inf
        """Between any two turning circles so far; negative is contact."""
        self.least_margin_mm = math.inf
        """From any turning circle to the edge of the grid and apron; negative is overhang."""
        self.off_mat = False
        """Whether any wheel may have crossed that edge."""
        self._world = world
        self._timer = asyncio.get_running_loop().call_soon(self._look)

    def judge(self, name: str, target: Pose) -> None:
        mat, pose = self._world.mat, self._world.robots[name].pose
        right_cell = mat.cell_under(pose) == mat.cell_under(target)
        self.misses.append(Miss(pose.distance_mm(target), abs(pose.turn_deg(target)), right_cell))

    def close(self) -> None:
        self._timer.cancel()

    def _look(self) -> None:
        circles = [
            (robot.pose, robot.emulator.turning_circle_mm / 2)
            for robot in self._world.robots.values()
        ]
        for (one, one_mm), (other, other_mm) in itertools.combinations(circles, 2):
            self.least_gap_mm = min(self.least_gap_mm, one.distance_mm(other) - one_mm - other_mm)
        for pose, radius_mm in circles:
            margin_mm = self._world.mat.inside_mm(pose) - radius_mm
            self.least_margin_mm = min(self.least_margin_mm, margin_mm)
            self.off_mat |= margin_mm < -radius_mm / 3  # wheels lie within 2/3 of the radius
        self._timer = asyncio.get_running_loop().call_later(_LOOK_EVERY_S, self._look)

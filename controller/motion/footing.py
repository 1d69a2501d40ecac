"""Reading from sightings whether a child stands still, and on which tile. No I/O and no clock."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from calibration.mat import Mat
from calibration.pose import Pose, mean_pose
from controller.games.grid import Cell, Facing, Place
from vision.sightings import Sighting

_LEAST_SIGHTINGS = 3
_DRIFT_CELLS = 0.15  # between the halves of the period; a dawdling child covers twice that
_STRAY_CELLS = 0.4
_DRIFT_DEG = 18.0
_WANDER_CELLS = 0.16  # standard deviation of a head about its tile's centre; a guess
_DIAGONAL_ODDS = 3.0  # log-odds against a slip that is both a step and a sidestep


@dataclass(frozen=True)
class Footing:
    """Where someone has stood for a while."""

    pose: Pose
    last: Sighting

    @classmethod
    def of(cls, sightings: Sequence[Sighting], for_s: float, cell_mm: float) -> "Footing | None":
        """None unless the sightings cover most of `for_s`, and show no walking or turning."""
        if len(sightings) < _LEAST_SIGHTINGS:
            return None
        if sightings[-1].time_s - sightings[0].time_s < 0.6 * for_s:
            return None
        poses, half = [seen.pose for seen in sightings], len(sightings) // 2
        early, late = mean_pose(poses[:half]), mean_pose(poses[half:])
        if (
            early.distance_mm(late) > _DRIFT_CELLS * cell_mm
            or abs(early.turn_deg(late)) > _DRIFT_DEG
        ):
            return None
        middle = mean_pose(poses)
        if any(middle.distance_mm(pose) > _STRAY_CELLS * cell_mm for pose in poses):
            return None
        return cls(middle, sightings[-1])

    def place(self, mat: Mat, expected: Place, odds: float) -> Place:
        """The likeliest tile, given log-odds in favour of the expected one, and the facing.

        One camera errs mostly along its line of sight, which from a corner is a diagonal, while
        wrong steps run along rows and columns. Weighing that tells them apart.
        """
        column, row = mat.cell_under(self.pose)
        nearby = [Cell(column + east, row + north) for east in (-1, 0, 1) for north in (-1, 0, 1)]
        wander_mm = _WANDER_CELLS * mat.cell_mm
        along_mm = math.hypot(wander_mm, self.last.sigma_mm)
        across_mm = along_mm
        if self.last.sight_deg is not None and self.last.across_mm is not None:
            across_mm = math.hypot(wander_mm, self.last.across_mm)
        sight = self.pose._replace(heading_deg=self.last.sight_deg or 0.0)

        def unlikeliness(cell: Cell) -> float:
            ahead_mm, aside_mm = sight.offset_mm(mat.centre(*cell))
            differences = (cell.column != expected.cell.column) + (cell.row != expected.cell.row)
            prior = (-odds, 0.0, _DIAGONAL_ODDS)[differences]
            return ((ahead_mm / along_mm) ** 2 + (aside_mm / across_mm) ** 2) / 2 + prior

        return Place(min(nearby, key=unlikeliness), Facing.nearest(self.pose.heading_deg))

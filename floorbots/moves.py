"""A script's moves on the grid, each checked before any robot is asked to make it."""

from collections.abc import Mapping

from controller.core.grid import Cell, Facing, Place, Size
from controller.motion import rearrange
from controller.motion.choreography import Action


class Blocked(Exception):
    """A move would leave the grid or meet another robot. No robot has begun it."""


class MovePlan:
    """Each method adds a whole move, or raises Blocked and adds nothing."""

    def __init__(self, size: Size, starts: Mapping[str, Place]) -> None:
        self.starts = dict(starts)
        self.ends = dict(starts)
        self.actions: list[Action] = []
        self._size = size

    def check_starts(self) -> None:
        for name, place in self.starts.items():
            self._check_free(name, place.cell)

    def drive(self, name: str, cells: int) -> None:
        """Backwards if `cells` is negative."""
        cell, facing = self.ends[name]
        way = []
        for _ in range(abs(cells)):
            way.append(cell := cell.towards(facing if cells > 0 else facing.opposite))
            self._check_free(name, cell)
        for cell in way:
            self._add(name, Place(cell, facing))

    def turn(self, name: str, quarters_left: int) -> None:
        for _ in range(abs(quarters_left)):
            cell, facing = self.ends[name]
            self._add(name, Place(cell, facing.left if quarters_left > 0 else facing.right))

    def go_to(self, name: str, goal: Cell, facing: Facing | None) -> None:
        """Round the other robots, which stay where they are."""
        self._check_free(name, goal)
        others = {it.cell for other, it in self.ends.items() if other != name}
        free = set(self._size.cells()) - others
        found = rearrange.plan({name: self.ends[name].cell}, [{name: {goal}}], free)
        if found.lifts:
            raise Blocked(f"{name} cannot reach {goal}, because other robots close every way.")
        for step in found.steps:
            way = Facing.between(step.origin, step.to)
            self._add(name, Place(step.origin, way))
            self._add(name, Place(step.to, way))
        self._add(name, Place(goal, facing or self.ends[name].facing))

    def _add(self, name: str, place: Place) -> None:
        if place != self.ends[name]:
            self.actions.append(Action(name, self.ends[name].cell, *place))
            self.ends[name] = place

    def _check_free(self, name: str, cell: Cell) -> None:
        if not self._size.holds(cell):
            raise Blocked(f"{name} would leave the grid, which is {self._size}.")
        for other, place in self.ends.items():
            if other != name and place.cell == cell:
                raise Blocked(f"{name} would meet {other} on {cell}.")

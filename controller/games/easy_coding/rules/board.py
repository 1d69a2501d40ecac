"""The board with its coloured bands, and the missions that can be set on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from controller.core.errors import RuleError, within
from controller.core.grid import Cell, Facing, Place, Size
from controller.core.notation import as_json
from controller.core.phrase import Phrase
from controller.engine.setup import Grid
from controller.games.easy_coding.rules.pieces import Colour, Level


@dataclass(frozen=True)
class Mission:
    start: Cell
    goal: Cell
    via: tuple[Cell, ...] = ()
    """The pass-through cells, which may be visited in any order."""
    facing: Facing | None = None
    """At the start. It is None unless the robot is steered by turns."""

    @property
    def first_place(self) -> Place:
        return Place(self.start, self.facing or Facing.NORTH)

    def to_json(self) -> dict[str, Any]:
        """As a game file has it."""
        start = self.first_place if self.facing else self.start
        return dict(as_json({"start": start, "goal": self.goal, "via": self.via}))


@dataclass(frozen=True)
class Board(Grid):
    @cached_property
    def open_cells(self) -> frozenset[Cell]:
        return frozenset(self.size.cells()).difference(self.obstacles)

    @cached_property
    def bands(self) -> Mapping[Cell, Colour]:
        """The open cells of each side, less its corners. A board with no middle has none."""
        east, north = self.size.columns - 1, self.size.rows - 1
        bands = {}
        if min(self.size) >= 3:
            for column in range(1, east):
                bands[Cell(column, north)], bands[Cell(column, 0)] = Colour.BLUE, Colour.YELLOW
            for row in range(1, north):
                bands[Cell(east, row)], bands[Cell(0, row)] = Colour.RED, Colour.GREEN
        return {cell: colour for cell, colour in bands.items() if cell in self.open_cells}

    @cached_property
    def regions(self) -> Mapping[Cell, frozenset[Cell]]:
        """For each open cell, all that can be reached from it, itself included."""
        regions: dict[Cell, frozenset[Cell]] = {}
        for first in self.open_cells:
            if first not in regions:
                region = first.region(self.open_cells.__contains__)
                regions |= dict.fromkeys(region, region)
        return regions

    def facing_inwards(self, cell: Cell) -> Facing:
        """Towards the farthest edge."""
        return max(Facing, key=lambda way: len(list(self.size.ahead(Place(cell, way)))))

    def check(self) -> None:
        self.check_obstacles()
        if not self.open_cells:
            raise RuleError(Phrase("Every cell has an obstacle. Take some away."), "obstacles")

    def check_mission(self, mission: Mission, level: Level) -> None:
        """Any cell in the start's region can be reached with plain arrows, in any order."""
        if len(set(mission.via)) > level.most_via:
            raise RuleError(
                Phrase(
                    "This mission has {count} stepping stones, "
                    "and this level allows {most}. Take some out.",
                    count=len(set(mission.via)),
                    most=level.most_via,
                ),
                "via",
            )
        with within("start"):
            self.check_open(mission.start)
        with within("goal"):
            self._check_reached(mission.goal, mission.start)
        for index, cell in enumerate(mission.via):
            with within("via", index):
                self._check_reached(cell, mission.start)

    def _check_reached(self, cell: Cell, start: Cell) -> None:
        self.check_open(cell)
        if cell not in self.regions[start]:
            raise RuleError(
                Phrase(
                    "This mission is impossible: obstacles cut {cell} off from the start on "
                    "{start}. Choose another cell, or take an obstacle away.",
                    cell=cell,
                    start=start,
                )
            )


STANDARD = Board(Size(6, 6), (Cell(0, 0), Cell(0, 5), Cell(5, 0), Cell(5, 5)))
BOARDS: Mapping[str, Board] = {"standard": STANDARD}

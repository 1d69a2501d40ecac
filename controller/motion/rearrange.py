"""Taking every robot from the cell it is on to the cell it should be on.

A weighted A* over all robots' cells together, one step of one robot at a time. Searching jointly
is what untangles cycles and corridors: bystanders step aside, onto the apron if there is one.
"""

import heapq
import itertools
from collections import deque
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from calibration.mat import Mat
from controller.games.grid import Cell, Facing
from controller.motion.choreography import Action

_GREED = 2.0  # plans at most twice the shortest, found in milliseconds
_CHANGE_COST = 0.6  # for turning a corner or changing robot, in steps
_MOST_STATES = 20_000  # about half a second; the hardest 6x6 puzzle in the tests needs far fewer

_Cells = tuple[Cell, ...]


@dataclass(frozen=True)
class Plan:
    lifts: tuple[str, ...]
    """Who cannot drive there, and must first be put on their goal by hand."""
    steps: tuple[Action, ...]


def drivable_cells(mat: Mat, obstacles: Set[Cell]) -> set[Cell]:
    """The grid without its obstacles, and whole cells of apron, named by counting on."""
    rings = min(3, int(mat.apron_mm // mat.cell_mm))
    columns, rows = range(-rings, mat.columns + rings), range(-rings, mat.rows + rings)
    return {Cell(column, row) for column in columns for row in rows} - set(obstacles)


def plan(cells: Mapping[str, Cell], goals: Mapping[str, Cell], free: Set[Cell]) -> Plan:
    """With as few lifts as we can find; lifting everyone always works."""
    to_goal = {player: _steps_to(goals[player], free) for player in cells}
    misplaced = [player for player in cells if cells[player] != goals[player]]
    for count in range(len(misplaced)):
        for lifts in itertools.combinations(misplaced, count):
            start = {**cells, **{player: goals[player] for player in lifts}}
            if len(set(start.values())) < len(start):
                continue
            if (steps := _search(start, to_goal)) is not None:
                return Plan(lifts, steps)
    return Plan(tuple(misplaced), ())


def _steps_to(goal: Cell, free: Set[Cell]) -> dict[Cell, int]:
    steps, frontier = {goal: 0}, deque([goal])
    while frontier:
        cell = frontier.popleft()
        for way in Facing:
            if (neighbour := cell.towards(way)) in free and neighbour not in steps:
                steps[neighbour] = steps[cell] + 1
                frontier.append(neighbour)
    return steps


def _search(
    start: Mapping[str, Cell], to_goal: Mapping[str, Mapping[Cell, int]]
) -> tuple[Action, ...] | None:
    players, first = list(start), tuple(start.values())
    maps = [to_goal[player] for player in players]
    if any(cell not in steps for cell, steps in zip(first, maps, strict=True)):
        return None

    def moves(cells: _Cells) -> Iterator[tuple[int, Facing, _Cells]]:
        for who, cell in enumerate(cells):
            for way in Facing:
                if (to := cell.towards(way)) in maps[who] and to not in cells:
                    yield who, way, (*cells[:who], to, *cells[who + 1 :])

    def remaining(cells: _Cells) -> int:
        return sum(steps[cell] for cell, steps in zip(cells, maps, strict=True))

    came_by: dict[_Cells, tuple[_Cells, int, Facing] | None] = {first: None}
    queue = [(0.0, 0.0, first)]
    for _ in range(_MOST_STATES):
        if not queue:
            break
        _, cost, cells = heapq.heappop(queue)
        if remaining(cells) == 0:
            steps = []
            while last := came_by[cells]:
                before, who, _ = last
                steps.append(Action(players[who], before[who], cells[who], None))
                cells = before
            return tuple(reversed(steps))
        last = came_by[cells]
        for who, way, after in moves(cells):
            if after not in came_by:
                came_by[after] = cells, who, way
                so_far = cost + 1 + (0 if last and last[1:] == (who, way) else _CHANGE_COST)
                heapq.heappush(queue, (so_far + _GREED * remaining(after), so_far, after))
    return None

"""Taking every robot from the cell it is on to the cell it should be on.

A weighted A* over all robots' cells together, one step of one robot at a time. Searching jointly
is what untangles cycles and corridors: bystanders step aside, onto the apron if there is one.
"""

import heapq
import itertools
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from calibration.mat import Mat
from controller.core.grid import Cell, Facing, Place
from controller.motion.choreography import Action

_GREED = 2.0  # plans at most twice the shortest, found in milliseconds
_CHANGE_COST = 0.6  # for turning a corner or changing robot, in steps
_MOST_STATES = 20_000  # about half a second; the hardest 6x6 puzzle in the tests needs far fewer

_Cells = tuple[Cell, ...]


Goals = Mapping[str, Set[Cell]]
"""For each robot, the cells that would do."""


@dataclass(frozen=True)
class Plan:
    lifts: Mapping[str, Cell]
    """Who cannot drive to a goal, and must first be put on this one by hand."""
    steps: tuple[Action, ...]


def drivable_cells(mat: Mat, obstacles: Set[Cell]) -> set[Cell]:
    """The grid without its obstacles, and whole cells of apron, named by counting on."""
    rings = min(3, int(mat.apron_mm // mat.cell_mm))
    columns, rows = range(-rings, mat.columns + rings), range(-rings, mat.rows + rings)
    return {Cell(column, row) for column in columns for row in rows} - set(obstacles)


def goals_for(
    robots: Collection[str],
    places: Mapping[str, Place],
    free: Set[Cell],
    avoid: Sequence[Set[Cell]],
) -> list[Goals]:
    """Robots without a place are to park. There is no choice at all if they have no room.

    `avoid` lists cells not to park on, from what would be nice to what is a must.
    """
    idle = [name for name in robots if name not in places]
    unclaimed = free - {place.cell for place in places.values()}
    parking = [unclaimed - it for it in avoid if len(unclaimed - it) >= len(idle)]
    return [
        {name: {places[name].cell} if name in places else cells for name in robots}
        for cells in (parking if idle else parking[:1])
    ]


def plan(cells: Mapping[str, Cell], choices: Sequence[Goals], free: Set[Cell]) -> Plan:
    """For the first choice that needs no lifting; else for the first, with the fewest lifts."""
    for goals in choices:
        if (steps := search(cells, goals, free)) is not None:
            return Plan({}, steps)
    goals = choices[0]
    for count in range(1, len(cells)):
        for lifted in itertools.combinations(cells, count):
            staying = {cell for name, cell in cells.items() if name not in lifted}
            lifts = share_out({name: goals[name] - staying for name in lifted})
            if (
                len(lifts) == count
                and (steps := search({**cells, **lifts}, goals, free)) is not None
            ):
                return Plan(lifts, steps)
    return Plan(share_out(goals), ())


def share_out(goals: Goals) -> dict[str, Cell]:
    """A different goal for each robot that has one left, and if possible one that has a name."""
    cells: dict[str, Cell] = {}
    for name, choice in goals.items():
        if left := choice - set(cells.values()):
            cells[name] = min(left, key=lambda cell: (min(cell) < 0, cell))
    return cells


def _steps_to(goals: Set[Cell], free: Set[Cell]) -> dict[Cell, int]:
    steps, frontier = dict.fromkeys(goals, 0), deque(goals)
    while frontier:
        cell = frontier.popleft()
        for way in Facing:
            if (neighbour := cell.towards(way)) in free and neighbour not in steps:
                steps[neighbour] = steps[cell] + 1
                frontier.append(neighbour)
    return steps


def search(start: Mapping[str, Cell], goals: Goals, free: Set[Cell]) -> tuple[Action, ...] | None:
    names, first = list(start), tuple(start.values())
    maps = [_steps_to(goals[name], free) for name in names]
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
                steps.append(Action(names[who], before[who], cells[who], None))
                cells = before
            return tuple(reversed(steps))
        last = came_by[cells]
        for who, way, after in moves(cells):
            if after not in came_by:
                came_by[after] = cells, who, way
                so_far = cost + 1 + (0 if last and last[1:] == (who, way) else _CHANGE_COST)
                heapq.heappush(queue, (so_far + _GREED * remaining(after), so_far, after))
    return None

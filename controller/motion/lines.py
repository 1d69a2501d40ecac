"""Joining steps from cell to cell into straight lines, which a robot drives in one motion."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from controller.core.grid import Cell, Facing
from controller.motion.choreography import SLANT_CLEARS_CELLS, Action, cells_from_line, is_slanted
from controller.motion.schedule import Pace


def joined(
    actions: Sequence[Action], pace: Pace, movers: Set[str], barred: Set[Cell] = frozenset()
) -> list[Action]:
    """Each run of steps by one of these movers becomes one action, with the steps as `parts`.

    A step only joins the one before if it would not have to wait for anything in between, nor
    for a `barred` cell to be cleared.
    """
    lines: list[Action] = []
    latest: dict[str, int] = {}
    for action in actions:
        index = latest.get(action.mover)
        may_join = action.mover in movers and barred.isdisjoint((action.origin, action.to))
        if index is not None and may_join and _goes_on(lines[index], action):
            line, between = lines[index], lines[index + 1 :]
            if not (between if pace is Pace.TURNS else any(map(action.waits_for, between))):
                parts = (*(line.parts or [line]), action)
                lines[index] = replace(action, origin=line.origin, parts=parts)
                continue
        latest[action.mover] = len(lines)
        lines.append(action)
    return lines


def _goes_on(line: Action, step: Action) -> bool:
    last = line.parts[-1] if line.parts else line
    return (
        last.origin != last.to == step.origin != step.to
        and last.facing is step.facing
        and Facing.between(last.origin, last.to) is Facing.between(step.origin, step.to)
    )


def direct(steps: Sequence[Action], cells: Mapping[str, Cell], barred: Set[Cell]) -> list[Action]:
    """The same journeys with corners cut, wherever that passes no robot and no `barred` cell.

    `cells` are where the robots stand before the first step.
    """
    now, lines = dict(cells), list[Action]()
    while steps:
        mover, origin = steps[0].mover, steps[0].origin
        own = next((n for n, it in enumerate(steps) if it.mover != mover), len(steps))
        avoided = {*barred, *(cell for name, cell in now.items() if name != mover)}
        taken = next(
            n for n in range(own, 0, -1) if n == 1 or _is_clear(origin, steps[n - 1].to, avoided)
        )
        lines.append(replace(steps[taken - 1], origin=origin))
        now[mover], steps = lines[-1].to, steps[taken:]
    return lines


def _is_clear(origin: Cell, to: Cell, avoided: Set[Cell]) -> bool:
    room = SLANT_CLEARS_CELLS if is_slanted(origin, to) else 1
    return all(cells_from_line(it, origin, to) >= room for it in avoided)

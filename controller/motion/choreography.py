"""From a game's events to actions that robots can take without touching each other."""

import math
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace

from controller.core.grid import Cell, Facing, Place
from controller.engine.events import (
    Cue,
    Entered,
    Event,
    HandedOver,
    Left,
    Moved,
    Placed,
    PlayerEvent,
    TurnBegan,
    Turned,
)

SLANT_CLEARS_CELLS = 1.2
"""A drive across the grid's lines keeps this far from the middle of a cell that is in use.

The widest robot then clears the corner of an obstacle that fills its cell.
"""


@dataclass(frozen=True)
class Action:
    """Be on `to` facing `facing` (None: any way), coming from `origin`; or show a cue there."""

    mover: str
    origin: Cell
    to: Cell
    facing: Facing | None
    cue: Cue | None = None
    event: int | None = field(default=None, compare=False)
    """The index of the event that it acts; of the last, if it acts several."""
    buttons: tuple[str, ...] = ()
    """What to press on a toy, so that it gets there by itself."""
    parts: tuple["Action", ...] = ()
    """The steps of which it is made, if it is a line of them."""

    def waits_for(self, earlier: "Action") -> bool:
        """The edges of the action dependency graph (Hoenig et al. 2019)."""
        if self.mover == earlier.mover:
            return True
        if is_slanted(self.origin, self.to) or is_slanted(earlier.origin, earlier.to):
            return _cells_between(self, earlier) < SLANT_CLEARS_CELLS
        ends = zip(self.origin, self.to, earlier.origin, earlier.to, strict=True)
        return all(min(a, b) <= max(c, d) and min(c, d) <= max(a, b) for a, b, c, d in ends)


def is_slanted(origin: Cell, to: Cell) -> bool:
    return origin.column != to.column and origin.row != to.row


def cells_from_line(point: tuple[float, float], origin: Cell, to: Cell) -> float:
    along, away = complex(*to) - complex(*origin), complex(*point) - complex(*origin)
    share = max(0.0, min(1.0, (away / along).real)) if along else 0.0
    return abs(away - share * along)


def _cells_between(one: Action, other: Action) -> float:
    """To within a tenth of a cell."""
    (x, y), (to_x, to_y) = one.origin, one.to
    count = 1 + math.ceil(5 * math.dist(one.origin, one.to))
    points = ((x + (to_x - x) * n / count, y + (to_y - y) * n / count) for n in range(count + 1))
    return min(cells_from_line(it, other.origin, other.to) for it in points)


@dataclass
class Scene:
    """Everyone takes these places, and those without one get out of the way. Then the actions."""

    places: dict[str, Place]
    handed_over: set[str] = field(default_factory=set)
    actions: list[Action] = field(default_factory=list)


def choreograph(
    events: Iterable[Event],
    places: Mapping[str, Place],
    assignment: Mapping[str, str],
    walkers: Set[str] = frozenset(),
    with_buttons: Set[str] = frozenset(),
) -> list[Scene]:
    """`places` are the players' before the events. `walkers` are the movers that people move.
    Those `with_buttons` are programmed with a whole run, which is then one action.

    Coming onto the board or leaving it begins a new scene, so everyone else waits for it.
    """
    now = {assignment[player]: place for player, place in places.items()}
    scenes = [Scene(dict(now))]
    walking = None  # who is in the middle of a straight walk, and which way
    for index, event in enumerate(events):
        if not isinstance(event, PlayerEvent):
            continue
        mover, scene = assignment[event.player], scenes[-1]
        if isinstance(event, Entered | Placed | Left | HandedOver):
            if scene.actions:
                scenes.append(scene := Scene({}))
            if isinstance(event, HandedOver):
                scene.handed_over.add(mover)
            elif isinstance(event, Left):
                now.pop(mover, None)
            else:
                now[mover] = Place(event.cell, event.facing)
            scene.places = dict(now)
        elif isinstance(event, Moved | Turned) and mover in with_buttons:
            was = now[mover]
            button, now[mover] = _press(event, was)
            last = scene.actions.pop() if scene.actions else Action(mover, was.cell, *was)
            buttons = (*last.buttons, button)
            scene.actions.append(Action(mover, last.origin, *now[mover], None, index, buttons))
        elif isinstance(event, Moved):
            way = Facing.between(event.origin, event.to)
            was, facing = now[mover], way if event.faces_the_way else now[mover].facing
            now[mover] = Place(event.to, facing)
            if mover not in walkers:
                scene.actions += (
                    replace(it, event=index) for it in _drive(mover, was, way, facing)
                )
            elif walking == (mover, way):  # "forward 2" is one command to a child
                scene.actions[-1] = replace(scene.actions[-1], to=event.to, event=index)
            else:
                scene.actions.append(Action(mover, was.cell, event.to, facing, event=index))
            walking = mover, way
        elif isinstance(event, Turned):
            cell, _ = now[mover] = now[mover]._replace(facing=event.facing)
            scene.actions.append(Action(mover, cell, cell, event.facing, event=index))
        if isinstance(event, TurnBegan | Turned | Entered | Placed | Left | HandedOver):
            walking = None
        # A robot mimes what it cannot do. A child mimes nothing, but does what is real.
        if event.cue and mover in now and (mover not in walkers or event.is_done_by_hand):
            cell, facing = now[mover]
            scene.actions.append(Action(mover, cell, cell, facing, event.cue, index))
            walking = None
    return scenes


def _press(event: Moved | Turned, was: Place) -> tuple[str, Place]:
    """The button, and where it takes the toy."""
    if isinstance(event, Turned):
        return "left" if event.facing is was.facing.left else "right", Place(was.cell, event.facing)
    is_ahead = event.to == was.cell.towards(was.facing)
    return "forward" if is_ahead else "backward", Place(event.to, was.facing)


def _drive(mover: str, was: Place, way: Facing, facing: Facing) -> Iterator[Action]:
    """Pushes are acted, never physical: a robot pushed sideways turns, drives and turns back."""
    to = was.cell.towards(way)
    driving = facing if way is facing.opposite else way
    if was.facing is not driving:
        yield Action(mover, was.cell, was.cell, driving)
    yield Action(mover, was.cell, to, driving)
    if driving is not facing:
        yield Action(mover, to, to, facing)

"""From a game's events to actions that robots can take without touching each other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from controller.games.events import Cue, Event, Moved, PlayerEvent, Turned
from controller.games.grid import Cell, Facing, Place


@dataclass(frozen=True)
class Action:
    """Be on `to` facing `facing` (None: any way), coming from `origin`; or show a cue there."""

    player: str
    origin: Cell
    to: Cell
    facing: Facing | None
    cue: Cue | None = None

    def waits_for(self, earlier: "Action") -> bool:
        """The edges of the action dependency graph (Hoenig et al. 2019)."""
        shared = {self.origin, self.to} & {earlier.origin, earlier.to}
        return self.player == earlier.player or bool(shared)


def choreograph(events: Iterable[Event], places: Mapping[str, Place]) -> list[Action]:
    """Pushes are acted, never physical: a robot pushed sideways turns, drives and turns back."""
    now = dict(places)
    actions = []
    for event in events:
        if not isinstance(event, PlayerEvent) or event.player not in now:
            continue
        player, (cell, facing) = event.player, now[event.player]
        if isinstance(event, Moved):
            way = next(way for way in Facing if cell.towards(way) == event.to)
            if way in (facing, facing.opposite):
                actions.append(Action(player, cell, event.to, facing))
            else:
                actions.append(Action(player, cell, cell, way))
                actions.append(Action(player, cell, event.to, way))
                actions.append(Action(player, event.to, event.to, facing))
            cell = event.to
        elif isinstance(event, Turned):
            facing = event.facing
            actions.append(Action(player, cell, cell, facing))
        now[player] = Place(cell, facing)
        if event.cue:
            actions.append(Action(player, cell, cell, facing, event.cue))
    return actions

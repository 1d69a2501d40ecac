"""A batch of moves for a table to perform, and the events that tell how far it has got."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from controller.core.grid import Cell, Place
from controller.engine.computer import unattended_input
from controller.engine.events import Entered, Event, Moved
from controller.engine.game import Game
from controller.motion.choreography import Action
from controller.motion.schedule import Pace


@dataclass(frozen=True)
class MoveBatch:
    """Everyone takes these `places`, from wherever they are, and then acts the `events`."""

    places: Mapping[str, Place]
    """By player."""
    events: Sequence[Event]
    after: Game
    """The state once the turn that these events belong to is over."""
    pace: Pace = Pace.TURNS
    colours: Mapping[str, str] = field(default_factory=dict)
    """If any players are given one of the seats' colours, only their robots shine."""
    following: "MoveBatch | None" = None
    """What will probably come next. Its robots take their places meanwhile."""

    def cells_ahead(self) -> set[Cell]:
        """Where robots will go next, before anyone else comes on or new programmes are needed."""
        game, cells = self.after, set[Cell]()
        while input := unattended_input(game):
            game, events = game.step(input)
            for event in events:
                if isinstance(event, Entered):
                    return cells
                if isinstance(event, Moved):
                    cells.add(event.to)
        return cells


@dataclass(frozen=True)
class MoveStarted:
    """A move that trouble or a STOP cuts short starts again."""

    batch: MoveBatch
    action: Action


@dataclass(frozen=True)
class MoveDone:
    batch: MoveBatch
    action: Action
    drives_on: bool = False
    """Whether the robot is only passing that cell, in a line of them."""
    ends_moves: bool = False
    """Whether nothing but lights and tunes follows it in its scene."""

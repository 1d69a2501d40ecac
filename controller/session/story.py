"""Telling events: which of them, in what groups, and for how long."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby

from controller.core.errors import listed
from controller.core.phrase import Phrase
from controller.engine.events import (
    Cue,
    Entered,
    Event,
    HandedOver,
    Left,
    Moved,
    Placed,
    PlayerEvent,
    RoundEnded,
    TurnBegan,
    Turned,
)
from controller.session.undo import last_round
from controller.storage.saved_game import Step

STORY_LENGTH = 40  # holds the whole run of a long programme, for a page that has just been opened

# Guesses at what a class can follow, at speed 1.
_GLANCE_S = 0.5
_LETTERS_PER_S = 22
_MOST_NAMED = 3  # more names than this make a sentence too long to read while a robot drives

_COMINGS_AND_GOINGS = (Entered, Left, Placed, HandedOver)


class RunningTogether(Event):
    """One robot acts for all of these players. It is only told, and no journal has it."""

    players: tuple[str, ...]

    def sentence(self) -> Phrase:
        if len(self.players) > _MOST_NAMED:
            return Phrase("{count} players have laid these same cards", count=len(self.players))
        return Phrase("{players} have laid the same cards", players=listed(self.players))


@dataclass(frozen=True, eq=False)
class StoryEntry:
    event: Event
    seq: int = field(default_factory=count(1).__next__)
    """Tells a page which entries are new, from one game to the next too."""


def who_may_mend(steps: Sequence[Step], people: Collection[str]) -> list[str]:
    """The people who are offered another try, if the last step ends a round and another follows."""
    if not steps[-1].has(RoundEnded) or steps[-1].after.finished:
        return []
    this_round = steps[last_round(steps) :]
    events = (it for step in this_round for it in step.events if isinstance(it, PlayerEvent))
    return [it.player for it in events if it.may_mend and it.player in people]


def groups(events: Sequence[Event]) -> list[list[Event]]:
    """What belongs together is told together: a pushed line, or everyone's rosettes."""

    def kind(event: Event) -> type[Event]:
        return Entered if isinstance(event, _COMINGS_AND_GOINGS) else type(event)

    return [list(group) for _, group in groupby(events, kind)]


def groups_moving_together(events: Sequence[Event]) -> list[list[Event]]:
    """All that robots act as one group, and then what follows it as usual."""
    end = max((index + 1 for index, it in enumerate(events) if is_acted(it)), default=0)
    return [group for group in (list(events[:end]), *groups(events[end:])) if group]


def is_acted(event: Event) -> bool:
    """Whether a robot does something for it, once everyone is in place."""
    return isinstance(event, Moved | Turned) or bool(isinstance(event, PlayerEvent) and event.cue)


def is_an_outcome(event: Event) -> bool:
    return isinstance(event, PlayerEvent) and (event.cue is Cue.SCORE or event.may_mend)


def leading_to(events: Sequence[Event], last: int) -> list[int]:
    """The indexes of the events that must be over when a robot starts on this one, and its own.

    Robots that move together overtake each other, but not anyone's coming or going.
    """
    earlier, player = range(last + 1), getattr(events[last], "player", None)
    barrier = max((n for n in earlier if isinstance(events[n], _COMINGS_AND_GOINGS)), default=-1)
    return [n for n in earlier if n <= barrier or getattr(events[n], "player", None) == player]


def needs_robots(event: Event) -> bool:
    return is_acted(event) or isinstance(event, _COMINGS_AND_GOINGS)


def reading_s(event: Event) -> float:
    if isinstance(event, TurnBegan | Moved | Turned | RunningTogether):
        return _GLANCE_S
    return max(_GLANCE_S, len(event.sentence()) / _LETTERS_PER_S)

"""What a table tells whoever listens to it. Importing this loads no OpenCV."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Literal

from controller.core.grid import Place
from controller.motion.batch import MoveDone, MoveStarted

if TYPE_CHECKING:
    from controller.motion.facilitator import Prompt
    from controller.motion.faults import Spare


class Remedy(StrEnum):
    RETRY = "retry"
    PUT_BACK = "put-back"
    """A person has put the robot where the rules want it."""
    SPARE = "spare"
    """A person has exchanged the robot for the spare that was offered."""
    SIMULATE = "simulate"
    YES = "yes"
    NO = "no"


@dataclass(frozen=True)
class Trouble:
    """The table waits until a person answers with one of the `choices`."""

    seq: int | None
    words: str
    choices: tuple[Remedy, ...]
    robot: str | None = None
    player: str | None = None
    expected: Place | None = None
    seen: tuple[float, float, float] | None = None
    """Where the robot was last seen: x and y in cells, and its heading in degrees."""
    spare: "Spare | None" = None


@dataclass(frozen=True)
class ShownPrompt:
    """What a child, or whoever moves a toy, is being asked to do."""

    seq: int
    prompt: "Prompt"


@dataclass(frozen=True)
class RobotStatus:
    """Of a robot, a child or a toy."""

    name: str
    players: tuple[str, ...]
    model: str
    simulated: bool
    link: Literal["connecting", "up", "down"] | None
    battery_percent: int | None = None
    tracking: Literal["seen", "lost"] | None = None
    drives_on: bool = False
    """Whether it would keep driving if its link broke."""
    drifts: bool = False
    """Whether its errors add up, because no camera watches it."""
    seen_late: bool = False
    """Whether it moves a little at a time, because its pictures come too late to steer by."""


@dataclass(frozen=True)
class TableStatus:
    """Sent whenever any part of it changes."""

    ready: bool = True
    """False while robots connect and try their wheels."""
    has_camera: bool = False
    robots: tuple[RobotStatus, ...] = ()
    prompt: ShownPrompt | None = None
    trouble: Trouble | None = None
    swapped: Mapping[str, str] | None = None
    """Each player's robot by its name in the table file, once a spare has taken over."""

    @property
    def awaited_prompt(self) -> ShownPrompt | None:
        """The prompt, if a real person must carry it out."""
        return self.prompt if self.prompt and self.prompt.prompt.needs_person else None


TableEvent = TableStatus | MoveStarted | MoveDone


class EventStream:
    """Listeners hear each event at once and in order, on the loop that opened the table."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[TableEvent], None]] = []

    @contextmanager
    def listening(self, listener: Callable[[TableEvent], None]) -> Iterator[None]:
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def emit(self, event: TableEvent) -> None:
        for listener in list(self._listeners):
            listener(event)

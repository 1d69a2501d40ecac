"""What the coordinator asks of a robot that moves by itself. People's moves are in `walker`."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from calibration.motion import Calibration, DistanceCalibration, WheelCalibration
from calibration.pose import Pose
from controller.engine.events import Cue
from controller.motion.distance_controller import DistanceController
from controller.motion.drive_controller import DriveController
from controller.motion.faults import Disconnected, Unplugged
from controller.motion.practice import SafeAreas
from controller.motion.safety import MotionLimiter
from controller.motion.wheel_controller import WheelController
from drivers.base import Colour, Driver, WheelDriver
from drivers.errors import LinkLost, Reason, RobotError

T = TypeVar("T")

# Guesses.
_PATIENCE_S = 10.0  # for a robot to start again, or for a cable to be pushed back in
_PAUSE_S = 0.25  # short, since a robot with no watchdog may be driving on
_MOST_FAILURES = 3  # of one job, on a link that does connect


class Note(NamedTuple):
    colour: Colour
    pitch_hz: int
    duration_s: float


_GREEN, _BLUE, _RED = (0, 255, 0), (0, 80, 255), (255, 0, 0)
_ORANGE, _GOLD, _WHITE, _DARK = (255, 80, 0), (255, 200, 0), (255, 255, 255), (0, 0, 0)

# Lights and beeps for what a robot can only pretend to do.
# Each differs in tune as well as colour, for children who cannot tell the colours apart.
TUNES: dict[Cue, tuple[Note, ...]] = {
    Cue.COLLECT: (Note(_GREEN, 523, 0.1), Note(_GREEN, 784, 0.15)),
    Cue.UNLOAD: (Note(_BLUE, 784, 0.1), Note(_BLUE, 523, 0.15)),
    Cue.LASER: (Note(_RED, 2093, 0.07), Note(_WHITE, 1568, 0.07), Note(_RED, 1175, 0.07)),
    Cue.BLOCKED: (Note(_ORANGE, 196, 0.12), Note(_DARK, 165, 0.08), Note(_ORANGE, 196, 0.12)),
    Cue.HIT: (Note(_WHITE, 311, 0.2),),
    Cue.SCORE: (Note(_GOLD, 523, 0.1), Note(_WHITE, 659, 0.1), Note(_GOLD, 1047, 0.25)),
}


def drive_controller_for(
    limiter: MotionLimiter, driver: Driver, known: Calibration | None
) -> DriveController:
    if isinstance(driver, WheelDriver):
        return WheelController(limiter, known if isinstance(known, WheelCalibration) else None)
    return DistanceController(limiter, known if isinstance(known, DistanceCalibration) else None)


class Mover(ABC):
    """Every request is safe to repeat. Any of the async ones may raise NeedsPerson.

    What is not abstract here suits a robot that no camera watches.
    """

    def __init__(
        self, limiter: MotionLimiter, driver: Driver, known: Calibration | None, colour: Colour
    ) -> None:
        self.name = limiter.name
        self.floor = limiter.floor
        self._limiter = limiter
        self._driver = driver
        self._colour = colour
        self._controller = drive_controller_for(limiter, driver, known)

    @abstractmethod
    async def where(self) -> Pose | None:
        """Where it rests. None if nobody can tell, so that a person must put it in place."""

    @abstractmethod
    def was_put(self, pose: Pose) -> None:
        """A person says that it stands here."""

    @abstractmethod
    async def go_to(self, target: Pose, *, any_heading: bool = False, speed: float = 1.0) -> None:
        """At as much of that speed as is safe."""

    @property
    def in_doubt(self) -> bool:
        """Whether it must warm up again, since it may not be the robot that it was."""
        return False

    def doubt(self) -> None:  # noqa: B027
        """Without a camera, no move could tell."""

    async def warm_up(self, areas: SafeAreas) -> None:
        """Get ready to play, by small moves if need be. No other robot is on its way."""
        await self._light_up()

    def can_reach(self, start: Pose, end: Pose) -> bool:
        """Whether the straight way is clear of the edge and the other movers."""
        return True

    async def show(self, cue: Cue) -> None:
        async def play() -> None:
            shown = None
            for colour, pitch_hz, duration_s in TUNES[cue]:
                if colour != shown:
                    await self._driver.light(shown := colour)
                await self._driver.beep(pitch_hz, duration_s)
            await self._driver.light(self._colour)

        await self.reconnecting(play)

    async def beep(self, pitch_hz: int, duration_s: float) -> None:
        await self.reconnecting(lambda: self._driver.beep(pitch_hz, duration_s))

    async def shine(self, colour: Colour | None) -> None:
        """In this colour from now on, or not at all."""
        if self._colour != (colour or _DARK):
            self._colour = colour or _DARK
            await self._light_up()

    async def reconnecting(self, job: Callable[[], Awaitable[T]]) -> T:
        """Do a job that is safe to repeat, mending the link if it drops. Raises Disconnected."""
        failures = 0
        while True:
            try:
                if not self._driver.connected:
                    await self._connect()
                    await self._driver.light(self._colour)  # a robot that has restarted is dark
                return await job()
            except RobotError as error:
                failures += 1
                if failures > _MOST_FAILURES:
                    raise Disconnected(self.name, error) from error
                if not isinstance(error, LinkLost):
                    await asyncio.sleep(_PAUSE_S)

    async def _connect(self) -> None:
        clock = asyncio.get_running_loop().time
        give_up_s = clock() + _PATIENCE_S
        while True:
            try:
                return await self._driver.connect()
            except RobotError as error:
                if clock() >= give_up_s:
                    trouble = Unplugged if error.reason is Reason.PORT_MISSING else Disconnected
                    raise trouble(self.name, error) from error
            await asyncio.sleep(_PAUSE_S)

    async def _light_up(self) -> None:
        await self.reconnecting(lambda: self._driver.light(self._colour))

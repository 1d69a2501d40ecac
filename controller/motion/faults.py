"""Why the robots cannot go on. Each message is a sentence that a child can act on."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, TypeVar

from controller.core.errors import listed
from controller.core.grid import Place
from controller.core.phrase import Phrase
from controller.motion.causes import CAMERA_WORDS, link_words
from drivers.errors import Reason, RobotError
from vision.errors import Problem

T = TypeVar("T")


class Spare(NamedTuple):
    """A robot of the table that is not playing, and could take over from one in trouble."""

    name: str
    replaces: str
    take_over: Callable[[], Awaitable[None]]

    @property
    def request(self) -> Phrase:
        """What a person must do before `take_over`."""
        return Phrase(
            "Take {robot} off the mat. Switch on {spare} and put it there instead. It will be "
            "called {robot} for the rest of this game.",
            robot=self.replaces,
            spare=self.name,
        )


class NeedsPerson(Exception):
    """The robots cannot mend this by themselves. A terminal gets the `detail`, if there is one."""

    def __init__(self, words: str, robot: str | None = None, *, detail: str | None = None) -> None:
        super().__init__(detail or words)
        self.words = words
        self.robot = robot
        self.spare: Spare | None = None


class MayPass(NeedsPerson):
    """Stopping, and driving every robot back to its cell, may mend this."""


class InTheWay(MayPass):
    """A path is not clear."""


class PickedUp(MayPass):
    def __init__(self, robot: str) -> None:
        words = Phrase("Somebody is holding {robot}. Put it down and let go of it.", robot=robot)
        super().__init__(words, robot)


class Strayed(MayPass):
    def __init__(self, robot: str) -> None:
        words = Phrase(
            "{robot} keeps ending up in the wrong place. Let go of it, and check its wheels.",
            robot=robot,
        )
        super().__init__(words, robot)


class WrongWay(Strayed):
    """It may be another robot, whose motors are plugged in the other way round."""


class NotAsRemembered(WrongWay):
    """One of its first moves went amiss, so it must be learned again. That happens only once."""


class MadeNoSense(NeedsPerson):
    def __init__(self, robot: str) -> None:
        words = Phrase(
            "{robot}'s first moves made no sense. Keep hands off it, and fix its tag "
            "level, over the middle of its wheels.",
            robot=robot,
        )
        super().__init__(words, robot)


class Handled(MadeNoSense, MayPass):
    """It was carried off in the middle of them."""


class Unfit(NeedsPerson):
    """Whoever sees to this may change the robot's batteries, plugs or tag, or the robot itself."""


class WrongTag(NeedsPerson):
    def __init__(self, robot: str, other: str) -> None:
        words = Phrase(
            "{robot} was told to move, but {other}'s tag moved. "
            "Swap their tags, or their ports or addresses in the table file.",
            robot=robot,
            other=other,
        )
        super().__init__(words, robot)
        self.other = other


class Disconnected(Unfit):
    def __init__(self, name: str, cause: RobotError, *, at_first: bool = False) -> None:
        detail = cause.message(name)
        if at_first:
            detail = f"Cannot connect to {name}. {detail}"
        elif cause.reason is not Reason.LOST:
            detail = f"The link to {name} is lost. {detail}"
        super().__init__(link_words(name, cause), name, detail=detail)


class Unplugged(Disconnected):
    """The port's name is no help: it is gone, and may come back as another."""

    def __init__(self, name: str, cause: RobotError) -> None:
        super().__init__(name, cause)
        self.words = Phrase(
            "The cable or the radio stick that reaches {robot} has come out. Plug it in again, "
            "and check that {robot} is switched on.",
            robot=name,
        )


async def as_robot(name: str, job: Awaitable[T]) -> T:
    """For a job that cannot be repeated: a link that fails is reported, and is not mended."""
    try:
        return await job
    except RobotError as error:
        raise Disconnected(name, error) from error


class CameraTrouble(NeedsPerson):
    @classmethod
    def of(cls, problem: Problem) -> "CameraTrouble":
        return cls(CAMERA_WORDS[problem.reason], detail=problem)


class PleasePut(NeedsPerson):
    """These robots cannot drive to their places, or do not know where they stand."""

    def __init__(self, places: Mapping[str, Place]) -> None:
        robots = [
            {"robot": name, "cell": cell, "facing": facing.word}
            for name, (cell, facing) in places.items()
        ]
        if len(robots) == 1:
            words = Phrase("Please put {robot} on {cell} facing {facing}.", **robots[0])
        else:
            each = (Phrase("{robot} on {cell} facing {facing}", **robot) for robot in robots)
            words = Phrase("Please put {robots}.", robots=listed(each))
        super().__init__(words)
        self.places = places


class Stopped(Exception):
    """Somebody has stopped the robots. Nothing is wrong, and nobody need be asked."""

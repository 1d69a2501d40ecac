"""What the wizard's steps share: all that is known so far of the table that they set up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial

from calibration.mat import Mat
from calibration.tags import ROBOT_IDS, Crown, FlatTag
from controller.core.grid import Size
from controller.core.phrase import Phrase
from controller.core.seat_colours import SEAT_COLOURS
from controller.flashing.checklist import Checklist
from controller.storage.room_choice import RoomChoice
from controller.storage.table_file import TableConfig
from controller.table.assignment import bare_floor
from controller.table.backend import Backend
from controller.table.devices import Found
from controller.table.discovery.link_resolver import MovableLink
from controller.table.feed import Feed
from controller.table.table import Table
from controller.wizard.card_reach import CardReach
from drivers.linked import LinkedDriver
from drivers.settings import Settings

_PRACTICE_SEED = 1


class Use(StrEnum):
    ROBOTS = "robots"
    CHILDREN = "children"
    PRACTICE = "practice"


@dataclass(frozen=True)
class OurRobot:
    """One that is known to be on our mat. No other ever has a driver."""

    tag: FlatTag
    found: Found
    driver: LinkedDriver
    link: MovableLink
    settings: Settings

    @property
    def name(self) -> Phrase:
        return robot_name(self.tag.tag)


def robot_name(tag: int) -> Phrase:
    return printed_name(ROBOT_IDS.index(tag))


def printed_name(index: int) -> Phrase:
    """What stands on the kit's tag or crown of that index."""
    if index < len(SEAT_COLOURS):
        return SEAT_COLOURS[colour_of(index)].word
    return Phrase("Robot {number}", number=index + 1)


def colour_of(index: int) -> str:
    return list(SEAT_COLOURS)[index % len(SEAT_COLOURS)]


@dataclass
class TableDraft:
    table: Table
    """Open, with no game. It holds the cameras, the links and the STOP."""
    use: Use
    microbits: Checklist = field(default_factory=Checklist)
    mending: TableConfig | None = None
    """A saved table whose grid is to be measured again, while all else in it stays."""
    feeds: list[Feed] = field(default_factory=list)
    """The cameras that have been chosen."""
    mat: Mat | None = None
    cards: CardReach | None = None
    """None with no camera."""
    robots: dict[int, OurRobot] = field(default_factory=dict)
    """By tag."""
    crowns: tuple[Crown, ...] = ()
    followed: Mapping[str, FlatTag] = field(default_factory=dict)
    """The tags that the camera was last asked to track."""
    saved: TableConfig | None = None
    """As it was last saved."""

    def add(self, robot: OurRobot) -> None:
        self.robots[robot.tag.tag], self.table.fleet.drivers[robot.name] = robot, robot.driver

    async def release(self, tags: Iterable[int]) -> None:
        await self.table.fleet.release([self.robots.pop(tag).name for tag in list(tags)])

    async def hand_over(self) -> None:
        """Once the wizard has ended, its table becomes the saved one. The robots stay connected."""
        assert self.saved is not None
        robots = {name: self.robots[it.tag.tag] for name, it in self.saved.linked_robots.items()}
        await self.table.become(self.saved, {n: (it.driver, it.link) for n, it in robots.items()})


def table_for(use: Use, choice: RoomChoice | None = None) -> Table:
    """Not yet open. Its config names no camera and no robot, since the wizard is to find them."""
    config = bare_floor(Size(1, 1))
    if use is Use.PRACTICE:
        seed = choice.seed if choice else _PRACTICE_SEED
        config = replace(config, practice_room=seed, room_choice=choice)
    return Table(config, own_thread=True, backend=partial(Backend, next_week=False))

"""What a table runs on: real devices, simulated ones, or some of each.

Only the backend knows which. The rest of the controller asks it what it needs to know instead:
which robots could touch each other, whom a person can lift, and where a calibration belongs.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property

from calibration.mat import Mat
from calibration.pose import Pose
from calibration.tags import Marker
from controller.core.errors import listed
from controller.core.phrase import Phrase
from controller.motion.facilitator import Announcer
from controller.storage.calibration import CalibrationStore
from controller.storage.table_calibrations import TableCalibrations
from controller.storage.table_file import TableConfig
from controller.storage.table_robots import Entry, RobotEntry, WalkerEntry
from controller.table.assignment import colours_of
from controller.table.devices import Devices, Found
from controller.table.discovery.link_resolver import LinkResolver, Watching
from controller.table.practice_room import PracticeRoom
from controller.table.real_devices import RealDevices
from controller.table.simulation import Simulation
from drivers.linked import LinkedDriver
from drivers.links.base import Link
from drivers.registry import MODELS
from drivers.settings import Settings
from vision.sightings import Camera


class Backend(TableCalibrations):
    """Making one opens nothing. Its `devices` and `simulation` belong to the table's loop.

    What is not given is made to suit the config. `rendered=False` spares a simulated table its
    pixels: its cameras then give only poses. If nobody looks at them they may be `grey`, as a
    real camera's are for tracking. A practice table is played `next_week`, after the wizard has
    set it up.
    """

    def __init__(
        self,
        config: TableConfig,
        *,
        devices: Devices | None = None,
        simulation: Simulation | None = None,
        store: CalibrationStore | None = None,
        rendered: bool = True,
        grey: bool = False,
        next_week: bool = True,
    ) -> None:
        super().__init__(config, store)
        self.picture_wanted: Callable[[], bool] | None = None
        """If set, a simulated table draws its first camera's pictures only while this holds."""
        self._rendered, self._grey = rendered, grey
        self._colours = colours_of(config)
        self._next_week = next_week
        if devices:
            self.devices = devices
        if simulation:
            self.simulation = simulation

    @cached_property
    def devices(self) -> Devices:
        """They hold every robot and camera that the table file does not call simulated."""
        if self.config.practice_room is None:
            return RealDevices()
        room = PracticeRoom(
            self.config.practice_room, next_week=self._next_week, choice=self.config.room_choice
        )
        room.lay_tape(self.config.mat)
        return room

    @cached_property
    def simulation(self) -> Simulation:
        """The world of the simulated robots, children and toys."""
        return Simulation(self.config.mat)

    @staticmethod
    def has_own_clock(config: TableConfig, names: Iterable[str]) -> bool:
        """Whether these movers can run in virtual time, because none of them is real."""
        simulated = {config.robots[name].simulated for name in names}
        return simulated == {True} or config.practice_room is not None

    @staticmethod
    def needs_person(entry: Entry) -> bool:
        """Whether it takes a person to lift this robot, or to carry out this walker's prompts."""
        return not entry.simulated

    @staticmethod
    def floor_of(entry: Entry) -> int:
        """Simulated movers share a game with real ones, but cannot touch them."""
        return int(entry.simulated)

    @property
    def reachable_robots(self) -> dict[str, RobotEntry]:
        """Those that a person could fetch and switch on, to take over from another."""
        robots = self.config.linked_robots if self.config.practice_room is None else {}
        return {name: it for name, it in robots.items() if it.port or it.address}

    @property
    def has_camera(self) -> bool:
        return self.config.simulated_camera if self.config.simulated else bool(self.config.cameras)

    @property
    def visible_tags(self) -> dict[str, Marker]:
        """Those that the cameras of the table file could see."""
        robots = self.config.robots if self.config.cameras else {}
        return {name: it.tag for name, it in robots.items() if it.tag and not it.simulated}

    @property
    def draws_pictures(self) -> bool:
        """Whether its `other_cameras` have pictures to show, and not only poses."""
        return self.config.simulated

    def other_cameras(
        self, playing: Collection[str], first_index: int
    ) -> tuple[list[Camera], dict[str, Marker]]:
        """For the players whom no camera of the table file can see, and the tags that they wear."""
        config = self.config
        entries = {n: it for n, it in config.robots.items() if it.simulated and n in playing}
        if not entries or (config.simulated and not self.has_camera):
            return [], {}
        wanted = self.picture_wanted if self.draws_pictures else None
        cameras = self.simulation.cameras(
            entries,
            len(config.cameras),
            first_index,
            rendered=self._rendered and self.draws_pictures and not wanted,
            grey=self._grey,
            picture_wanted=wanted,
        )
        return cameras, {name: entry.tag for name, entry in entries.items() if entry.tag}

    def link_resolver(self, watching: Watching = nullcontext) -> LinkResolver:
        return LinkResolver(self.devices, self.config.linked_robots, watching)

    def link(self, name: str, links: LinkResolver, pose: Pose) -> tuple[RobotEntry, Link]:
        """A robot as it is built, and its link, not yet open. Raises FileError.

        A simulated robot is put down at `pose`.
        """
        entry = self.config.robots[name]
        assert isinstance(entry, RobotEntry)
        if entry.simulated:
            link = self.simulation.link(name, entry, self._colours[name], pose)
            return self.simulation.as_built(name, entry), link
        check_link(self.config, name)
        return entry, links.link(name)

    def driver(
        self, name: str, links: LinkResolver, pose: Pose, *, carelessly: bool = False
    ) -> LinkedDriver:
        """Not yet connected. A simulated robot may be put down `carelessly`, as a child would."""
        entry = self.config.robots[name]
        if carelessly and isinstance(entry, RobotEntry) and entry.simulated:
            pose = self.simulation.put_down_carelessly(name, entry, pose)
        built, link = self.link(name, links, pose)
        return built.driver(link)

    def stand_in(self, name: str, real: RobotEntry, pose: Pose) -> tuple[RobotEntry, LinkedDriver]:
        """An emulator to play on in place of a real robot."""
        entry = replace(real, simulated=True)
        return entry, self.simulation.driver(name, entry, self._colours[name], pose, wired=False)

    def announcer(self, name: str, people: Announcer, *, watched: bool) -> Announcer:
        """Whoever gives this walker its prompts. A simulated one has a simulated adult too."""
        entry = self.config.robots[name]
        assert isinstance(entry, WalkerEntry)
        if not entry.simulated:
            return people
        return self.simulation.walker(name, entry, self._colours[name], people, watched=watched)

    def put(self, name: str, entry: RobotEntry, pose: Pose) -> None:
        """Move a robot that no hand can reach. A real one has been put there already."""
        if entry.simulated:
            self.simulation.world.put(name, pose)
        elif isinstance(self.devices, PracticeRoom):
            self.devices.put(entry.tag.tag, pose)

    def lay_tape(self, mat: Mat) -> None:
        """Tape this grid onto a floor that no hand can reach. People tape a real one."""
        if isinstance(self.devices, PracticeRoom):
            self.devices.lay_tape(mat)

    def settings_of(self, robot: Found) -> Settings | None:
        """How a robot is built, if it is one that nobody can look at."""
        return self.devices.settings_of(robot) if isinstance(self.devices, PracticeRoom) else None

    def take_off_mat(self, name: str, entry: Entry) -> None:
        """Likewise for a mover that does not play."""
        if entry.simulated:
            self.simulation.world.shelve(name)

    def clear_mat(self, but_for: Collection[RobotEntry]) -> None:
        if isinstance(self.devices, PracticeRoom):
            self.devices.clear_mat([it.tag.tag for it in but_for])

    def true_pose(self, name: str) -> Pose | None:
        """Only a simulated robot's is known."""
        simulated = self.config.robots[name].simulated
        return self.simulation.world.robots[name].pose if simulated else None


def check_link(config: TableConfig, name: str) -> None:
    """Raises FileError for a robot that the table file gives no way to reach."""
    entry = config.robots[name]
    if isinstance(entry, RobotEntry) and not (entry.simulated or entry.port or entry.address):
        wanted = listed(sorted(MODELS[entry.model].links), "or")
        cause = Phrase(
            "This table does not say how to reach {robot}. Set up your robots to find it.",
            robot=name,
        ).at_terminal(f"Add {name}'s {wanted}, or 'simulated: true'.")
        config.fail("robots", name, cause=cause)

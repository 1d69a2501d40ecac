"""The robots, children and toys of an open table: their drivers, pilots and calibrations."""

import logging
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from calibration.pose import Pose
from controller.core.grid import Place
from controller.core.phrase import Phrase
from controller.core.tasks import run_all
from controller.engine.game import Playfield
from controller.motion.blind_pilot import BlindPilot, StandIn
from controller.motion.facilitator import Announcer
from controller.motion.faults import NeedsPerson, Spare
from controller.motion.mover import Mover
from controller.motion.occupancy import BYSTANDER_GONE_S
from controller.motion.pilot import Pilot
from controller.motion.safety import MotionLimiter, SafetyMonitor
from controller.motion.space import Tolerance, pose_of
from controller.motion.track import Track
from controller.motion.walker import Walker, WalkerRole
from controller.storage.table_robots import TOY, RobotEntry, WalkerEntry
from controller.table.assignment import (
    Assignment,
    colours_of,
    homes,
    profiles,
    sole_player,
    spares_for,
)
from controller.table.backend import Backend
from controller.table.discovery.link_resolver import MovableLink
from controller.table.discovery.search import Confirm
from controller.table.links import connect, free
from controller.table.localizer import Localizer
from drivers.linked import LinkedDriver
from drivers.registry import MODELS

log = logging.getLogger(__name__)


def drives_on(entry: RobotEntry) -> bool:
    """Whether a broken link could send this robot over the edge of a desk."""
    return Backend.needs_person(entry) and not MODELS[entry.model].profile.stops_without_link


class Fleet:
    """Movers go by their names in the table file. A spare takes the name of the one it replaces."""

    # Of the game that is set up.
    homes: dict[str, Place]
    tolerance: Tolerance
    _assignment: Assignment
    _spares: list[str]

    def __init__(self, backend: Backend, localizer: Localizer, monitor: SafetyMonitor) -> None:
        self.config = backend.config
        self.colours = colours_of(self.config)
        self.link_resolver = backend.link_resolver(localizer.watching_lamps)
        self.drivers: dict[str, LinkedDriver] = {}
        self.entries: dict[str, RobotEntry] = {}
        """Of the robot behind each driver."""
        self.robots: dict[str, Mover] = {}
        self.walkers: dict[str, Walker] = {}
        self.tracks: dict[str, Track] = {}
        """Of those who play under a camera."""
        self.on_swap: Callable[[], None] = lambda: None
        self._has_warned_of_lag = False
        self._backend = backend
        self._localizer = localizer
        self._monitor = monitor
        self._playing_as: dict[str, str] = {}
        """Each spare that has taken over in this game, by the name that it plays under."""
        self._leaving: list[LinkedDriver] = []
        """The drivers of the last game that this one has no use for."""

    def add_driver(self, name: str, pose: Pose, *, carelessly: bool = False) -> LinkedDriver:
        """For a robot of the table file. A simulated one is put down at `pose`."""
        driver = self._backend.driver(name, self.link_resolver, pose, carelessly=carelessly)
        entry = self.config.robots[name]
        assert isinstance(entry, RobotEntry)
        self.drivers[name], self.entries[name] = driver, entry
        return driver

    def adopt(self, name: str, driver: LinkedDriver, link: MovableLink) -> None:
        """A robot of the table file that the wizard has connected."""
        self.drivers[name], self.entries[name] = driver, self.config.linked_robots[name]
        self.link_resolver.adopt(name, link)

    def set_game(self, game: Playfield, assignment: Assignment, people: Announcer) -> None:
        """Give each player a new pilot or walker. A robot that plays again keeps its link."""
        config, backend = self.config, self._backend
        playing = {name: config.robots[name] for name in assignment.values()}
        self._end_game(keep={name for name in playing if self.entries.get(name) is playing[name]})
        self._monitor.reset(config.mat, game.obstacles)
        self._localizer.follow(backend, playing.keys())
        self.homes, self._assignment = homes(game, assignment), assignment
        self._spares = spares_for(config, assignment, backend.reachable_robots)
        self._playing_as = {}
        self.tolerance = Tolerance.on(config.mat, profiles(config, assignment))
        for name, track in self._localizer.tracks.items():
            if name in playing:
                self.tracks[name] = track
            elif isinstance(entry := config.robots[name], RobotEntry):
                track.mount = backend.mount_of(entry)
                self._monitor.occupancy.add_bystander(track, MODELS[entry.model].profile)
        robots = {name: it for name, it in playing.items() if isinstance(it, RobotEntry)}
        backend.clear_mat(but_for=robots.values())
        for name, entry in robots.items():
            self._add_robot(name, entry)
        for name, entry in playing.items():
            if isinstance(entry, WalkerEntry):
                is_toy = entry.model == TOY
                who = name if is_toy else sole_player(assignment, name) or name
                role = WalkerRole(who, is_toy, game.has_facing, backend.needs_person(entry))
                own, scale = self.tracks.get(name), self._localizer.scales.get(name)
                announcer = backend.announcer(name, people, watched=own is not None)
                floor = backend.floor_of(entry)
                self.walkers[name] = Walker(role, config.mat, own, announcer, scale, floor)

    async def start_cameras_and(
        self, connect_robots: Callable[[], Coroutine[Any, Any, None]]
    ) -> None:
        """At once, unless the cameras may be needed to tell which robot is which."""
        if self.link_resolver.may_search:
            await self._localizer.start()
        await run_all([self._localizer.start(), connect_robots()])

    async def find(self, confirm: Confirm | None) -> None:
        """Learn each robot's port or address. `confirm` helps to tell look-alikes apart."""
        while self._leaving:
            await free([self._leaving.pop()])
        await self.link_resolver.resolve(confirm)

    async def release(self, names: Iterable[str]) -> None:
        """Stop and free robots that have no pilot."""
        await free([self.drivers.pop(name) for name in names])

    async def close(self) -> None:
        """Stop every robot and free it, and then save what its pilot has learned."""
        try:
            await free([*self.drivers.values(), *self._leaving])
        finally:
            for name in self.robots:
                self._save_calibration(name)

    def needs_person(self, name: str) -> bool:
        """Whether only a person can lift this robot."""
        return self._backend.needs_person(self.entries[name])

    @property
    def unseen(self) -> dict[str, Place]:
        """The robots that no camera watches, and where a person must put them to begin with."""
        blind = (name for name in self.robots if name not in self.tracks)
        return {name: self.homes[name] for name in blind if self.needs_person(name)}

    def warn(self) -> None:
        for name in self.robots:
            if drives_on(self.entries[name]):
                log.warning(
                    "%s drives on if its link breaks. Play on the floor, not a table.", name
                )
            if name not in self.tracks:
                known = self._backend.calibration_of(self.entries[name])
                basis = "its calibration" if known else "a guess at its speed"
                log.warning("No camera: %s runs on %s alone, and will drift.", name, basis)

    def is_seen_late(self, name: str) -> bool:
        robot = self.robots.get(name)
        return isinstance(robot, Pilot) and robot.is_seen_late

    def warn_if_seen_late(self) -> None:
        if not self._has_warned_of_lag and any(map(self.is_seen_late, self.robots)):
            self._has_warned_of_lag = True
            log.warning(
                "The camera's picture comes late, so robots move a little and then wait for it. "
                "A camera on a cable would be quicker."
            )

    def put(self, name: str, place: Place) -> None:
        """A person has put the robot there, or else the backend now does."""
        pose = pose_of(self.config.mat, place)
        self._backend.put(name, self.entries[name], pose)
        self.robots[name].was_put(pose)

    async def simulate(self, name: str, place: Place) -> None:
        """Free a real robot, which may stay on the mat, and let an emulator play on from there."""
        real, pose = self._dismiss(name), pose_of(self.config.mat, place)
        self.tracks.pop(name, None)
        entry, driver = self._backend.stand_in(name, self.entries[name], pose)
        self.entries[name], self.drivers[name] = entry, driver
        hand = partial(self._backend.put, name, entry)
        self.robots[name] = StandIn(self._limiter(name), driver, self.colours[name], hand)
        self.put(name, place)
        await run_all([free([real]), connect(name, driver)])

    def spare_for(self, name: str | None) -> Spare | None:
        if name not in self.robots or not self.needs_person(name) or not self._spares:
            return None
        return Spare(self._spares[0], name, partial(self._swap, name, self._spares[0]))

    @property
    def swapped(self) -> dict[str, str] | None:
        """Each player's robot by its name in the table file, once a spare has taken over."""
        robots = {player: self._playing_as.get(it, it) for player, it in self._assignment.items()}
        return robots if self._playing_as else None

    async def _swap(self, name: str, spare: str) -> None:
        """If the spare cannot be reached, its first job will say so."""
        old, old_name = self._dismiss(name), self._playing_as.get(name, name)
        self._spares.remove(spare)
        self._playing_as[name] = spare
        self.on_swap()
        if name in self.tracks:
            mount, retired = self.tracks[name].mount, Phrase("the old {robot}", robot=old_name)
            self._localizer.rename({spare: name, old_name: retired})
            self.tracks[name] = self._localizer.tracks[name]
            self.tracks[name].distrust_for(BYSTANDER_GONE_S)  # the old one may have stood there
            self._localizer.tracks[retired].mount = mount
            self._monitor.occupancy.drop_bystander(name)
            self._monitor.occupancy.drop_bystander(spare)
            self._monitor.occupancy.add_bystander(self._localizer.tracks[retired], old.profile)
        self.add_driver(spare, pose_of(self.config.mat, self.homes[name]))
        self.drivers[name], self.entries[name] = self.drivers.pop(spare), self.entries.pop(spare)
        self.robots[name] = self._pilot(name)
        self.robots[name].doubt()
        await free([old])
        with suppress(NeedsPerson):
            await connect(name, self.drivers[name])

    def _dismiss(self, name: str) -> LinkedDriver:
        """That robot plays no more. Its driver is left for the caller to free."""
        self._save_calibration(name)
        self._monitor.dismiss(name)
        self.link_resolver.dismiss(self._playing_as.get(name, name))
        return self.drivers[name]

    def _end_game(self, keep: set[str]) -> None:
        for name in self.robots:
            self._save_calibration(name)
        for name in [it for it in self.drivers if it not in keep]:
            self.link_resolver.dismiss(self._playing_as.get(name, name))
            self._leaving.append(self.drivers.pop(name))
            self._backend.take_off_mat(name, self.entries.pop(name))
        for name in self.walkers:
            self._backend.take_off_mat(name, self.config.robots[name])
        self.robots, self.walkers, self.tracks = {}, {}, {}

    def _add_robot(self, name: str, entry: RobotEntry) -> None:
        home, watched = pose_of(self.config.mat, self.homes[name]), name in self.tracks
        if name in self.drivers:
            self._backend.put(name, entry, home)  # a newcomer or an obstacle may have its cell
        else:
            self.add_driver(name, home, carelessly=watched)
        self.robots[name] = self._pilot(name)
        if not watched:
            self.robots[name].was_put(home)

    def _limiter(self, name: str) -> MotionLimiter:
        floor = self._backend.floor_of(self.entries[name])
        return self._monitor.add(name, self.drivers[name], self.tracks.get(name), floor)

    def _pilot(self, name: str) -> Mover:
        limiter, driver, colour = self._limiter(name), self.drivers[name], self.colours[name]
        known = self._backend.calibration_of(self.entries[name])
        if limiter.track:
            return Pilot(limiter, driver, known, colour, self.tolerance)
        return BlindPilot(limiter, driver, known, colour)

    def _save_calibration(self, name: str) -> None:
        robot, entry, store = self.robots[name], self.entries[name], self._backend.store
        learned = robot.learned if isinstance(robot, Pilot) else None
        if learned and store and self._backend.can_calibrate(entry):
            store.save(entry.model, entry.tag.tag, learned)

"""A table file brought to life: links, drivers, cameras, pilots and the stage they share."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from calibration.motion import Calibration
from controller.files.calibration import CalibrationStore
from controller.files.table_file import Table
from controller.files.table_robots import TOY, RobotEntry, WalkerEntry
from controller.games.engine import Game
from controller.games.errors import listed
from controller.games.grid import Place
from controller.match.cast import colours_of, homes, profiles
from controller.match.lookout import Lookout
from controller.match.simulation import Simulation
from controller.motion.facilitator import Facilitator
from controller.motion.faults import NeedsPerson
from controller.motion.mover import Mover
from controller.motion.pilot import BlindPilot, Pilot
from controller.motion.safety import Guard, Leash
from controller.motion.space import Tolerance, pose_of
from controller.motion.stage import Stage
from controller.motion.tasks import run_all
from controller.motion.walker import Role, Walker
from drivers.base import Driver
from drivers.errors import RobotError
from drivers.links.base import Link
from drivers.registry import MODELS, link_for

log = logging.getLogger(__name__)


def real_link(table: Table, name: str, entry: RobotEntry) -> Link:
    if entry.port is None and entry.address is None:
        wanted = listed(sorted(MODELS[entry.model].links), "or")
        table.fail("robots", name, cause=f"Add {name}'s {wanted}, or 'simulated: true'.")
    return link_for(entry.model, port=entry.port, address=entry.address)


@asynccontextmanager
async def connected(drivers: Mapping[str, Driver]) -> AsyncIterator[None]:
    """Leaving, for whatever reason, stops every robot at once and then frees it."""

    async def connect(name: str) -> None:
        try:
            await drivers[name].connect()
        except RobotError as error:
            raise NeedsPerson(f"Cannot connect to {name}. {error}") from error

    try:
        await run_all(map(connect, drivers))
        yield
    finally:
        closing = asyncio.gather(*(it.close() for it in drivers.values()), return_exceptions=True)
        await asyncio.shield(closing)


class Rig:
    """Build it on the event loop, then use it inside `async with rig.running()`.

    `rendered=False` spares a simulated table its pixels.
    """

    def __init__(
        self,
        table: Table,
        cast: Mapping[str, str],
        game: Game,
        facilitator: Facilitator,
        store: CalibrationStore | None = None,
        simulation: Simulation | None = None,
        *,
        rendered: bool = True,
    ) -> None:
        self.table = table
        self.cast = cast
        self.colours = colours_of(table)
        self.guard = Guard(table.mat, game.obstacles)
        self.tolerance = Tolerance.on(table.mat, profiles(table, cast))
        self._store = store
        self._homes = homes(game, cast)
        playing = {name: table.robots[name] for name in cast.values()}
        if simulation is None and any(entry.simulated for entry in playing.values()):
            simulation = Simulation(table.mat)
        self.simulation = simulation
        self.lookout = Lookout(table, playing.keys(), simulation, rendered=rendered)
        for name, entry in table.robots.items():
            if isinstance(entry, RobotEntry) and name in self.lookout.tracks.keys() - playing:
                self.guard.add_bystander(self.lookout.tracks[name], MODELS[entry.model].profile)

        self._entries = {name: it for name, it in playing.items() if isinstance(it, RobotEntry)}
        self._drivers: dict[str, Driver] = {}
        self.robots = {name: self._robot(name, entry) for name, entry in self._entries.items()}
        walkers = {
            name: self._walker(name, entry, game.has_facing, facilitator)
            for name, entry in playing.items()
            if isinstance(entry, WalkerEntry)
        }
        self.stage = Stage(self.robots, walkers, game.size, self.guard, self.tolerance, facilitator)

    @property
    def unseen(self) -> dict[str, Place]:
        """The real robots that no camera watches, and where they must be put to begin with."""
        return {
            name: self._homes[name]
            for name, entry in self._entries.items()
            if name not in self.lookout.tracks and not entry.simulated
        }

    def label(self, name: str) -> str:
        """What the room calls a robot: by its player, unless several share it."""
        players = [player for player, robot in self.cast.items() if robot == name]
        return players[0] if len(players) == 1 else name

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with self.lookout.watching(), connected(self._drivers):
                self._warn()
                yield
        finally:
            self._remember()

    def _robot(self, name: str, entry: RobotEntry) -> Mover:
        track, colour = self.lookout.tracks.get(name), self.colours[name]
        home = pose_of(self.table.mat, self._homes[name])
        if entry.simulated:
            assert self.simulation is not None
            put = self.simulation.put_down_carelessly(name, entry, home) if track else home
            link = self.simulation.link(name, entry, colour, put)
        else:
            link = real_link(self.table, name, entry)
        driver = self._drivers[name] = MODELS[entry.model](link)
        leash = Leash(name, driver, track, self.guard, simulated=entry.simulated)
        if track:
            return Pilot(leash, driver, self._known(entry), colour, self.tolerance)
        blind = BlindPilot(leash, driver, self._known(entry), colour)
        blind.was_put(home)
        return blind

    def _walker(
        self, name: str, entry: WalkerEntry, has_facing: bool, facilitator: Facilitator
    ) -> Walker:
        track, is_toy = self.lookout.tracks.get(name), entry.model == TOY
        if entry.simulated:
            assert self.simulation is not None
            colour, watched = self.colours[name], track is not None
            facilitator = self.simulation.walker(name, entry, colour, facilitator, watched=watched)
        role = Role(name if is_toy else self.label(name), is_toy, has_facing)
        return Walker(role, self.table.mat, track, facilitator, simulated=entry.simulated)

    def _store_for(self, entry: RobotEntry) -> CalibrationStore | None:
        """An emulator must not overwrite what was learned about the robot it stands in for."""
        return None if entry.simulated and not self.table.simulated else self._store

    def _known(self, entry: RobotEntry) -> Calibration | None:
        store = self._store_for(entry)
        return store.load(entry.model, entry.tag.tag) if store else None

    def _remember(self) -> None:
        for name, entry in self._entries.items():
            robot, store = self.robots[name], self._store_for(entry)
            if store and isinstance(robot, Pilot) and robot.learned:
                store.save(entry.model, entry.tag.tag, robot.learned)

    def _warn(self) -> None:
        for name, entry in self._entries.items():
            if not entry.simulated and not MODELS[entry.model].profile.stops_without_link:
                log.warning(
                    "%s drives on if its link breaks. Play on the floor, not a table.", name
                )
            if name not in self.lookout.tracks:
                basis = "its calibration" if self._known(entry) else "a guess at its speed"
                log.warning("No camera: %s runs on %s alone, and will drift.", name, basis)

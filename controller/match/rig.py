"""A table file brought to life: links, drivers, cameras, pilots and the stage they share."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import partial

from calibration.motion import Calibration
from calibration.pose import Pose
from controller.files.calibration import CalibrationStore
from controller.files.table_file import Table
from controller.games.engine import Game
from controller.games.errors import listed
from controller.match.cast import colours_of
from controller.match.simulation import Simulation
from controller.motion.faults import NeedsPerson
from controller.motion.mover import Mover
from controller.motion.pilot import BlindPilot, Pilot
from controller.motion.safety import Guard, Leash
from controller.motion.space import Tolerance
from controller.motion.stage import Ask, Stage
from controller.motion.tasks import run_all
from controller.motion.track import Track
from drivers.base import Driver
from drivers.errors import RobotError
from drivers.links.base import Link
from drivers.registry import MODELS, link_for
from vision.live import LiveCamera
from vision.sightings import Camera, Snapshot
from vision.tracker import Tracker

log = logging.getLogger(__name__)


def real_link(table: Table, name: str) -> Link:
    entry = table.robots[name]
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

    `store` is asked about real robots only, unless the whole table is simulated and a store is
    given all the same. `rendered=False` spares a simulated table its pixels.
    """

    def __init__(
        self,
        table: Table,
        cast: Mapping[str, str],
        game: Game,
        ask: Ask,
        store: CalibrationStore | None = None,
        simulation: Simulation | None = None,
        *,
        rendered: bool = True,
    ) -> None:
        self.table = table
        self.cast = cast
        self.colours = colours_of(table)
        self.guard = Guard(table.mat, game.obstacles)
        self.on_snapshot: Callable[[Snapshot], None] = lambda snapshot: None
        """Hears from the first camera."""
        self._store = store
        self._playing = {name: table.robots[name] for name in cast.values()}
        if simulation is None and any(entry.simulated for entry in self._playing.values()):
            simulation = Simulation(table.mat)
        self.simulation = simulation
        self._tracks: dict[str, Track] = {}
        self.cameras = [*self._real_cameras(), *self._simulated_cameras(rendered)]
        self._drivers: dict[str, Driver] = {}
        self.tolerance = Tolerance.on(
            table.mat, (MODELS[entry.model].profile for entry in self._playing.values())
        )
        self.movers = {
            player: self._mover(cast[player], table.mat.centre(*cell, facing.heading_deg))
            for player, (cell, facing) in game.places.items()
        }
        self.stage = Stage(self.movers, self.guard, self.tolerance, ask)

    @property
    def unseen(self) -> list[str]:
        """The players whose real robots have no camera to watch them."""
        return [
            player
            for player, name in self.cast.items()
            if name not in self._tracks and not self._playing[name].simulated
        ]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            for index, camera in enumerate(self.cameras):
                await camera.start(partial(self._see, index))
            async with connected(self._drivers):
                self._warn()
                yield
        finally:
            for camera in self.cameras:
                await camera.close()
            self._remember()

    def _real_cameras(self) -> Iterable[Camera]:
        table = self.table
        real = {name: entry for name, entry in table.robots.items() if not entry.simulated}
        if not table.cameras or real.keys().isdisjoint(self._playing):
            return []
        for name, entry in real.items():
            self._tracks[name] = Track(name)
            if name not in self._playing:
                self.guard.add_bystander(self._tracks[name], MODELS[entry.model].profile)
        tags = {name: entry.tag for name, entry in real.items()}
        return [
            LiveCamera(source, Tracker(table.mat, tags, index))
            for index, source in enumerate(table.cameras)
        ]

    def _simulated_cameras(self, rendered: bool) -> Iterable[Camera]:
        if self.simulation is None or (self.table.simulated and not self.table.simulated_camera):
            return []
        robots = {name: entry for name, entry in self._playing.items() if entry.simulated}
        self._tracks |= {name: Track(name) for name in robots}
        return [self.simulation.camera(robots, rendered=rendered and self.table.simulated)]

    def _mover(self, name: str, start: Pose) -> Mover:
        entry, track, colour = self._playing[name], self._tracks.get(name), self.colours[name]
        if entry.simulated:
            assert self.simulation is not None
            put = self.simulation.put_down_carelessly(name, entry, start) if track else start
            link = self.simulation.link(name, entry, colour, put)
        else:
            link = real_link(self.table, name)
        driver = self._drivers[name] = MODELS[entry.model](link)
        leash = Leash(name, driver, track, self.guard, simulated=entry.simulated)
        if track:
            return Pilot(leash, driver, self._known(name), colour, self.tolerance)
        blind = BlindPilot(leash, driver, self._known(name), colour)
        blind.was_put(start)
        return blind

    def _store_for(self, name: str) -> CalibrationStore | None:
        """An emulator must not overwrite what was learned about the robot it stands in for."""
        stands_in = self._playing[name].simulated and not self.table.simulated
        return None if stands_in else self._store

    def _known(self, name: str) -> Calibration | None:
        entry, store = self._playing[name], self._store_for(name)
        return store.load(entry.model, entry.tag.tag) if store else None

    def _remember(self) -> None:
        for mover in self.movers.values():
            entry, store = self._playing[mover.name], self._store_for(mover.name)
            if store and isinstance(mover, Pilot) and mover.learned:
                store.save(entry.model, entry.tag.tag, mover.learned)

    def _see(self, camera: int, snapshot: Snapshot) -> None:
        for track in self._tracks.values():
            track.see(snapshot)
        if camera == 0:
            self.on_snapshot(snapshot)

    def _warn(self) -> None:
        for name, entry in self._playing.items():
            if not entry.simulated and not MODELS[entry.model].profile.stops_without_link:
                log.warning(
                    "%s drives on if its link breaks. Play on the floor, not a table.", name
                )
            if name not in self._tracks:
                basis = "its calibration" if self._known(name) else "a guess at its speed"
                log.warning("No camera: %s runs on %s alone, and will drift.", name, basis)

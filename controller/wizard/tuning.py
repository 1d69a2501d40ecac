"""Robots under a camera confirm their tags and calibrate themselves.

    tuner = Tuner(mat, store)
    await camera.start(tuner.see)
    tuner.add("red", connected_driver, tag=1)     # "red" is its key in the snapshots
    if (await tuner.spin("red")).confirmed:
        results = await tuner.calibrate(["red"], on_progress)

Every job raises NeedsPerson for what a person must mend, and Held after `stop`. Either way, and
when it is cancelled, the wheels have been stopped, and the job may simply be started again.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from calibration.mat import Mat
from calibration.motion import Calibration
from controller.files.calibration import CalibrationStore
from controller.games.phrase import Phrase
from controller.motion.faults import WrongTag
from controller.motion.pilot import Pilot, gait_for
from controller.motion.safety import Guard, Leash
from controller.motion.space import Tolerance
from controller.motion.track import Track
from drivers.base import Driver
from vision.sightings import Snapshot


@dataclass(frozen=True)
class Spin:
    moved: bool
    """Whether the robot's own tag did."""
    others: tuple[str, ...] = ()
    """The other tags that moved, by their keys in the snapshots."""

    @property
    def confirmed(self) -> bool:
        return self.moved and not self.others


@dataclass(frozen=True)
class Progress:
    robot: str
    share: float
    """From 0 to 1."""
    words: Phrase


@dataclass(frozen=True)
class Result:
    robot: str
    calibration: Calibration
    took_s: float
    findings: tuple[Phrase, ...]
    """What was found, in plain sentences."""
    front_in_doubt: bool
    """If so, ask "Is the arrow at its front?" and give the answer to `Tuner.set_front`."""


class Tuner:
    """Build it on the event loop. It neither connects nor frees a driver."""

    def __init__(self, mat: Mat, store: CalibrationStore | None = None) -> None:
        self.results: dict[str, Result] = {}
        self._guard = Guard(mat)
        self._store = store
        self._tracks: dict[str, Track] = {}
        self._robots: dict[str, tuple[Leash, Driver, int]] = {}

    def see(self, snapshot: Snapshot) -> None:
        """Give it every snapshot. Tags that have no driver are kept clear of."""
        for name in snapshot.sightings.keys() - self._tracks.keys():
            self._tracks[name] = Track(name)
        for track in self._tracks.values():
            track.see(snapshot)

    def add(self, name: str, driver: Driver, tag: int) -> None:
        """It replaces any robot of that name."""
        self.remove(name)
        track = self._tracks.setdefault(name, Track(name))
        self._robots[name] = Leash(name, driver, track, self._guard, simulated=False), driver, tag

    def remove(self, name: str) -> None:
        if self._robots.pop(name, None):
            self._guard.dismiss(name)

    def stop(self) -> None:
        """Halt every robot now. The job under way raises Held."""
        self._guard.hold()

    async def spin(self, name: str) -> Spin:
        """A few degrees on the spot, to see whether this driver moves this tag."""
        leash, driver, _ = self._robots[name]
        with self._job():
            try:
                return Spin(await gait_for(leash, driver, None).twitch())
            except WrongTag as wrong:
                return Spin(False, (wrong.other,))

    async def calibrate(
        self, names: Iterable[str], on_progress: Callable[[Progress], None] = lambda it: None
    ) -> dict[str, Result]:
        """Each result is stored, and put in `results`, as soon as that robot is done."""
        names, clock = list(names), asyncio.get_running_loop().time
        with self._job():
            for name in names:
                leash, driver, _ = self._robots[name]
                on_progress(Progress(name, 0.0, Phrase("{robot} tries its wheels.", robot=name)))
                began_s, tolerance = clock(), Tolerance.on(self._guard.mat, [])
                pilot = Pilot(leash, driver, None, (0, 255, 0), tolerance)
                await pilot.warm_up()
                assert pilot.learned
                self._keep(Result(name, pilot.learned, clock() - began_s, (), False))
                on_progress(Progress(name, 1.0, Phrase("{robot} is ready.", robot=name)))
        return {name: self.results[name] for name in names}

    def set_front(self, name: str, *, arrow_at_front: bool) -> Result:
        """A person says whether the tag's arrow is at the robot's front. Nothing moves."""
        result = self.results[name]
        mount = result.calibration.mount
        if arrow_at_front != (mount is None or abs(mount.turn_deg) < 90):
            result = replace(result, calibration=result.calibration.flipped())
        return self._keep(replace(result, front_in_doubt=False))

    def _keep(self, result: Result) -> Result:
        _, driver, tag = self._robots[result.robot]
        if self._store:
            self._store.save(driver.profile.model, tag, result.calibration)
        self.results[result.robot] = result
        return result

    @contextmanager
    def _job(self) -> Iterator[None]:
        self._guard.let_go()
        self._guard.release()
        try:
            yield
        finally:
            self._guard.stop_all()

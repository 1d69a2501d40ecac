"""Robots under a camera confirm their tags and calibrate themselves.

    tuner = Tuner(table.monitor, table.localizer.tracks, store)
    tuner.add("red", connected_driver, tag=1)     # "red" is the name of its track
    if await tuner.spin("red"):
        await tuner.calibrate(["red"], on_progress)

Every job raises NeedsPerson for what a person must mend, and Stopped during a STOP. Either way, and
when it is cancelled, the wheels have been stopped, and the job may simply be started again.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from calibration.mat import Mat
from calibration.motion import Calibration, Mount
from controller.core.phrase import Phrase
from controller.core.tasks import first_of, run_all
from controller.motion import practice
from controller.motion.faults import WrongTag, as_robot
from controller.motion.mount import Height, is_sideways, is_turned
from controller.motion.mover import drive_controller_for
from controller.motion.observing import OTHER_MOVED_MM, SeenSpin, shifted_mm, track_of
from controller.motion.safety import MotionLimiter, SafetyMonitor
from controller.motion.track import Track
from controller.storage.calibration import CalibrationStore
from controller.wizard.tuning_words import FRONT_UNKNOWN, about_tag, about_wheels, is_miswired
from drivers.base import Driver, Profile
from drivers.registry import MODELS

_PROBES_SHARE = 0.25
_GLANCE_S = 0.02
_JUST_SEEN_S = 1.0

OnProgress = Callable[[str, float, Phrase], None]
"""It is given a robot's name, the share that is done from 0 to 1, and what the robot is doing."""


@dataclass(frozen=True)
class TuningResult:
    calibration: Calibration
    took_s: float
    findings: tuple[Phrase, ...]
    """What was found, in plain sentences."""
    front_unconfirmed: bool
    """Swapped plugs and a backwards tag hide each other, so only a person can rule them out."""
    front_in_doubt: bool
    """One of the two was found. Ask "Is the arrow at its front?", and tell `Tuner.set_front`."""
    height: Height | None
    """Of the tag, unless the pictures could not tell."""


@dataclass
class _Connected:
    limiter: MotionLimiter
    driver: Driver
    tag: int
    spin_effort: float | None


class Tuner:
    """Build it on the event loop. It neither connects nor frees a driver."""

    def __init__(
        self, monitor: SafetyMonitor, tracks: Mapping[str, Track], store: CalibrationStore | None
    ) -> None:
        """Those `tracks` that are given no driver are kept clear of."""
        self.results: dict[str, TuningResult] = {}
        self._monitor = monitor
        self._tracks = tracks
        self._store = store
        self._clock = asyncio.get_running_loop().time
        self._robots: dict[str, _Connected] = {}
        for track in tracks.values():
            monitor.occupancy.add_bystander(track, _widest_on(monitor.mat))

    def add(self, name: str, driver: Driver, tag: int, spun: SeenSpin | None = None) -> None:
        """It has `spun` if its tag has just been seen to obey this driver."""
        self._monitor.occupancy.drop_bystander(name)
        track = self._tracks[name]
        track.obeys = track.freshness.is_proven = spun is not None
        track.freshness.answer_s, effort = spun or (None, None)
        limiter = self._monitor.add(name, driver, track)
        self._robots[name] = _Connected(limiter, driver, tag, effort)
        track.mount = self._store.mount(driver.profile.model, tag) if self._store else Mount()

    async def spin(self, name: str) -> bool:
        """A few degrees on the spot. True if this driver moved this tag, and no other."""
        return await self._monitor.run_alone(lambda: as_robot(name, self._spin(self._robots[name])))

    def seen_spin(self, name: str) -> SeenSpin | None:
        """What its `spin` has shown, if that proved the picture fresh."""
        freshness = self._tracks[name].freshness
        if freshness.is_proven and freshness.answer_s:
            return SeenSpin(freshness.answer_s, self._robots[name].spin_effort)
        return None

    async def calibrate(self, names: Sequence[str], on_progress: OnProgress) -> None:
        """Each result is stored, and put in `results`, as soon as that robot is done."""
        await self._monitor.run_alone(lambda: self._calibrate(names, on_progress))

    def set_front(self, name: str, *, arrow_at_front: bool) -> None:
        """A person says whether the tag's arrow is at the robot's front. Nothing moves."""
        result = self.results[name]
        calibration, mount = result.calibration, _mount(result.calibration)
        # A tag that is on sideways points at neither end.
        if not is_sideways(mount) and arrow_at_front == is_turned(mount):
            calibration = calibration.flipped()
        self._keep(name, calibration, result.took_s, result.height, vouched=True)

    async def _spin(self, robot: _Connected) -> bool:
        limiter, track = robot.limiter, track_of(robot.limiter)
        practice.check_room_to_probe(limiter, await track.at_rest())
        mount = track.mount
        others = {
            other: seen.pose
            for other in self._tracks.values()
            if other is not track
            and (seen := other.latest)
            and seen.time_s > self._clock() - _JUST_SEEN_S
        }

        def has_moved(other: Track) -> bool:
            assert other.latest is not None
            moved_mm = shifted_mm(others[other], other.latest.pose, limiter.profile.track_mm)
            return moved_mm > OTHER_MOVED_MM

        async def until_another_moves() -> None:
            while not any(map(has_moved, others)):  # noqa: ASYNC110 - tracks share no event
                await asyncio.sleep(_GLANCE_S)

        controller = drive_controller_for(limiter, robot.driver, None)
        twitch = asyncio.create_task(controller.twitch())
        watch = asyncio.create_task(until_another_moves())
        try:
            await first_of([twitch, watch])
        except WrongTag:
            return False
        finally:
            track.mount, robot.spin_effort = mount, controller.spin_effort
        return watch.cancelled() and twitch.result()

    async def _calibrate(self, names: Sequence[str], tell: OnProgress) -> None:
        """Robots that are far enough apart move at the same time."""
        for name in names:
            limiter = self._robots[name].limiter
            practice.check_room_to_probe(limiter, await track_of(limiter).at_rest())
            tell(name, 0.0, Phrase("{robot} waits for its turn.", robot=name))
        areas = practice.SafeAreas()
        await run_all(as_robot(name, self._calibrate_one(name, areas, tell)) for name in names)

    async def _calibrate_one(self, name: str, areas: practice.SafeAreas, tell: OnProgress) -> None:
        robot, words = self._robots[name], Phrase("{robot} learns to drive.", robot=name)
        controller = drive_controller_for(robot.limiter, robot.driver, None)
        controller.spin_effort = robot.spin_effort

        def on_share(share: float) -> None:
            tell(name, _PROBES_SHARE + (1 - _PROBES_SHARE) * share, words)

        async with areas.around(robot.limiter, practice.PROBE_ROAM_MM):
            tell(name, 0.0, Phrase("{robot} tries its wheels.", robot=name))
            began_s = self._clock()
            await controller.introduce()
        controller.measure_height()
        on_share(0.0)
        await practice.exercise(robot.limiter, controller, areas, on_share)
        height = controller.measure_height()
        self._keep(name, controller.calibration, self._clock() - began_s, height, vouched=False)
        tell(name, 1.0, Phrase("{robot} is ready.", robot=name))

    def _keep(
        self,
        name: str,
        calibration: Calibration,
        took_s: float,
        height: Height | None,
        *,
        vouched: bool,
    ) -> None:
        robot, mount = self._robots[name], _mount(calibration)
        track_of(robot.limiter).mount = mount
        if self._store:
            self._store.save(robot.driver.profile.model, robot.tag, calibration)
        findings = (*about_wheels(calibration), *about_tag(mount, height))
        unconfirmed = robot.driver.profile.motors_plug_in and not vouched
        in_doubt = unconfirmed and (is_turned(mount) or is_miswired(calibration))
        if in_doubt and is_sideways(mount):  # the arrow is at neither end
            in_doubt, findings = False, (*findings, FRONT_UNKNOWN)
        self.results[name] = TuningResult(
            calibration, took_s, findings, unconfirmed, in_doubt, height
        )


def _widest_on(mat: Mat) -> Profile:
    """What a tag with no driver is taken to be on: the widest model that fits a cell."""
    profiles = sorted((it.profile for it in MODELS.values()), key=lambda it: it.turning_circle_mm)
    return [profiles[0], *(it for it in profiles if it.turning_circle_mm <= mat.cell_mm)][-1]


def _mount(calibration: Calibration) -> Mount:
    assert calibration.mount is not None
    return calibration.mount

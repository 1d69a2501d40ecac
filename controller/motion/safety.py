"""The one layer that every motion passes: speed, edge, neighbours, stale pictures, stop.

Pilots hold no driver's motion commands, only a `MotionLimiter`. That never lets the wheels turn for
longer than the last picture justifies, so when pictures, or the pilot itself, fail to come, the
driver's own timer stops the robot.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Coroutine, Set
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from enum import Enum, auto
from typing import Any, NoReturn, TypeVar

from calibration.mat import Mat
from calibration.pose import Pose
from calibration.wheels import DRIVE_MM_S, Pair
from controller.core.grid import Cell
from controller.core.phrase import Phrase
from controller.core.tasks import cancel_all
from controller.motion import emergency
from controller.motion.causes import alarm_words
from controller.motion.efforts import Efforts
from controller.motion.faults import InTheWay, NeedsPerson, PickedUp, Stopped
from controller.motion.occupancy import Occupancy
from controller.motion.pick_up import PickUpDetector
from controller.motion.progress import StallDetector, check_course
from controller.motion.space import EDGE, Surroundings
from controller.motion.track import Track
from drivers.base import (
    WHEEL_COMMAND_LIFE_S,
    AimingDriver,
    Alarm,
    DistanceDriver,
    Driver,
    WheelDriver,
)

T = TypeVar("T")

# Wheels must stop within 500 ms of a tag being lost. Camera and link use up their delay, which
# leaves the rest for noticing, but never so little that one late frame stops the robot.
_STOP_WITHIN_S = 0.47
_LEAST_BLIND_S = 0.16
_LEAST_BLIND_FRAMES = 1.5
_MOST_UNSEEN_MM = 140.0  # that a robot may drive after its picture has failed; over half a cell
_TRACKS_PER_S = 3.0  # a narrow robot swerves at more; tuned on simulated toios and buggies
_LONGEST_STEERED_DELAY_S = 0.85  # at speed 1 it uses up those millimetres
LONGEST_STEP_MM = 100.0
"""Of a move that is over before any picture shows it."""
_UNDER_WAY_S = 0.3  # over twice the simulator's slowest spin-up
_RAMP_S = 0.12  # what a robot that ramps its own speed adds at twice the usual; a SPIKE's
_SETTING_OFF_S, _LEAST_SPEED_SHARE = 0.15, 0.8  # of the slowest simulated robots, on carpet
_WATCH_S = 0.03


class RunState(Enum):
    RUNNING = auto()
    STOPPED = auto()
    """By a person's STOP, which nothing but `resume` ends."""
    NEEDS_HELP = auto()
    """Until `clear_trouble`."""


class SafetyMonitor:
    """Watches over all the robots of a table. No wheel turns unless its `state` is RUNNING.

    It can be stopped and resumed before it has robots. From then on, use it on their loop only.
    """

    def __init__(self, mat: Mat) -> None:
        self.state = RunState.RUNNING
        self._trouble: NeedsPerson | None = None
        self._resumed = asyncio.Event()
        self._faults: asyncio.Queue[BaseException] = asyncio.Queue(maxsize=1)
        self._jobs: set[asyncio.Task[Any]] = set()
        self._stop_commands: set[asyncio.Task[None]] = set()
        self.first_move = asyncio.Lock()
        self.reset(mat)

    def reset(self, mat: Mat, obstacles: Set[Cell] = frozenset()) -> None:
        """Forget every robot, and any trouble with them. A STOP goes on."""
        self.mat = mat
        self.obstacles = obstacles
        self.limiters: list[MotionLimiter] = []
        self.occupancy = Occupancy(mat, obstacles, self.limiters)
        self.clear_trouble()

    def add(
        self, name: str, driver: Driver, track: Track | None = None, floor: int = 0
    ) -> "MotionLimiter":
        """Only robots on the same `floor` can touch each other."""
        self.limiters.append(MotionLimiter(name, driver, track, self, floor))
        return self.limiters[-1]

    def dismiss(self, name: str) -> None:
        """That robot plays no more, and is a bystander for as long as it is seen."""
        (limiter,) = (it for it in self.limiters if it.name == name)
        self.limiters.remove(limiter)
        if limiter.track:
            self.occupancy.add_bystander(limiter.track, limiter.profile)

    def brake(self) -> None:
        """Tell every robot's wheels to stand still. The state does not change."""
        for limiter in self.limiters:  # one task each, so that a hung link delays no other
            task = asyncio.ensure_future(limiter.brake())
            self._stop_commands.add(task)
            task.add_done_callback(self._stop_commands.discard)

    def stop(self) -> None:
        self.brake()
        if self.state is not RunState.STOPPED:
            self.state = RunState.STOPPED
            self._resumed.clear()
            for job in self._jobs:
                job.cancel()

    def resume(self) -> None:
        """It also ends any trouble, since robots that were handled meanwhile raised alarms."""
        if self.state is RunState.STOPPED and not emergency.stop_is_on_its_way():
            self.state = RunState.RUNNING
            self._resumed.set()

    def report_trouble(self, trouble: NeedsPerson) -> None:
        self.brake()
        if self.state is RunState.RUNNING:
            self.state, self._trouble = RunState.NEEDS_HELP, trouble

    def clear_trouble(self) -> None:
        if self.state is RunState.NEEDS_HELP:
            self.state = RunState.RUNNING

    def check(self) -> None:
        """Raises why no robot may move, unless they may."""
        if self.state is RunState.STOPPED:
            raise Stopped
        if self._trouble and self.state is RunState.NEEDS_HELP:
            raise self._trouble
        for limiter in self.limiters:
            if limiter.pick_up and limiter.pick_up.is_held:
                raise PickedUp(limiter.name)

    async def run_once(self, job: Callable[[], Awaitable[T]]) -> T:
        """Raises Stopped if there is a STOP, which cancels the job."""
        if self.state is RunState.STOPPED:
            raise Stopped
        task = asyncio.ensure_future(job())
        self._jobs.add(task)
        try:
            await asyncio.wait([task])
        finally:
            self._jobs.discard(task)
            await cancel_all([task])
        if task.cancelled():
            raise Stopped
        return task.result()

    async def run_through_stops(self, job: Callable[[], Awaitable[T]]) -> T:
        """For a job that is safe to repeat. After each STOP it begins again."""
        while True:
            while self.state is RunState.STOPPED:
                await self._resumed.wait()
            with suppress(Stopped):
                return await self.run_once(job)

    async def run_alone(self, job: Callable[[], Awaitable[T]]) -> T:
        """Outside a game, where nothing is tried again unasked. It ends with the wheels braked."""
        self.clear_trouble()  # a robot that was put down by hand will have raised alarms
        try:
            return await self.run_once(job)
        finally:
            self.brake()

    def fail(self, error: BaseException) -> None:
        """For an error of ours that no task would raise. `until_fault` raises it."""
        self.brake()
        with suppress(asyncio.QueueFull):
            self._faults.put_nowait(error)

    def on_loop_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """An exception handler for the robots' loop."""
        if "handle" in context and "exception" in context:
            self.fail(context["exception"])
        else:
            loop.default_exception_handler(context)

    async def until_fault(self) -> NoReturn:
        raise await self._faults.get()


class MotionLimiter:
    """The monitor's part for one robot, and the only way to its wheels.

    Without a track, the robot is driven blind.
    """

    def __init__(
        self, name: str, driver: Driver, track: Track | None, monitor: SafetyMonitor, floor: int
    ) -> None:
        self.name = name
        self.floor = floor
        self.profile = driver.profile
        self.aims = isinstance(driver, AimingDriver)
        self.track = track
        self.pick_up: PickUpDetector | None = None
        """Set by a pilot that waits until the robot is put down again."""
        self.cut_short = False
        """Whether the last move was stopped here rather than by its own end."""
        self.stalled = False
        """Whether that was because fresh pictures showed no progress."""
        self.was_stalling = False
        """Whether its last picture showed no progress, even if it was too soon to be sure."""
        self.is_step = False
        """Whether it was so short that it did not rely on knowing how late the pictures are."""
        self._driver = driver
        self._monitor = monitor
        self._clock = asyncio.get_running_loop().time
        self._start = self._end = Pose(0.0, 0.0, 0.0)
        self._stall_detector = StallDetector(self._start, self._end, 0.0, 0.0)
        self._blind_s = self._delay_s = self._braking_mm = self._speed_mm_s = 0.0
        self._braked_s = math.inf
        self._speed, self._ramp_s = 1.0, _RAMP_S * isinstance(driver, DistanceDriver)
        driver.on_alarm = self._alarm
        if track:
            occupancy = monitor.occupancy
            track.is_screened = lambda: occupancy.is_screened(track, self.profile, floor)
            track.is_behind_obstacle = lambda: occupancy.is_behind_obstacle(track, self.profile)
            track.needs_every_picture = self._needs_every_picture

    @property
    def others(self) -> list["MotionLimiter"]:
        """The robots that this one could touch."""
        return [it for it in self._monitor.limiters if it is not self and it.floor == self.floor]

    @property
    def surroundings(self) -> Surroundings:
        return self._monitor.occupancy.around(self)

    @property
    def answer_s(self) -> float | None:
        """How long a command of today's took to show, if that is known."""
        return self.track.freshness.answer_s if self.track else None

    @property
    def least_driven_mm(self) -> float:
        """How far the last move must have gone, by the time for which the wheels ran."""
        assert self.track is not None
        driven_s = min(self._braked_s, self._clock()) - self.track.told_s - _SETTING_OFF_S
        return _LEAST_SPEED_SHARE * self._speed_mm_s * driven_s

    def alone_if_unknown(self) -> AbstractAsyncContextManager[None]:
        """First moves are made in turn, so that each tag is seen to obey its own driver."""
        return self._monitor.first_move if self.track and not self.track.obeys else nullcontext()

    def allow_speed(self, speed: float, delay_s: float, usual_mm_s: float = DRIVE_MM_S) -> float:
        """As much of it as lets the robot stop in time. With no camera it is always 1."""
        if self.track:
            top_mm_s = _MOST_UNSEEN_MM / (delay_s + self._ramp_s + self._least_blind_s)
            top_mm_s = min(top_mm_s, _TRACKS_PER_S * self.profile.track_mm)
            self._speed = min(speed, max(1.0, top_mm_s / usual_mm_s))
        if isinstance(self._driver, DistanceDriver):
            least, most = self._driver.speeds
            self._speed = self._driver.speed = max(least, min(most, self._speed))
        return self._speed

    def must_step(self, delay_s: float) -> bool:
        """Whether pictures may be too late to steer by, so that it must move a little and look."""
        return self.track is not None and (
            delay_s > _LONGEST_STEERED_DELAY_S or not self.track.freshness.is_proven
        )

    def check_way(self, start: Pose, end: Pose) -> None:
        """Raises InTheWay."""
        around = self.surroundings
        spare_mm = around.spare_mm / 2 if self.pick_up else 0.0  # for a neighbour that was nudged
        if what := around.obstruction(start, end, spare_mm):
            raise InTheWay(_make_room(self.name, what), self.name)

    def begin(
        self, start: Pose, delay_s: float, end: Pose | None = None, speed_mm_s: float = DRIVE_MM_S
    ) -> None:
        """Ask leave for one move, on the spot or to `end`.

        `delay_s` is how long it will take to show in the picture.
        """
        self._monitor.check()
        self.cut_short = self.stalled = self.was_stalling = False
        self._delay_s, self._speed_mm_s, self._braked_s = delay_s, speed_mm_s, math.inf
        if self.track is None:
            return
        self._end = end or start
        self.check_way(start, self._end)
        self._borrow_answer(self.track)
        self.track.wheels_started()
        self.is_step = (
            self.must_step(delay_s) and start.distance_mm(self._end) < LONGEST_STEP_MM + 1
        )
        ramp_s = self._ramp_s * max(0.0, self._speed - 1)
        shows_s = math.inf if self.is_step else self._clock() + delay_s + ramp_s
        self._start, self._braking_mm = start, max(DRIVE_MM_S, speed_mm_s) * _STOP_WITHIN_S
        self._stall_detector = StallDetector(start, self._end, shows_s, speed_mm_s)
        within_s = min(_STOP_WITHIN_S, _MOST_UNSEEN_MM / speed_mm_s)
        self._blind_s = min(WHEEL_COMMAND_LIFE_S, max(self._least_blind_s, within_s - delay_s))

    def set_wheels(self, outputs: Pair, for_s: float, heading_for: Pose) -> float:
        """Run the wheels for at most `for_s`, and say for how long that was granted.

        `heading_for` is where the robot would come to rest if it were stopped now.
        """
        assert isinstance(self._driver, WheelDriver)
        granted_s = min(for_s, self._allowance_s(heading_for))
        self.cut_short = granted_s < for_s
        if granted_s > 0:
            most = Efforts.of(self.profile, self._speed).most
            left, right = (math.copysign(min(abs(e), most), e) for e in outputs)
            self._driver.set_wheels(left, right, granted_s)
        return granted_s

    async def drive(self, distance_mm: float, aim_deg: float = 0.0) -> None:
        """Unless the robot `aims`, it must have been turned by `aim_deg` already."""
        assert isinstance(self._driver, DistanceDriver)
        if isinstance(self._driver, AimingDriver):
            await self._watch(self._driver.drive(distance_mm, aim_deg))
        else:
            await self._watch(self._driver.drive(distance_mm))

    async def turn(self, angle_deg: float) -> None:
        assert isinstance(self._driver, DistanceDriver)
        await self._watch(self._driver.turn(angle_deg))

    def brake(self) -> Coroutine[Any, Any, None]:
        self._note_braking()  # now, not when the caller gets round to awaiting
        return self._driver.stop()

    @property
    def _least_blind_s(self) -> float:
        assert self.track is not None
        return max(_LEAST_BLIND_S, _LEAST_BLIND_FRAMES * self.track.interval_s)

    @property
    def _looks_lifted(self) -> bool:
        return self.pick_up is not None and self.pick_up.looks_high

    def _borrow_answer(self, track: Track) -> None:
        """Robots under one camera are seen about equally late."""
        if track.freshness.answer_s is None and track.latest:
            for other in (it.track for it in self.others if it.track and it.track.latest):
                if other.freshness.is_proven and other.eyes.keys() == track.eyes.keys():
                    track.freshness.answer_s = other.freshness.answer_s

    def _note_braking(self, sooner_s: float = 0.0) -> None:
        self._braked_s = min(self._braked_s, self._clock())
        if self.track:
            self.track.wheels_stopped(self._delay_s - sooner_s)
            if self.track.is_under_way:
                self.track.freshness.stopped(self._clock(), self._delay_s)

    async def _watch(self, command: Coroutine[Any, Any, None]) -> None:
        move, began_s = asyncio.ensure_future(command), self._clock()
        try:
            while not move.done():
                seen = self.track.latest if self.track else None
                allowance_s = self._allowance_s(seen.pose if seen else self._start)
                if allowance_s <= 0:
                    self.cut_short = True
                    return
                await asyncio.wait([move], timeout=min(allowance_s + 1e-6, _WATCH_S))
            # Once pictures show it under way, the next that show it still are of its end.
            self._note_braking(max(0.0, self._clock() - began_s - _UNDER_WAY_S))
            move.result()
            self._monitor.check()
        finally:
            if not move.done():
                move.cancel()
                await self.brake()

    def _allowance_s(self, pose: Pose) -> float:
        """How much longer the robot may move if nothing more is heard."""
        self._monitor.check()
        if self.track is None:
            return WHEEL_COMMAND_LIFE_S
        if self.pick_up:
            self.pick_up.note_driving()
        seen = self.track.latest
        if self.pick_up and seen:
            check_course(self.name, self._start, self._end, seen.pose)
        ahead_mm = max(-self._braking_mm, min(self._braking_mm, pose.offset_mm(self._end)[0]))
        if seen is None or self.surroundings.intrusion(self._start, pose.advanced(ahead_mm)):
            return 0.0
        if self._looks_lifted:  # a second picture stops the others too
            return 0.0
        self.stalled = self._stall_detector.has_stalled(seen)
        if self.stalled:
            self.track.freshness.doubt()
            return 0.0
        # A stock mBot cannot take back what it was granted, so a likely stall is allowed for.
        next_picture_s = _LEAST_BLIND_FRAMES * self.track.interval_s
        stall_shows_s = self._stall_detector.likely_stall_s(seen) + next_picture_s
        self.was_stalling = stall_shows_s < math.inf
        return min(seen.time_s + self._blind_s, stall_shows_s) - self._clock()

    def _needs_every_picture(self) -> bool:
        """Half will do while it stands or cruises, and until a start or a stop can show.

        With half, simulated robots that were fast, narrow or turning needed more corrections.
        """
        track, now_s = self.track, self._clock()
        assert track is not None
        is_steered = isinstance(self._driver, WheelDriver) and not self.is_step
        is_slow = self._speed <= 1 and _TRACKS_PER_S * self.profile.track_mm >= DRIVE_MM_S
        goes_well = is_steered and is_slow and track.freshness.is_proven and not self.was_stalling
        is_short = self._start.distance_mm(self._end) < LONGEST_STEP_MM
        shows_short_move = is_short and track.told_s + self._delay_s < now_s < self._braked_s
        shows_end = now_s + track.interval_s > self._braked_s + self._delay_s
        is_critical = track.is_under_way and (shows_short_move or shows_end or not goes_well)
        return is_critical or self._looks_lifted

    def _alarm(self, alarm: Alarm) -> None:
        if alarm is Alarm.CLIFF and self.pick_up:
            self.pick_up.note_cliff()
            self._monitor.brake()
        else:
            self._monitor.report_trouble(NeedsPerson(alarm_words(self.name, alarm), self.name))


def _make_room(robot: str, what: str) -> Phrase:
    if what == EDGE:
        return Phrase(
            "{robot} cannot move: the edge of the mat is in the way. Please make room.", robot=robot
        )
    return Phrase(
        "{robot} cannot move: {other} is in the way. Please make room.", robot=robot, other=what
    )

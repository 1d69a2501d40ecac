"""The pilot closes the gap between where a robot should be and where the camera sees it."""

import asyncio
import logging
import math
from dataclasses import replace

from calibration.motion import Calibration
from calibration.pose import Pose
from controller.core.phrase import Phrase
from controller.motion import practice
from controller.motion.course import (
    Drive,
    Leg,
    Turn,
    beginning,
    good_enough,
    next_leg,
    travel_heading_deg,
    waypoint,
)
from controller.motion.faults import MayPass, NeedsPerson, NotAsRemembered, Strayed, Unfit, WrongTag
from controller.motion.memory_check import MemoryCheck
from controller.motion.mover import Mover, drive_controller_for
from controller.motion.observing import MOVED_MM, does_not_move, shifted_mm, was_handled
from controller.motion.pick_up import PickUpDetector
from controller.motion.safety import LONGEST_STEP_MM, MotionLimiter
from controller.motion.space import Tolerance
from controller.motion.track import PATIENCE_S, Track
from drivers.base import Colour, Driver

log = logging.getLogger(__name__)

# Guesses that hold over the simulator's range of robots, unless a line gives another origin.
_MOST_LEGS = 24
_MOST_INTERRUPTIONS = 60
_MOST_STALLS = 3
_MOST_UNCONFIRMED_MM = 25.0  # in legs so short that each is over before the limiter can miss it
_WIGGLE_DEG = 12.0
_WIGGLE_PAUSE_S = 1.0
_GENTLE_MM, _GENTLE_DEG = 14.0, 15.0  # enough to see, and less than the gap to a neighbour
# In one long drive, a robot that cannot be steered slips so far aside that it arrives later.
_UNSTEERED_CELLS = 1.25
_STEP_DEG = 90.0
_STEP_SHARE, _LAST_STEP_MM = 0.7, 60.0  # no step near the target is long enough to overshoot far


class Pilot(Mover):
    def __init__(
        self,
        limiter: MotionLimiter,
        driver: Driver,
        known: Calibration | None,
        colour: Colour,
        tolerance: Tolerance,
    ) -> None:
        super().__init__(limiter, driver, known, colour)
        assert limiter.track is not None
        self._track: Track = limiter.track
        self._tolerance = tolerance
        self._pick_up = limiter.pick_up = PickUpDetector(limiter.track)
        self._ready = self._doubted = self._blames_spare = False
        self._memory = MemoryCheck() if known else None
        """While it is driven on what an earlier game taught."""
        self._links_lost = 0
        """The driver's count when it was last seen at rest."""
        self.legs = 0
        """How many the last move took, each from rest to rest."""

    @property
    def learned(self) -> Calibration | None:
        """What is worth remembering, once there is anything."""
        return self._controller.calibration if self._ready else None

    @property
    def in_doubt(self) -> bool:
        """One that lost its link while it stood, and stands otherwise now, may be a spare."""
        was_away = self._driver.links_lost > self._links_lost
        return self._doubted or (was_away and self._pick_up.was_moved)

    def doubt(self) -> None:
        if self._ready:
            self._controller = drive_controller_for(
                self._limiter, self._driver, self._controller.calibration
            )
        self._ready, self._doubted, self._track.obeys = False, True, False
        self._memory = None

    @property
    def is_seen_late(self) -> bool:
        """Whether it has to move a little and look, though nothing is wrong."""
        return self._track.freshness.is_proven and self._limiter.must_step(self._controller.delay_s)

    async def warm_up(self, areas: practice.SafeAreas) -> None:
        """One that we remember needs none. Its first real moves, begun gently, are the check."""
        if self._ready:
            return
        practice.check_room_to_turn(self._limiter, pose := await self.where())
        if self._doubted and (crowder := self._limiter.surroundings.crowder(pose)):
            raise practice.too_close(self.name, crowder)
        await self._light_up()
        if not self._memory:
            await self._learn_to_drive(areas)
        self._ready, self._doubted = True, False

    async def _learn_to_drive(self, areas: practice.SafeAreas) -> None:
        limiter, controller = self._limiter, self._controller
        async with areas.around(limiter, practice.PROBE_ROAM_MM):
            familiar = await self._introduce()
            controller.measure_height()
            if not familiar:
                await self.reconnecting(lambda: practice.first_turns(limiter, controller))
        async with areas.around(limiter, practice.WARM_UP_ROAM_MM):
            await self.reconnecting(lambda: practice.first_drives(limiter, controller))
        controller.measure_height()

    async def _introduce(self) -> bool:
        try:
            # A spin stays put on a picture that has stuck, and probes of one wheel do not.
            if self._doubted and not await self.reconnecting(self._controller.twitch):
                raise does_not_move(self.name)
            return await self.reconnecting(self._controller.introduce)
        except (MayPass, Unfit, WrongTag):
            raise
        except NeedsPerson as trouble:
            raise await self._camera_or(trouble) from None

    async def where(self) -> Pose:
        """Its link is mended first, since one with no watchdog may be driving on."""
        pose = await self.reconnecting(self._pick_up.until_released)
        self._links_lost = self._driver.links_lost
        return pose

    def was_put(self, pose: Pose) -> None:
        """The camera will see for itself, once the pictures from before have arrived."""
        self._track.was_put(self._controller.delay_s)

    def can_reach(self, start: Pose, end: Pose) -> bool:
        around = self._limiter.surroundings
        return around.obstruction(start, end, around.spare_mm) is None

    async def go_to(self, target: Pose, *, any_heading: bool = False, speed: float = 1.0) -> None:
        start = await self.where()
        await self.reconnecting(lambda: self._approach(start, target, any_heading, speed))

    async def next_seen(self) -> Pose:
        """Where the next picture shows it, at rest or not."""
        while True:
            if await self._track.next(PATIENCE_S) and self._track.latest:
                return self._track.latest.pose

    async def _approach(self, start: Pose, target: Pose, any_heading: bool, speed: float) -> None:
        pose, tolerance = await self.where(), self._tolerance
        if any_heading:
            heading_deg = travel_heading_deg(pose, target._replace(heading_deg=pose.heading_deg))
            target = target._replace(heading_deg=heading_deg)
            tolerance = Tolerance(tolerance.mm, 360)
        self.legs = interruptions = stalls = 0
        unseen_mm, cell_mm = 0.0, self._limiter.surroundings.mat.cell_mm
        has_aimed = False
        while True:
            if _detour_mm(start, pose, target) > cell_mm:
                raise Strayed(self.name)  # the way on from here has not been planned
            veer = self._controller.veer_deg_per_m
            near = good_enough(tolerance, self.legs, is_steered=veer is None)
            aim = target if veer is None else waypoint(pose, target, _UNSTEERED_CELLS * cell_mm)
            if (leg := next_leg(pose, aim, near, veer, has_aimed=has_aimed)) is None:
                return
            has_aimed = isinstance(leg, Turn) and pose.distance_mm(aim) > near.mm
            if self.legs >= _MOST_LEGS or interruptions >= _MOST_INTERRUPTIONS:
                if tolerance.times(1.5).allows(pose, target):
                    return
                raise Unfit(
                    Phrase(
                        "{robot} cannot find its place. Check its batteries and wheels, and that "
                        "its tag is level, faces the front and is clear in the picture.",
                        robot=self.name,
                    ),
                    self.name,
                )
            if crowder := self._limiter.surroundings.crowder(pose):
                leg = self._way_out(pose, crowder)
            elif self._track.freshness.is_suspect:
                pose = await self._wiggle(PATIENCE_S)
                interruptions += 1
                continue
            whole, leg = leg, self._safe_part(leg, pose)
            if isinstance(whole, Drive) and not crowder and (leg != whole or aim is not target):
                self._limiter.check_way(pose, target)  # no part of a way that is barred
            before, pose = pose, await self._run(leg, pose, speed)
            log.debug("%s: %s, now at %s", self.name, leg, pose)
            unseen_mm = 0.0 if self._has_moved(before, pose) else unseen_mm + self._length_mm(leg)
            if isinstance(leg, Drive) and (unseen_mm or self._fell_short(leg, pose)):
                self._track.freshness.doubt()  # on a picture that has stuck, it would overshoot
            if self._limiter.stalled or unseen_mm > _MOST_UNCONFIRMED_MM:
                self._track.freshness.doubt()
                stalls, unseen_mm = stalls + 1, 0.0
                pose = await self._wiggle(PATIENCE_S if stalls < _MOST_STALLS else 0.0)
            elif self._limiter.cut_short:
                interruptions += 1
                speed = min(speed, 1.0)  # the picture may be failing
            elif leg == whole and (aim is target or isinstance(leg, Turn)):
                self.legs += 1

    def _safe_part(self, leg: Leg, start: Pose) -> Leg:
        """As much of it as may be driven before a picture has shown any."""
        is_first_drive = isinstance(leg, Drive) and self._memory and not self._memory.has_driven
        if is_first_drive or not self._track.freshness.is_proven:
            part = beginning(leg, start, _GENTLE_MM, _GENTLE_DEG)
            return (
                replace(part, aim_deg=0.0, is_brisk=part != leg)
                if isinstance(part, Drive)
                else part
            )
        if self._limiter.must_step(self._controller.delay_s):
            step_mm = max(_LAST_STEP_MM, _STEP_SHARE * self._length_mm(leg))
            return beginning(leg, start, min(LONGEST_STEP_MM, step_mm), _STEP_DEG)
        return leg

    async def _run(self, leg: Leg, start: Pose, speed: float = 1.0) -> Pose:
        if self._memory and type(leg) in self._memory.untried:
            end = await self._try_out(self._memory, leg, start, speed)
        else:
            end = await self._controller.run(leg, start, speed)
        return await self.where() if self._pick_up.may_be_held else end

    async def _try_out(self, memory: MemoryCheck, leg: Leg, start: Pose, speed: float) -> Pose:
        """Raises NotAsRemembered."""
        controller, limiter = self._controller, self._limiter
        async with limiter.alone_if_unknown():
            observed = await controller.watch(leg, start, speed)
            should_show = self._length_mm(leg) > 3 * MOVED_MM and not limiter.cut_short
            tells = observed.moved or should_show
            if tells and not was_handled(limiter, observed, on_the_spot=False):
                if not memory.bears_out(leg, observed, controller.slid_mm(observed)):
                    self.doubt()
                    raise NotAsRemembered(self.name)
                self._track.obeys = True
        end = controller.learn_from(leg, observed)
        if type(leg) in memory.untried:
            return end
        controller.measure_height()
        return await self._track.at_rest()

    def _has_moved(self, before: Pose, after: Pose) -> bool:
        return shifted_mm(before, after, self._limiter.profile.track_mm) > MOVED_MM

    def _fell_short(self, drive: Drive, pose: Pose) -> bool:
        short_mm = pose.offset_mm(drive.end)[0] * math.copysign(1, drive.distance_mm)
        limiter, seen_mm = self._limiter, abs(drive.distance_mm) - short_mm
        is_all_seen = seen_mm > limiter.least_driven_mm - _MOST_UNCONFIRMED_MM
        is_explained = limiter.cut_short and not limiter.was_stalling and is_all_seen
        return short_mm > _MOST_UNCONFIRMED_MM and not is_explained

    def _length_mm(self, leg: Leg) -> float:
        """Of each wheel's way."""
        if isinstance(leg, Drive):
            return abs(leg.distance_mm)
        return math.radians(abs(leg.angle_deg)) * self._limiter.profile.track_mm / 2

    def _way_out(self, pose: Pose, crowder: str) -> Drive:
        if (distance_mm := self._limiter.surroundings.way_out(pose)) is None:
            raise practice.too_close(self.name, crowder)
        return Drive.straight(pose, distance_mm)

    async def _wiggle(self, for_s: float) -> Pose:
        """Prove with a harmless turn that robot and picture are alive, before driving again."""
        clock, angle_deg = asyncio.get_running_loop().time, _WIGGLE_DEG
        pose = await self._track.at_rest()  # or an earlier move could pass for the answer
        began_s, freshness, patience_s = clock(), self._track.freshness, for_s
        while clock() < began_s + patience_s:
            before, pose = pose, await self._run(Turn(angle_deg), pose)
            if before.turn_deg(pose) / angle_deg > 1 / 4 and not freshness.is_late:
                if freshness.is_proven:
                    return pose
                patience_s = 2 * for_s  # it only has to answer once more
            angle_deg = -angle_deg
            await self._track.wait_for_answer()
            await asyncio.sleep(_WIGGLE_PAUSE_S)
        words = Phrase(
            "{robot} is not moving. Let go of it, clear its way and check its batteries. "
            "If it is moving, the camera's picture is frozen.",
            robot=self.name,
        )
        trouble = await self._camera_or(Unfit(words, self.name))
        if isinstance(trouble, Unfit) and self._memory:  # its motors may need more today
            self.doubt()
            raise NotAsRemembered(self.name)
        raise trouble

    async def _camera_or(self, own: NeedsPerson) -> NeedsPerson:
        """A spare tag is blamed every other time: in a picture that is stuck it stays for ever."""
        await self._track.wait_for_answer()
        trouble = self._track.camera_trouble()
        self._track.freshness.doubt()
        self._blames_spare = bool(trouble and trouble.robot) and not self._blames_spare
        return trouble if trouble and (self._blames_spare or not trouble.robot) else own


def _detour_mm(start: Pose, by_way_of: Pose, end: Pose) -> float:
    return start.distance_mm(by_way_of) + by_way_of.distance_mm(end) - start.distance_mm(end)

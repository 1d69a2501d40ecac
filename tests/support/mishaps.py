"""Faults on a simulated table, one at a time, and an adult who does only what is asked."""

import asyncio
import math
from collections import defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from controller.core.tasks import cancel_all
from controller.motion.faults import PleasePut
from tests.support.faults.base import Fault, Request, Scene
from tests.support.faults.hand import has_room, reach_mm
from tests.support.tables import perform

_TAKES_S = 3.0
_GLANCE_S = 0.05
_MOST_REQUESTS = 6
_SHOWS_WITHIN_S = 1.0
_TO_MOVE_IT = ("make room", "move them apart", "any free cell", "on the mat")


class GaveUp(Exception):
    """The adult has done all that was asked, and is asked yet again."""


@dataclass
class Mishap:
    fault: Fault
    asked: list = field(default_factory=list)
    mended: bool = False


class Adult:
    """A facilitator. `Mishaps` lends it hands."""

    present = True

    def __init__(self):
        self.obey = self.overhear = None

    def announce(self, call):
        asyncio.get_running_loop().call_later(_TAKES_S, self.overhear, call)

    async def yes_or_no(self, question):
        raise AssertionError(f"No simulated robot needs telling apart: {question}")

    async def ask(self, trouble):
        await asyncio.sleep(_TAKES_S)
        self.obey(trouble)
        await asyncio.sleep(_TAKES_S / 3)


class Mishaps:
    """Every request is blamed on the latest fault."""

    def __init__(self, table, adult):
        self.scene = Scene(table.backend.simulation.world, table.localizer.cameras)
        self.all = []
        self.runaways = []
        """For each buggy that was reset in mid-move, which no software can stop, its fouls."""
        self.stale_mm = 0.0
        """The farthest that a robot has got ahead of pictures that were missing, frozen or late."""
        self._table = table
        self._striking = None
        self._clock = asyncio.get_running_loop().time
        self._ended_s = self._moved_s = -math.inf
        self.closed = False
        """Whether the game is over, so that no more faults should begin."""
        adult.obey, adult.overhear = self._obey, self._overhear

    async def inflict(self, kind, rng, *victim):
        """Returns once the fault is over, and every robot has been seen to since."""
        self.all.append(mishap := Mishap(kind(self.scene, rng, *victim)))
        fouls = self._table.backend.simulation.referee.fouls
        before = set(fouls)
        self._striking = asyncio.ensure_future(mishap.fault.strike())
        try:
            await asyncio.shield(self._striking)
            self._ended_s = self._clock()
            while not self._is_over(mishap):  # noqa: ASYNC110 - the truth has no events
                await asyncio.sleep(0.25)
        finally:
            if getattr(mishap.fault, "runaway", False):
                theirs = {it for it in fouls - before if mishap.fault.victim in it.split()}
                self.runaways.append(sorted(theirs))
                fouls -= theirs

    @asynccontextmanager
    async def during(self, meddling):
        """A fault that outlasts the last move is met as the next round would meet it."""
        task, watch = map(asyncio.ensure_future, (meddling, self._watch_stale_drives()))
        try:
            yield
            if task.done():
                task.result()
            self.closed = True
            while True:
                striking = self._striking and not self._striking.done()
                await asyncio.sleep(_SHOWS_WITHIN_S)
                await perform(self._table, [])
                if not striking:
                    break
        finally:
            await cancel_all(filter(None, [task, watch, self._striking]))

    def note_move(self):
        self._moved_s = self._clock()

    def is_disturbed(self, name):
        """Whether a hand has moved it too recently for any camera to have shown that."""
        touched_s = self.scene.world.robots[name].emulator.body.touched_s
        return self._clock() - touched_s < _SHOWS_WITHIN_S

    async def _watch_stale_drives(self):
        robots, unseen = self.scene.world.robots, defaultdict(deque)
        while True:
            lag_s = max(map(_lag_s, self.scene.cameras), default=0.0)
            for name, robot in robots.items():
                poses = unseen[name]
                poses.append((self._clock(), robot.pose))
                while len(poses) > 1 and (
                    poses[1][0] <= self._clock() - lag_s or self.is_disturbed(name)
                ):
                    poses.popleft()
                self.stale_mm = max(self.stale_mm, robot.pose.distance_mm(poses[0][1]))
            await asyncio.sleep(_GLANCE_S)

    def _is_over(self, mishap):
        coordinator, robots = self._table.coordinator, self.scene.world.robots
        if mishap.fault.needs_hands and mishap.fault.cures and not mishap.mended:
            return False
        return (
            self._moved_s > self._ended_s + _SHOWS_WITHIN_S
            and not coordinator.arranging
            and all(self._table.config.mat.inside_mm(it.pose) > 0 for it in robots.values())
        )

    def _overhear(self, call):
        """What a child is told may hold a cure for the camera."""
        request = Request(call.sentence())
        for it in self.all:
            if not it.mended and it.fault.is_cured_by(request):
                it.asked.append(request.words)
                it.mended = True
                it.fault.mend()

    def _obey(self, trouble):
        if not self.all:
            raise trouble
        latest, request = self.all[-1], Request(str(trouble.words), trouble.robot)
        latest.asked.append(request.words)
        if len(latest.asked) > _MOST_REQUESTS:
            raise GaveUp(f"{latest.fault.name}: {request.words}")
        if cured := [it for it in self.all if not it.mended and it.fault.is_cured_by(request)]:
            for it in cured:
                it.mended = True
                it.fault.mend()
        elif trouble.robot and "switch it off and on" in request.words.lower():
            self.scene.world.robots[trouble.robot].emulator.restart()
        elif isinstance(trouble, PleasePut):
            for name, place in trouble.places.items():
                self._table.backend.simulation.world.put(
                    name, self._table.coordinator.pose_of(place)
                )
            for name in trouble.places:
                self._clear_around(name)
        elif trouble.robot and any(it in request.words.lower() for it in _TO_MOVE_IT):
            self._move_to_a_free_cell(trouble.robot)

    def _clear_around(self, name):
        """Nobody puts one robot on top of another."""
        robots = self.scene.world.robots
        put = robots[name]
        for other, robot in robots.items():
            if other != name and robot.pose.distance_mm(put.pose) < 0.8 * reach_mm(robot, put):
                self._move_to_a_free_cell(other)

    def _move_to_a_free_cell(self, name):
        world, mat = self.scene.world, self._table.config.mat
        robot = world.robots[name]
        centres = (
            mat.centre(column, row, robot.pose.heading_deg)
            for column in range(mat.columns)
            for row in range(mat.rows)
            if (column, row) not in self._table.monitor.obstacles
        )
        free = (it for it in centres if has_room(world, robot, it))
        robot.emulator.body.place(min(free, key=robot.pose.distance_mm))


def _lag_s(camera):
    has_failed = camera.blind or camera.frozen or camera.stuck or camera.dark
    return math.inf if has_failed else camera.lag_s

"""The simulated part of a table. Only this and the practice room import the simulators."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from calibration.mat import Mat
from calibration.pose import Pose
from calibration.tags import Cap, Crown, Marker
from controller.motion.facilitator import Announcer, Occasion, Prompt
from controller.motion.space import pose_of
from controller.storage.table_robots import PERSON, Entry, RobotEntry, WalkerEntry
from drivers.base import Colour
from drivers.linked import LinkedDriver
from drivers.links.base import Link
from drivers.links.hub import Hub
from drivers.plugins import stand_in
from drivers.registry import MODELS
from simulators.children import Child
from simulators.clock import PacedLoop, run_in_virtual_time
from simulators.optics import OnDemandCamera, PoseCamera, RenderedCamera, Viewpoint
from simulators.referee import Referee
from simulators.toy import Toy
from simulators.world import World
from vision.sightings import Camera
from vision.tracker import Tracker

T = TypeVar("T")

_PUT_DOWN_SHARE = 0.3  # of the gap between neighbours' turning circles, each way
_PUT_DOWN_DEG = 30.0
_GLANCE_S = 0.5
_STEPS_IN_AFTER_S = 20.0  # since the last prompt that the child deserved
_QUESTIONS = (Occasion.CORRECTION, Occasion.REMINDER)


def run(main: Coroutine[Any, Any, T], *, virtual_time: bool) -> T:
    return run_in_virtual_time(main) if virtual_time else asyncio.run(main)


def paced_loop(rate: Callable[[float], float]) -> asyncio.AbstractEventLoop:
    """In virtual time, at the `rate` that is wanted at each of its moments."""
    return PacedLoop(rate)


@dataclass
class Simulation:
    """Build it on the event loop that it will run on."""

    mat: Mat
    seed: int = 1
    viewpoints: Sequence[Viewpoint] = ()
    """If there are none, good webcams are hung to suit what they must see."""
    world: World = field(init=False)
    referee: Referee = field(init=False)
    _hubs: dict[Link, Hub] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        self.world = World(self.mat, self.seed)
        self.referee = Referee(self.world)

    def link(
        self, name: str, entry: RobotEntry, colour: Colour, pose: Pose, *, wired: bool = True
    ) -> Link:
        """To a new robot, unless the world has one of that name. A cable may restart it, slowly."""
        model = stand_in(entry.model, MODELS)
        if self.world.unshelve(name):
            self.world.put(name, pose)
        elif name not in self.world.robots:
            self.world.add(name, model, entry.tag, colour[::-1], pose, wired=wired)
        robot, hub = self.world.robots[name], MODELS[model].hub
        if hub is None:
            return robot.link
        return self._hubs.setdefault(robot.link, hub(robot.link)).line(robot.emulator.unit)

    def driver(
        self, name: str, entry: RobotEntry, colour: Colour, pose: Pose, *, wired: bool = True
    ) -> LinkedDriver:
        link = self.link(name, entry, colour, pose, wired=wired)
        return self.as_built(name, entry).driver(link)

    def as_built(self, name: str, entry: RobotEntry) -> RobotEntry:
        """The emulator has its own model and settings, whatever the table file says."""
        emulator = self.world.robots[name].emulator
        return replace(entry, model=emulator.model, settings=emulator.settings)

    def put_down_carelessly(self, name: str, entry: RobotEntry, pose: Pose) -> Pose:
        rng = self.world.chance(f"put down {name}")
        gap_mm = max(0.0, self.mat.cell_mm - MODELS[entry.model].profile.turning_circle_mm)
        off_mm = _PUT_DOWN_SHARE * gap_mm
        return Pose(
            pose.x_mm + rng.uniform(-off_mm, off_mm),
            pose.y_mm + rng.uniform(-off_mm, off_mm),
            (pose.heading_deg + rng.uniform(-_PUT_DOWN_DEG, _PUT_DOWN_DEG)) % 360,
        )

    def walker(
        self, name: str, entry: WalkerEntry, colour: Colour, people: Announcer, *, watched: bool
    ) -> Announcer:
        """Add a child or a toy, off the mat, and return the simulated adult who looks after it."""
        rng, cell_mm = self.world.chance(f"walker {name}"), self.mat.cell_mm
        scale = self.world.print_scale(name)
        walker: Child | Toy
        if entry.model == PERSON and isinstance(entry.tag, Crown | Cap):
            walker = Child(name, entry.tag, cell_mm, colour[::-1], rng, None, scale)
        else:
            walker = Toy(name, entry.tag, cell_mm, colour[::-1], rng, scale)
        self.world.walkers[name] = walker
        return _SimulatedAdult(walker, self.mat, people, watched)

    def cameras(
        self,
        entries: Mapping[str, Entry],
        wanted: int,
        first_index: int,
        *,
        rendered: bool,
        grey: bool = False,
        picture_wanted: Callable[[], bool] | None = None,
    ) -> list[Camera]:
        """Crowns get up to two of the `wanted` cameras. Caps get their own, and so does the mat.

        Unless they are all `rendered`, the first draws pictures only while `picture_wanted`.
        """
        tags = {name: entry.tag for name, entry in entries.items() if entry.tag}
        views: list[tuple[Viewpoint, Mapping[str, Marker]]] = [(it, tags) for it in self.viewpoints]
        if not views:
            rng = self.world.chance("tripods")
            low = {name: tag for name, tag in tags.items() if entries[name].model != PERSON}
            crowns = {name: tag for name, tag in tags.items() if isinstance(tag, Crown)}
            caps = {name: tag for name, tag in tags.items() if name not in {*low, *crowns}}
            for corner in (0, 2)[: max(1, wanted)] if crowns else ():
                views.append((Viewpoint.corner(self.mat, rng, corner), crowns))
            if caps:
                views.append((Viewpoint.ceiling(self.mat, rng), caps))
            if low:
                views.append((Viewpoint.tidy(self.mat, min(t.size_mm for t in low.values())), low))
        cameras: list[Camera] = []
        for index, (view, seen) in enumerate(views, start=first_index):
            rng, figures = self.world.chance(f"camera {index - first_index}"), self.world.figures
            tracker = Tracker(self.mat, seen, index)
            if rendered:
                cameras.append(RenderedCamera(self.mat, view, figures, tracker, rng, grey=grey))
            elif picture_wanted and index == 0:
                cameras.append(
                    OnDemandCamera(self.mat, view, figures, tracker, rng, picture_wanted)
                )
            else:
                cameras.append(PoseCamera(self.mat, view, figures, rng, camera=index))
        return cameras


class _SimulatedAdult:
    """A facilitator who sees the truth, but leaves it to the camera for as long as that copes."""

    present = True

    def __init__(self, walker: Child | Toy, mat: Mat, people: Announcer, watched: bool) -> None:
        self._walker = walker
        self._mat = mat
        self._people = people
        self._watched = watched
        self._prompt: Prompt | None = None
        self._clock = asyncio.get_running_loop().time
        self._steps_in_s = 0.0

    def announce(self, prompt: Prompt) -> None:
        self._people.announce(prompt)
        self._prompt, walker = prompt, self._walker
        if prompt.occasion is Occasion.UNSEEN or not self._watched:
            self._steps_in_s = self._clock()
        elif prompt.place and (prompt.occasion not in _QUESTIONS or not self._is_right()):
            self._steps_in_s = self._clock() + _STEPS_IN_AFTER_S
        if prompt.place is None:
            walker.leave()
        elif prompt.steps and isinstance(walker, Child):
            walker.follow(*prompt.steps)
        elif prompt.occasion is Occasion.HAND_OVER and isinstance(walker, Child):
            walker.hand_over()
            if not self._is_right():
                walker.go_to(self._target())
        elif prompt.occasion is not Occasion.UNSEEN:
            walker.go_to(self._target())

    async def vouch(self) -> None:
        while True:
            await asyncio.sleep(_GLANCE_S)
            if not self._walker.busy and self._clock() >= self._steps_in_s:
                if self._is_right():
                    return
                self._walker.go_to(self._target())

    def _target(self) -> Pose:
        assert self._prompt and self._prompt.place
        return pose_of(self._mat, self._prompt.place)

    def _is_right(self) -> bool:
        pose, target = self._walker.tile_pose, self._target()
        return pose is not None and pose.distance_mm(target) < 1 and abs(pose.turn_deg(target)) < 1

"""The simulated part of a table. Nothing else in the controller imports the simulators."""

import asyncio
from collections.abc import Coroutine, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from calibration.mat import Mat
from calibration.pose import Pose
from controller.files.table_file import RobotEntry
from drivers.base import Colour
from drivers.links.base import Link
from drivers.registry import MODELS
from simulators.clock import run_in_virtual_time
from simulators.optics import PoseCamera, RenderedCamera, Viewpoint
from simulators.referee import Referee
from simulators.world import World
from vision.sightings import Camera
from vision.tracker import Tracker

T = TypeVar("T")

_PUT_DOWN_SHARE = 0.3  # of the gap between neighbours' turning circles, each way
_PUT_DOWN_DEG = 30.0


def run(main: Coroutine[Any, Any, T], *, virtual_time: bool) -> T:
    return run_in_virtual_time(main) if virtual_time else asyncio.run(main)


@dataclass
class Simulation:
    """Build it on the event loop that it will run on."""

    mat: Mat
    seed: int = 1
    viewpoint: Viewpoint | None = None
    """None is a good webcam, well hung."""
    world: World = field(init=False)
    referee: Referee = field(init=False)

    def __post_init__(self) -> None:
        self.world = World(self.mat, self.seed)
        self.referee = Referee(self.world)

    def link(self, name: str, entry: RobotEntry, colour: Colour, pose: Pose) -> Link:
        """To a new robot, unless the world already has one of that name."""
        if name not in self.world.robots:
            red, green, blue = colour
            self.world.add(name, entry.model, entry.tag, (blue, green, red), pose)
        return self.world.robots[name].link

    def put_down_carelessly(self, name: str, entry: RobotEntry, pose: Pose) -> Pose:
        rng = self.world.chance(f"put down {name}")
        gap_mm = max(0.0, self.mat.cell_mm - MODELS[entry.model].profile.turning_circle_mm)
        off_mm = _PUT_DOWN_SHARE * gap_mm
        return Pose(
            pose.x_mm + rng.uniform(-off_mm, off_mm),
            pose.y_mm + rng.uniform(-off_mm, off_mm),
            (pose.heading_deg + rng.uniform(-_PUT_DOWN_DEG, _PUT_DOWN_DEG)) % 360,
        )

    def camera(self, robots: Mapping[str, RobotEntry], *, rendered: bool) -> Camera:
        tags = {name: entry.tag for name, entry in robots.items()}
        view = self.viewpoint or Viewpoint.tidy(self.mat, min(tag.size_mm for tag in tags.values()))
        rng = self.world.chance("camera")
        if rendered:
            return RenderedCamera(self.mat, view, self.world.figures, Tracker(self.mat, tags), rng)
        return PoseCamera(self.mat, view, self.world.figures, rng)

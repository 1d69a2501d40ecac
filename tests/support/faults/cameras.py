"""What happens to a camera's picture. Each fault passes by itself, or has a form that lasts."""

import asyncio
from abc import abstractmethod
from random import Random
from typing import ClassVar

from calibration.pose import Pose
from calibration.tags import FlatTag
from simulators.optics import Figure
from simulators.optics.anatomy import SKIN_BGR
from tests.support.faults.base import Fault, RobotFault, Scene

_HEAD_MM = 190.0
_HEAD_HEIGHT_MM = 150.0
_PAPER_BGR = (235, 235, 235)


class _Spell(Fault):
    """A state of affairs that holds for a few seconds or, if it needs hands, until it is mended."""

    lasts_s: ClassVar[tuple[float, float]] = 0.3, 4.0

    @abstractmethod
    def _hold(self, on: bool) -> None: ...

    async def strike(self) -> None:
        self._hold(True)
        if not self.needs_hands:
            await asyncio.sleep(self.rng.uniform(*self.lasts_s))
            self.mend()

    def mend(self) -> None:
        self._hold(False)

    @classmethod
    def suits(cls, scene: Scene) -> bool:
        return bool(scene.cameras) and super().suits(scene)


class _Clutter(_Spell):
    """Things that are in the picture, and that robots cannot bump into."""

    _things: tuple[Figure, ...] = ()

    @abstractmethod
    def _choose(self) -> list[Figure]: ...

    def _hold(self, on: bool) -> None:
        old, self._things = self._things, tuple(self._choose() if on else ())
        for camera in self.scene.cameras:
            camera.clutter = [*(it for it in camera.clutter if it not in old), *self._things]

    def _sheet(self, tag: int, size_mm: float) -> Figure:
        """Anywhere on the mat that is clear of robots, if there is such a place."""
        world, uniform = self.scene.world, self.rng.uniform
        places = [
            Pose(uniform(0, world.mat.width_mm), uniform(0, world.mat.depth_mm), uniform(0, 360))
            for _ in range(5)
        ]
        robots = [it.pose for it in world.robots.values()]
        place = max(places, key=lambda it: min(map(it.distance_mm, robots), default=0.0))
        return Figure("", FlatTag(tag, size_mm, 0.0), 1.9 * size_mm, _PAPER_BGR, place)


class HandOverTag(_Spell, RobotFault):
    name = "hand over a tag"

    def _hold(self, on: bool) -> None:
        self.robot.covered = on


class TagCovered(HandOverTag):
    name = "tag covered"
    needs_hands = True
    cures = ("uncover its tag",)


class HeadsOverAnchors(_Clutter):
    name = "heads over anchors"

    def _choose(self) -> list[Figure]:
        anchors = self.scene.world.mat.anchors
        under = self.rng.sample(anchors, self.rng.randint(1, len(anchors)))
        top = FlatTag(0, _HEAD_MM / 2, _HEAD_HEIGHT_MM)
        return [
            Figure("", top, _HEAD_MM, SKIN_BGR, Pose(it.x_mm, it.y_mm, 0.0), covered=True)
            for it in under
        ]


class _LeftLying(_Clutter):
    """It stays for the rest of the game, and yet nobody should have to be asked."""

    async def strike(self) -> None:
        self._hold(True)


class SpareAnchor(_LeftLying):
    name = "spare anchor in view"

    def _choose(self) -> list[Figure]:
        anchor = self.rng.choice(self.scene.world.mat.anchors)
        return [self._sheet(anchor.tag, anchor.size_mm)]


class SpareTag(_LeftLying, RobotFault):
    name = "spare tag in view"

    def _choose(self) -> list[Figure]:
        return [self._sheet(self.robot.tag.tag, self.robot.tag.size_mm)]


class SpareTagUnderHand(SpareTag):
    """The spare turns up just as the robot's own tag is hidden, so it passes for the robot."""

    name = "spare tag while the robot's is hidden"

    async def strike(self) -> None:
        await super().strike()
        await HandOverTag(self.scene, self.rng, self.victim).strike()


class _Switch(_Spell):
    """One of the cameras' own switches."""

    switch: ClassVar[str]

    def _hold(self, on: bool) -> None:
        for camera in self.scene.cameras:
            setattr(camera, self.switch, on)


class FrozenBriefly(_Switch):
    name = "picture frozen briefly"
    switch = "frozen"


class Frozen(FrozenBriefly):
    name = "picture frozen"
    needs_hands = True
    cures = ("picture is frozen",)


class StuckBriefly(_Switch):
    name = "stream stuck briefly"
    switch = "stuck"


class Stuck(StuckBriefly):
    name = "stream stuck"
    needs_hands = True
    cures = ("picture is frozen", "picture is not frozen")


class Dropout(_Switch):
    name = "camera drops out"
    switch = "blind"


class Unplugged(Dropout):
    name = "camera unplugged"
    needs_hands = True
    cures = ("stopped sending pictures",)


class LightsFlicker(_Switch):
    name = "lights off briefly"
    switch = "dark"


class LightsOff(LightsFlicker):
    name = "lights off"
    needs_hands = True
    cures = ("switch the lights on",)


class LateBriefly(_Spell):
    name = "picture late briefly"
    lag_s: ClassVar[float] = 1.0

    def _hold(self, on: bool) -> None:
        for camera in self.scene.cameras:
            camera.lag_s = self.lag_s if on else 0.0


class LateForAWhile(LateBriefly):
    """As late as robots must still play with."""

    name = "picture 2 s late for a while"
    lag_s = 2.0
    lasts_s = 10.0, 25.0


class Late(LateBriefly):
    name = "picture too late"
    lag_s = 3.5
    needs_hands = True
    cures = ("picture comes too late",)


class Resized(_Spell):
    name = "picture changes size"
    share: ClassVar[float] = 0.8

    def __init__(self, scene: Scene, rng: Random) -> None:
        super().__init__(scene, rng)
        self._sizes_px = [camera.size_px for camera in scene.cameras]

    def _hold(self, on: bool) -> None:
        share = self.share if on else 1.0
        for camera, (width, height) in zip(self.scene.cameras, self._sizes_px, strict=True):
            camera.resize((round(share * width), round(share * height)))


class Shrunk(Resized):
    name = "picture too small"
    share = 0.25
    needs_hands = True
    cures = ("become too small",)


FAULTS: tuple[type[Fault], ...] = (
    HandOverTag, TagCovered, HeadsOverAnchors, SpareAnchor, SpareTag, SpareTagUnderHand,
    FrozenBriefly, Frozen, StuckBriefly, Stuck, Dropout, Unplugged, LightsFlicker, LightsOff,
    LateBriefly, LateForAWhile, Late, Resized, Shrunk,
)  # fmt: skip

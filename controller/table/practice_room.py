"""A simulated classroom, in which setting up can be tried with no hardware."""

import asyncio
import cmath
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random

import numpy as np

from calibration.mat import Mat
from calibration.pose import Pose
from calibration.sheets import similarity
from calibration.tags import ROBOT_IDS, FlatTag
from controller.flashing.sockets import UsbSockets
from controller.motion.space import touching_mm
from controller.storage.room_choice import MOST_ROBOTS, RoomChoice, RoomFloor
from controller.table.assignment import printed_cell_mm, roomy_mm
from controller.table.devices import Found, Scan, Source
from controller.table.practice_microbits import PracticeMicrobits
from drivers.links.base import Link
from drivers.links.hub import Hub
from drivers.registry import MODELS
from drivers.scan import LISTEN_S, usb_identity
from drivers.settings import Settings
from simulators.airwaves import Adapter, Approach, Peer
from simulators.emulators.base import Emulator
from simulators.emulators.registry import build_robot
from simulators.link import SimulatedLink
from simulators.optics import RenderedCamera, Viewpoint
from simulators.optics.artwork import FloorLines
from simulators.sheets import dropped
from simulators.webcams import Flickering, LaptopCamera, NoCamera
from simulators.world import SimulatedRobot, World
from vision.sightings import Camera, CaptureSettings, Eyes

_SIDE = 6  # cells, as in every game's usual board
_MAT = Mat.printed(_SIDE, _SIDE, 250.0)
_MAKES = ("root", "mbot")  # a table may hold only a seed, which must always give the same room
_BODIES_BGR = ((70, 70, 215), (205, 130, 50), (90, 170, 70), (60, 195, 230))
_MORE_PORTS = [f"COM{number}" for number in range(10, 10 + MOST_ROBOTS)]
_DECOYS, _REFUSING, _SLOW = 26, 3, 3
_OFF_CENTRE_MM = 15.0
_ELBOW_ROOM_CELLS = 1.32  # between middles, and nearly as much from the edge
_MOST_TRIES = 1000  # at finding room for a robot, before all are put down afresh
# All are guesses. Ours are near the laptop, but so are the next table's.
_OUR_SIGNAL_DBM, _THEIR_SIGNAL_DBM = (-70, -52), (-90, -48)
_CONNECT_S, _SLOW_CONNECT_S, _OPEN_PORT_S = (0.7, 1.8), (6.0, 12.0), 0.1
_TAG_RAISED_MM = (12.0, 35.0)
_FRAMES_PER_S = 10.0


@dataclass(frozen=True)
class Resident:
    """The truth about one robot, for tests and for whoever plays the person in the room."""

    found: Found
    tag: int | None
    """None for a decoy."""
    emulator: Emulator
    peer: Peer

    @property
    def motor_commands(self) -> Sequence[str]:
        """Stops count too."""
        return self.emulator.motor_commands

    @property
    def connected(self) -> bool:
        return self.peer.holder is not None


class PracticeRoom:
    """Four robots on a labelled mat, among 26 more that belong to other classes.

    Build it on the event loop that it will run on. `next_week` is the same room after everything
    was put away and got out again: the robots stand elsewhere, the ports have changed places and
    names, and the cameras have swapped numbers. There may be one, two or four `makes`.

    A `choice` replaces those robots and that mat with a teacher's own, as her print kit would have
    them, and stands the camera on a desk.
    """

    def __init__(
        self,
        seed: int = 1,
        *,
        next_week: bool = False,
        makes: Sequence[str] = _MAKES,
        choice: RoomChoice | None = None,
    ) -> None:
        mat = _chosen_mat(choice, Random(seed)) if choice else _MAT
        self.world = World(mat, seed)
        """The truth. Its robots are named by their tags, as in "3"."""
        self.mat_camera: Source = 0 if next_week else 1
        self.lines: FloorLines | None = None
        """What lies between the corner sheets, if there are any."""
        if choice and mat.has_corner_sheets:
            has_mat = choice.floor is RoomFloor.OWN_GRID
            self.lines = FloorLines(mat if has_mat else None, on_a_mat=has_mat)
        self._origin = Pose(0.0, 0.0, 0.0)
        """Where the table's grid begins. The wizard draws its own between the corner sheets."""
        view = Viewpoint.desk(mat, self.world.chance("desk")) if choice else Viewpoint.tidy(mat)
        self._viewpoint = replace(view, frames_per_s=_FRAMES_PER_S)
        self.microbits: UsbSockets = PracticeMicrobits()
        self._adapter = Adapter()
        self._rng = self.world.chance("room")
        self._makes, self._choice = list(choice.robots if choice else makes), choice
        self._free_ports = (
            ["COM4", "COM7", "COM8", "COM9"] if next_week else ["COM3", "COM4", "COM5", "COM6"]
        ) + _MORE_PORTS
        self._plugged: dict[SimulatedLink, tuple[Found, Peer]] = {}
        self._hubs: dict[str | None, Hub] = {}
        self.ours = self._put_down(next_week)
        """By tag."""
        wireless = [it for it in self._makes if MODELS[it].advert or MODELS[it].hub]
        self.decoys = [self._decoy(index, wireless) for index in range(_DECOYS) if wireless]
        self._residents = [*self.ours.values(), *self.decoys]
        self._rng.shuffle(self._residents)
        self._adapter.peers += [it.peer for it in self._residents if it.found.address]

    async def cameras(self) -> Mapping[int, str]:
        return {0: "", 1: ""}

    def camera(self, source: Source, eyes: Eyes, settings: CaptureSettings | None = None) -> Camera:
        if source not in (0, 1):
            return NoCamera(source)
        rng = self.world.chance(f"camera {source == self.mat_camera}")
        eyes = Flickering(eyes, Random(rng.random()))
        if source != self.mat_camera:
            return LaptopCamera(eyes, rng)
        mat, figures = self.world.mat, self.world.figures
        return RenderedCamera(mat, self._viewpoint, figures, eyes, rng, lambda: self.lines)

    async def ports(self) -> Sequence[Found]:
        return [
            replace(plug, model=model)
            for plug, _ in self._plugged.values()
            for model, driver in MODELS.items()
            if plug.usb in [usb_identity(*ids) for ids in driver.usb_ids]
        ]

    async def scan(self) -> Scan:
        async with self._adapter.turn:
            await asyncio.sleep(LISTEN_S)
        heard = [
            replace(it.found, model=model)
            for it in self._residents
            if it.found.address and not it.connected
            for model, driver in MODELS.items()
            if driver.advert == MODELS[it.found.model].advert
        ]
        return Scan([*await self.ports(), *heard])

    def link(self, robot: Found) -> Link:
        if robot.port and MODELS[robot.model].hub:
            return self.hub(robot).line(robot.unit)
        return self._approach(robot.port, robot.address)

    def hub(self, port: Found) -> Hub:
        kind = MODELS[port.model].hub
        assert kind is not None
        return self._hubs.setdefault(port.port, kind(self._approach(port.port, None)))

    def _approach(self, port: str | None, address: str | None) -> Link:
        if port:
            peers = {plug.port: peer for plug, peer in self._plugged.values()}
            return Approach(port, peers.get(port), None)
        peers = {it.found.address: it.peer for it in self._residents}
        return Approach(address or "", peers.get(address), self._adapter)

    def clear_mat(self, but_for: Collection[int]) -> None:
        """Only the robots that wear these tags stay on it, or come back."""
        for tag in self.ours:
            (self.world.unshelve if tag in but_for else self.world.shelve)(str(tag))

    def lay_tape(self, grid: Mat) -> None:
        """Take this as the table's grid, and tape it onto a bare floor."""
        sheets = {it.tag: it for it in self.world.mat.anchors}
        if self.lines is None or sheets.keys() != {it.tag for it in grid.anchors}:
            return
        measured = np.array([complex(it.x_mm, it.y_mm) for it in grid.anchors])
        true = np.array([complex(sheets[it.tag].x_mm, sheets[it.tag].y_mm) for it in grid.anchors])
        gain, corner = similarity(measured, true)
        self._origin = Pose(corner.real, corner.imag, math.degrees(cmath.phase(gain)))
        if not self.lines.on_a_mat:
            self.lines = FloorLines(replace(grid, cell_mm=grid.cell_mm * abs(gain)), self._origin)

    def put(self, tag: int, pose: Pose) -> None:
        """`pose` is on the table's grid."""
        there = self._origin.shifted(pose.x_mm, pose.y_mm).advanced(0, pose.heading_deg)
        self.world.put(str(tag), there)

    def settings_of(self, robot: Found) -> Settings | None:
        """Only in a room that a teacher has chosen, who could not know how its robots are built."""
        ours = self.ours.values() if self._choice else ()
        return next((it.emulator.settings for it in ours if it.found.place == robot.place), None)

    def _put_down(self, next_week: bool) -> dict[int, Resident]:
        """Makes that have a cable use it."""
        rng, models, backwards, off_centre = self._rng, self._makes, None, None
        if not self._choice:
            count = len(_BODIES_BGR)
            models = rng.sample(self._makes * (count // len(self._makes)), count)
            backwards, off_centre = rng.sample(ROBOT_IDS[:count], 2)
        poses = _scattered(self.world.mat, len(models), self.world.chance(f"put down {next_week}"))
        ours = {}
        for tag, model, colour, pose in zip(ROBOT_IDS, models, cycle(_BODIES_BGR), poses):
            driver, profile = MODELS[model], MODELS[model].profile
            if self._choice:
                worn = FlatTag(tag, profile.desk_tag_mm, profile.tag_height_mm)
            else:
                raised_mm = rng.uniform(*_TAG_RAISED_MM)
                worn = FlatTag(tag, profile.tag_mm, profile.tag_height_mm + raised_mm)
            robot = self.world.add(str(tag), model, worn, colour, pose, wired=bool(driver.usb_ids))
            if tag == backwards:
                robot.mount = robot.mount.advanced(0, 180)
            if tag == off_centre:
                angle = rng.uniform(0, math.tau)
                x_mm, y_mm = _OFF_CENTRE_MM * math.cos(angle), _OFF_CENTRE_MM * math.sin(angle)
                robot.mount = robot.mount._replace(x_mm=x_mm, y_mm=y_mm)
            if driver.usb_ids:
                found, peer = self._on_a_cable(model, robot)
            else:
                found = self._on_the_air(model, robot.emulator, _OUR_SIGNAL_DBM)
                peer = Peer(robot.link, rng.uniform(*_CONNECT_S))
                if driver.lamp is None:  # its owner has named it
                    found = replace(found, name=f"{found.name} {tag}")
            ours[tag] = Resident(found, tag, robot.emulator, peer)
        return ours

    def _decoy(self, index: int, makes: Sequence[str]) -> Resident:
        rng = self._rng
        model = rng.choice(makes)
        if MODELS[model].hub:  # in range of our bridge or dongle, but on no mat of ours
            name = f"decoy {index}"
            robot = self.world.add(name, model, FlatTag(0, 1, 0), (0, 0, 0), Pose(0.0, 0.0, 0.0))
            del self.world.robots[name]
            found, peer = self._on_a_cable(model, robot)
            return Resident(found, None, robot.emulator, peer)
        emulator = build_robot(model, Pose(0.0, 0.0, 0.0), rng)
        connect_s = rng.uniform(*(_SLOW_CONNECT_S if index < _SLOW else _CONNECT_S))
        refuses = index >= _DECOYS - _REFUSING
        peer = Peer(SimulatedLink(emulator, rng, wired=False), connect_s, refuses)
        return Resident(self._on_the_air(model, emulator, _THEIR_SIGNAL_DBM), None, emulator, peer)

    def _on_a_cable(self, model: str, robot: SimulatedRobot) -> tuple[Found, Peer]:
        """Those behind one hub share its port and its peer."""
        if robot.link not in self._plugged:
            port, usb = self._free_ports.pop(0), usb_identity(*MODELS[model].usb_ids[0])
            peer = Peer(robot.link, _OPEN_PORT_S)
            self._plugged[robot.link] = Found(model, port, port, usb=usb), peer
        plug, peer = self._plugged[robot.link]
        unit = robot.emulator.unit if robot.emulator.hub else None
        return replace(plug, model=model, name=unit or plug.name, unit=unit), peer

    def _on_the_air(self, model: str, emulator: Emulator, signal_dbm: tuple[int, int]) -> Found:
        address, signal = self._rng.randbytes(6).hex(":").upper(), self._rng.randint(*signal_dbm)
        return Found(model, emulator.factory_name, address=address, signal_dbm=signal)


def _chosen_mat(choice: RoomChoice, rng: Random) -> Mat:
    """With the cells that the print kit gives these robots."""
    turning_mm = touching_mm(MODELS[it].profile for it in choice.robots)
    cell_mm = float(printed_cell_mm(roomy_mm(turning_mm)))
    if choice.floor is RoomFloor.PRINTED:
        return Mat.printed(_SIDE, _SIDE, cell_mm)
    return dropped(Mat.cornered(_SIDE, _SIDE, cell_mm), rng)


def _scattered(mat: Mat, count: int, rng: Random) -> list[Pose]:
    apart_mm = _ELBOW_ROOM_CELLS * mat.cell_mm
    edge_mm, tries = 0.8 * apart_mm, 0
    poses: list[Pose] = []
    while len(poses) < count:
        if (tries := tries + 1) % _MOST_TRIES == 0:
            poses.clear()
        x_mm, y_mm = (rng.uniform(edge_mm, mm - edge_mm) for mm in (mat.width_mm, mat.depth_mm))
        pose = Pose(x_mm, y_mm, rng.uniform(0, 360))
        if all(pose.distance_mm(other) > apart_mm for other in poses):
            poses.append(pose)
    return poses

"""The library: a table's robots, driven by a script. See docs/reference/library.md."""

import asyncio
import logging
import math
import operator
import os
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Self

from calibration.pose import Pose
from controller.cli.keyboard import Keyboard
from controller.cli.run_table import empty_table_named
from controller.core.errors import unknown
from controller.core.grid import Cell, Facing, Place
from controller.core.notation import find_name, parse_cell, parse_place, parse_word
from controller.core.seat_colours import SEAT_COLOURS
from controller.motion.coordinator import Coordinator
from controller.motion.faults import NeedsPerson, PleasePut
from controller.motion.mover import Mover
from controller.motion.space import pose_of
from controller.storage.table_file import TableConfig
from controller.table.assignment import EmptyMat, every_robot
from controller.table.backend import Backend
from controller.table.table import Table
from floorbots.blocking import BackgroundLoop
from floorbots.moves import MovePlan
from vision.sightings import Image

log = logging.getLogger(__name__)

_LAMPS = {name: it.lamp for name, it in SEAT_COLOURS.items()}
_LAMPS |= {"white": (255, 255, 255), "off": (0, 0, 0)}
_PICTURE_WITHIN_S = 10.0  # a pretend camera must first draw one, on however slow a computer
_PICTURE_GLANCE_S = 0.02
_PITCHES_HZ, _LONGEST_BEEP_S = range(100, 5001), 5.0  # our choice: audible, and soon over


def open_table(table: str | os.PathLike[str]) -> "OpenTable":
    """Connect the robots of a saved table, a table file or "sim", and centre each on a cell.

    Raises FileError or NeedsPerson.
    """
    return OpenTable(empty_table_named(table if isinstance(table, str) else Path(table)))


class OpenTable:
    """Use it in a `with` block, or call `close` when you have finished."""

    def __init__(self, config: TableConfig) -> None:
        names = every_robot(config)
        self.columns, self.rows = config.size
        self._robots = {name: Robot(self, name) for name in names}
        self._places: dict[str, Place] = {}
        self._together: MovePlan | None = None
        self._table = Table(config, Keyboard(listening=False, as_json=True), own_thread=True)
        self._table.set_game(EmptyMat(config.size), names)
        if Backend.has_own_clock(config, names.values()):
            self._table.set_speed(math.inf)  # nobody watches pretend robots
        self._opened = AsyncExitStack()
        self._loop = BackgroundLoop(self._table.stop)
        try:
            self._loop.run(self._connect())
            self._perform(MovePlan(config.size, self._nearest_places()))
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the robots, and release them and the camera."""
        if self._loop.is_open:
            try:
                self._loop.run(self._opened.aclose())
            finally:
                self._loop.close()

    @property
    def robots(self) -> list["Robot"]:
        return list(self._robots.values())

    def robot(self, name: str) -> "Robot":
        if (found := find_name(name, self._robots)) is None:
            raise ValueError(unknown(name, "a robot of this table", self._robots))
        return self._robots[found]

    @contextmanager
    def together(self) -> Iterator[None]:
        """The moves inside this block are made when it ends, at once wherever that is safe."""
        if self._together:
            yield
            return
        self._together = plan = self._plan()
        try:
            yield
        finally:
            self._together = None
        self._perform(plan)

    def arrange(self, places: Mapping["Robot", tuple[str, str]]) -> None:
        """Take each of these robots to a cell and a facing. Any robot may step aside meanwhile."""
        if self._together:
            raise ValueError("Arrange the robots before or after `together`, not inside it.")
        wanted = {it.name: parse_place(" ".join(place)) for it, place in places.items()}
        plan = MovePlan(self._table.config.size, self._places | wanted)
        plan.check_starts()
        self._perform(plan)

    def poses(self) -> dict[str, Pose]:
        """Where the camera sees each robot. With no camera, it is where each should be."""
        return self._poses_of(*self._robots)

    def picture(self) -> Image:
        """The camera's newest picture, as rows of pixels for OpenCV."""
        if not self._table.status.has_camera:
            raise ValueError("This table has no camera.")
        self._check_open()
        return self._loop.run(self._picture())

    # What its robots ask of it

    def _plan(self) -> MovePlan:
        return self._together or MovePlan(self._table.config.size, self._places)

    def _move(self, add_to: Callable[[MovePlan], None]) -> None:
        add_to(plan := self._plan())
        if plan is not self._together:
            self._perform(plan)

    def _poses_of(self, *names: str) -> dict[str, Pose]:
        poses = {}

        async def look(movers: Mapping[str, Mover]) -> None:
            for name in names:
                seen = await movers[name].where()
                poses[name] = seen or pose_of(self._table.config.mat, self._places[name])

        self._direct(lambda it: it.with_robots(look))
        return poses

    def _signal(self, name: str, signal: Callable[[Mover], Awaitable[None]]) -> None:
        self._direct(lambda it: it.with_robots(lambda movers: signal(movers[name])))

    # The table itself

    def _perform(self, plan: MovePlan) -> None:
        """After an interruption, a robot's place is the last that it reached."""
        try:
            self._direct(lambda it: it.perform_actions(plan.starts, plan.actions))
        finally:
            if self._table.is_open:
                self._places = plan.starts | self._table.coordinator.places

    def _direct(self, job: Callable[[Coordinator], Awaitable[None]]) -> None:
        self._check_open()
        self._table.resume()  # after a Ctrl-C that a REPL has outlived
        self._loop.run(self._table.direct(job))

    def _check_open(self) -> None:
        if not self._loop.is_open:
            raise ValueError("This table has been closed. Call open_table again.")

    async def _connect(self) -> None:
        await self._opened.enter_async_context(self._table.open())
        await self._table.direct(lambda _: asyncio.sleep(0))  # the first job waits for warming up
        self._places = dict(self._table.fleet.homes)
        if unseen := self._table.fleet.unseen:
            log.warning("No camera sees these robots. %s", PleasePut(unseen).words)

    def _nearest_places(self) -> dict[str, Place]:
        mat, free, places = self._table.config.mat, set(self._table.config.size.cells()), {}
        for name, pose in self.poses().items():

            def distance_mm(cell: Cell, pose: Pose = pose) -> float:
                return pose.distance_mm(mat.centre(*cell))

            free.remove(cell := min(free, key=distance_mm))
            places[name] = Place(cell, Facing.nearest(pose.heading_deg))
        return places

    async def _picture(self) -> Image:
        for _ in range(round(_PICTURE_WITHIN_S / _PICTURE_GLANCE_S)):
            snapshot = self._table.picture()
            if snapshot and (image := snapshot.in_colour().image) is not None:
                return image.copy()
            await asyncio.sleep(_PICTURE_GLANCE_S)
        raise NeedsPerson("The camera gives no picture. Check its cable.")


class Robot:
    """Each move returns when the camera has confirmed it, or raises Blocked or NeedsPerson."""

    def __init__(self, table: OpenTable, name: str) -> None:
        self.name = name
        self._table = table

    def __repr__(self) -> str:
        return f"<{self.name} on {self.cell}, facing {self.facing}>"

    @property
    def cell(self) -> str:
        """Such as "C4". Inside `together`, it is where the moves so far will lead."""
        return str(self._table._plan().ends[self.name].cell)

    @property
    def facing(self) -> str:
        """Such as "north"."""
        return self._table._plan().ends[self.name].facing.value

    @property
    def pose(self) -> Pose:
        """As the camera sees it: `x_mm`, `y_mm` and `heading_deg`."""
        return self._table._poses_of(self.name)[self.name]

    def go_to(self, cell: str, facing: str | None = None) -> None:
        """Round the other robots."""
        goal = parse_cell(cell)
        way = None if facing is None else parse_place(f"{goal} {facing}").facing
        self._table._move(lambda plan: plan.go_to(self.name, goal, way))

    def forward(self, cells: int = 1) -> None:
        self._table._move(lambda plan: plan.drive(self.name, operator.index(cells)))

    def backward(self, cells: int = 1) -> None:
        self.forward(-cells)

    def left(self, quarter_turns: int = 1) -> None:
        if abs(operator.index(quarter_turns)) >= 45:
            raise ValueError("A turn is counted in quarters, not degrees. Write left() or left(2).")
        self._table._move(lambda plan: plan.turn(self.name, quarter_turns))

    def right(self, quarter_turns: int = 1) -> None:
        self.left(-quarter_turns)

    def light(self, colour: str | tuple[int, int, int]) -> None:
        """A name such as "green" or "off", or red, green and blue from 0 to 255."""
        if isinstance(colour, str):
            colour = _LAMPS[parse_word(colour, _LAMPS, "a colour")]
        red, green, blue = bytes(colour)  # which refuses all but three numbers in that range
        self._table._signal(self.name, lambda it: it.shine((red, green, blue)))

    def beep(self, pitch_hz: float = 880, duration_s: float = 0.2) -> None:
        if round(pitch_hz) not in _PITCHES_HZ or not 0 < duration_s <= _LONGEST_BEEP_S:
            raise ValueError("A beep has 100 to 5000 Hz, and lasts up to 5 seconds.")
        self._table._signal(self.name, lambda it: it.beep(round(pitch_hz), duration_s))

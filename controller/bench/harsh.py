"""A table of flawed simulated robots under a badly hung camera, with nobody there to help."""

import logging
from collections.abc import Callable, Coroutine, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from calibration.pose import Pose
from controller.core.grid import Size
from controller.motion.facilitator import Prompt
from controller.motion.faults import NeedsPerson
from controller.storage.calibration import CalibrationStore
from controller.storage.document import Document
from controller.storage.table_file import read_table
from controller.storage.table_robots import RobotEntry
from controller.table.assignment import colours_of
from controller.table.backend import Backend
from controller.table.simulation import Simulation
from controller.table.table import Table
from drivers.registry import MODELS
from simulators.clock import run_in_virtual_time
from simulators.optics import Viewpoint

T = TypeVar("T")

CELL_MM = 250.0
NAMES = ("red", "blue", "green", "gold")

Prepare = Callable[[Simulation], None]
"""It changes the world once the robots have been put down."""


def harsh_table(
    models: Sequence[str],
    size: Size,
    seed: int,
    *,
    store: CalibrationStore | None = None,
    camera: bool = True,
    poses: Mapping[str, Pose] | None = None,
    prepare: Prepare | None = None,
) -> tuple[Table, Simulation]:
    """Not yet open. Robots that are given `poses` are on the air, and the others on cables."""
    config = read_table(
        _document(
            simulated=True,
            mat={"size": str(size), "cell_mm": CELL_MM},
            robots={name: {"model": model} for name, model in zip(NAMES, models, strict=False)},
            **({} if camera else {"cameras": []}),
        )
    )
    tag_mm = min(MODELS[it].profile.tag_mm for it in models)
    view = Viewpoint.draw(config.mat, Random(f"view {seed}"), tag_mm)
    simulation = Simulation(config.mat, seed, [view])
    for name, pose in (poses or {}).items():
        entry = config.robots[name]
        assert isinstance(entry, RobotEntry)
        simulation.link(name, entry, colours_of(config)[name], pose, wired=False)
    if prepare:
        prepare(simulation)
    backend = partial(Backend, simulation=simulation, store=store, rendered=False)
    return Table(config, _Nobody(), backend=backend), simulation


def run_quietly(main: Coroutine[Any, Any, T]) -> T:
    """In virtual time. Nobody needs telling that the camera is off, or late."""
    logging.disable(logging.WARNING)
    try:
        return run_in_virtual_time(main)
    finally:
        logging.disable(logging.NOTSET)


def _document(**content: object) -> Document:
    return Document.of(content, Path("bench"), line=1)


class _Nobody:
    """An empty room: any trouble is raised."""

    present = False

    def announce(self, prompt: Prompt) -> None:
        """Only children and toys are prompted."""

    async def vouch(self) -> None:
        """Only somebody who is present is asked to."""

    async def ask(self, trouble: NeedsPerson) -> None:
        raise trouble

    async def yes_or_no(self, question: str) -> bool:
        return False

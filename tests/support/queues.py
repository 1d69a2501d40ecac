"""A robots' queue that runs on the caller's loop, for a class of made-up names."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

from controller.classroom.ladder import ladder
from controller.classroom.lesson import Lesson
from controller.classroom.mission import Answer
from controller.classroom.robot_queue import QueuedRun, RobotQueue
from controller.classroom.school_class import SchoolClass
from controller.core.tasks import cancel_all
from controller.table.assignment import EmptyMat, every_robot
from controller.table.backend import Backend
from controller.table.simulation import Simulation
from controller.table.table import Table
from simulators.optics import Viewpoint
from tests.support.tables import Room

CHILDREN = (
    *("Ada", "Ben", "Cleo", "Dario", "Elif", "Finn", "Greta", "Hamza", "Ines", "Jonas", "Kira"),
    *("Leo", "Mila", "Noah", "Olivia", "Paul", "Quinn", "Rosa", "Sami", "Tara", "Umar", "Vera"),
    *("Wilma", "Xaver", "Zoë"),
)


def lesson_of(names=CHILDREN, path=None):
    school_class = SchoolClass(path)
    school_class.add(names)
    return Lesson(school_class)


def run_of(child, mission="arrows-1", *cards):
    """With no cards, it is the best answer."""
    rung = ladder()[mission]
    return QueuedRun((child,), rung, Answer(cards) if cards else rung.mission.best)


def harsh_empty_table(config, seed, room=None, rendered=False):
    """Not yet open. Its robots stand wherever the simulator puts them."""
    viewpoint = Viewpoint.draw(config.mat, Random(f"view {seed}"), 55.0)

    def backend(*arguments, **options):
        simulation = Simulation(config.mat, seed, [viewpoint])
        return Backend(*arguments, rendered=rendered, simulation=simulation, **options)

    table = Table(config, room or Room(), backend=backend)
    table.set_game(EmptyMat(config.size), every_robot(config))
    return table


@asynccontextmanager
async def running_queue(table, mat, lesson=None, on_change=lambda: None):
    queue = RobotQueue(table, mat, lesson or lesson_of(), on_change)
    task = asyncio.ensure_future(queue.run())
    try:
        yield queue
    finally:
        await cancel_all([task])

"""One slot of one player: the reaction, the block, then the charger."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import takewhile

from controller.core.grid import Cell, Facing, Place
from controller.engine.events import Ending, Event, Moved, Turned
from controller.games.polygon.rules import events
from controller.games.polygon.rules.board import Piles
from controller.games.polygon.rules.pieces import (
    BAYS,
    FULL_ENERGY,
    UNLOADS,
    Block,
    Item,
    Robot,
    Sensor,
)
from controller.games.polygon.rules.setup import Setup


class Turn:
    """Works on its own copies of the robots and items, which then become the next state."""

    def __init__(self, setup: Setup, robots: Mapping[str, Robot], items: Piles, name: str) -> None:
        self.robots = dict(robots)
        self.items = dict(items)
        self.events: list[Event] = []
        self.ending: Ending | None = None
        self._rules = setup.rules
        self._board = setup.board
        self._player = setup.player(name)
        self._name = name

    def play(self, block: Block) -> None:
        reaction = self._player.event
        if reaction and self.senses(reaction.when):
            self.events.append(events.Reacted(self._name, reaction.when, reaction.do))
            self._run(reaction.do)
        self._run([block])
        if not self.ending:
            self._charge(self._name)

    @property
    def _robot(self) -> Robot:
        return self.robots[self._name]

    def _run(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if self.ending:
                return
            facing = self._robot.place.facing
            match block:
                case Block.FORWARD:
                    self._move(facing)
                case Block.BACKWARD:
                    self._move(facing.opposite)
                case Block.LEFT:
                    self._face(facing.left)
                case Block.RIGHT:
                    self._face(facing.right)
                case Block.WAIT:
                    self.events.append(events.Waited(self._name))
                case Block.COLLECT:
                    self._collect()
                case Block.UNLOAD_A | Block.UNLOAD_B | Block.UNLOAD_C:
                    self._unload(UNLOADS.index(block))
                case Block.LASER:
                    self._fire()
                case Block.ALPHA | Block.BETA:
                    function = self._player.function(block)
                    self.events.append(events.FunctionStarted(self._name, block, function))
                    self._run(function)

    def senses(self, sensor: Sensor) -> bool:
        cell, facing = self._robot.place
        match sensor:
            case Sensor.OBJECT_UNDER:
                return cell in self.items
            case Sensor.OBSTACLE_AHEAD:
                barrier = self._barrier(cell.towards(facing))
                if barrier is events.Barrier.EDGE:
                    return self._rules.edge_is_obstacle
                return barrier is not None
            case Sensor.OPPONENT_AHEAD:
                return self._occupant(cell.towards(facing)) is not None
            case Sensor.OPPONENT_BEHIND:
                return self._occupant(cell.towards(facing.opposite)) is not None
            case Sensor.OPPONENT_IN_VIEW:
                return any(self._occupant(seen) is not None for seen in self._beam())

    def _move(self, direction: Facing) -> None:
        line = []
        beyond = self._robot.place.cell.towards(direction)
        while (other := self._occupant(beyond)) is not None:
            line.append(other)
            beyond = beyond.towards(direction)
        if barrier := self._barrier(beyond):
            self.events.append(events.Blocked(self._name, barrier, tuple(line), way=direction))
            return
        for other in reversed(line):
            origin = self.robots[other].place.cell
            self._shift(other, direction, pushed_by=self._name)
            self._drop(other, origin)
            self._charge(other)
        self._shift(self._name, direction, pushed_by=None)

    def _shift(self, name: str, direction: Facing, pushed_by: str | None) -> None:
        origin, facing = self.robots[name].place
        to = origin.towards(direction)
        self.robots[name] = replace(self.robots[name], place=Place(to, facing))
        self.events.append(Moved(name, origin, to, pushed_by))

    def _face(self, facing: Facing) -> None:
        self.robots[self._name] = replace(self._robot, place=Place(self._robot.place.cell, facing))
        self.events.append(Turned(self._name, facing))

    def _collect(self) -> None:
        cell = self._robot.place.cell
        if cell not in self.items:
            self.events.append(events.NothingToCollect(self._name, cell))
        elif None not in self._robot.bays:
            self.events.append(events.BaysFull(self._name))
        else:
            *rest, item = self.items.pop(cell)
            if rest:
                self.items[cell] = tuple(rest)
            bay = self._robot.bays.index(None)
            self._set_bay(self._name, bay, item)
            self.events.append(events.Collected(self._name, item, cell, BAYS[bay]))

    def _unload(self, bay: int) -> None:
        cell, item = self._robot.place.cell, self._robot.bays[bay]
        if item is None:
            self.events.append(events.BayEmpty(self._name, BAYS[bay]))
            return
        self._set_bay(self._name, bay, None)
        self.events.append(events.Unloaded(self._name, item, cell, BAYS[bay]))
        if self.belongs_here(item):
            self._score(item)
        else:
            self._lay(item, cell)

    def belongs_here(self, item: Item) -> bool:
        cell = self._robot.place.cell
        in_garden = item is Item.FLOWER and cell == self._player.start.cell
        return in_garden or self._board.bins.get(cell) is item

    def _score(self, item: Item) -> None:
        self.robots[self._name] = replace(self._robot, score=self._robot.score + 1)
        self.events.append(events.Scored(self._name, item, self._robot.score))
        if self._robot.score >= self._rules.target:
            self.ending = Ending.TARGET
        elif not self.items and not any(any(robot.bays) for robot in self.robots.values()):
            self.ending = Ending.CLEARED

    def _fire(self) -> None:
        if not self._robot.energy:
            self.events.append(events.LaserFailed(self._name))
            return
        energy, beam = self._robot.energy - 1, self._beam()
        self.robots[self._name] = replace(self._robot, energy=energy)
        self.events.append(
            events.LaserFired(self._name, beam, energy, way=self._robot.place.facing)
        )
        for cell in beam:
            if (other := self._occupant(cell)) is not None:
                self.events.append(events.Hit(other, by=self._name))
                self._drop(other, cell)

    def _drop(self, name: str, cell: Cell) -> None:
        loads = [(bay, item) for bay, item in enumerate(self.robots[name].bays) if item]
        if loads:
            bay, item = loads[-1]
            self._set_bay(name, bay, None)
            self._lay(item, cell)
            self.events.append(events.Dropped(name, item, cell, BAYS[bay]))

    def _charge(self, name: str) -> None:
        robot = self.robots[name]
        if robot.place.cell in self._board.chargers and robot.energy not in (None, FULL_ENERGY):
            self.robots[name] = replace(robot, energy=FULL_ENERGY)
            self.events.append(events.Recharged(name, FULL_ENERGY))

    def _set_bay(self, name: str, bay: int, item: Item | None) -> None:
        bays = self.robots[name].bays
        self.robots[name] = replace(self.robots[name], bays=(*bays[:bay], item, *bays[bay + 1 :]))

    def _lay(self, item: Item, cell: Cell) -> None:
        self.items[cell] = (*self.items.get(cell, ()), item)

    def _beam(self) -> tuple[Cell, ...]:
        ahead = self._board.size.ahead(self._robot.place)
        return tuple(takewhile(lambda cell: cell not in self._board.obstacles, ahead))

    def _barrier(self, cell: Cell) -> events.Barrier | None:
        if not self._board.size.holds(cell):
            return events.Barrier.EDGE
        return events.Barrier.OBSTACLE if cell in self._board.obstacles else None

    def _occupant(self, cell: Cell) -> str | None:
        return next((name for name, robot in self.robots.items() if robot.place.cell == cell), None)

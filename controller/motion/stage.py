"""Performing actions with every mover of a table, and keeping each where the rules put it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence, Set
from enum import StrEnum

from calibration.pose import Pose
from controller.games.grid import Cell, Place
from controller.motion import rearrange
from controller.motion.choreography import Action
from controller.motion.faults import InTheWay, NeedsPerson
from controller.motion.mover import Mover
from controller.motion.safety import Guard
from controller.motion.space import Tolerance, path
from controller.motion.tasks import cancel_all

Ask = Callable[[str], Awaitable[None]]
"""Put a request to the people at the table. Returns once it is done, or raises NeedsPerson."""

_SELF_HELP_TRIES = 3
_ASTRAY_SHARE = 0.9  # of the tolerance; above where pilots stop, or they would never be done
_SETTLE_WITHIN_CELLS = 1.6


class Pace(StrEnum):
    TURNS = "turns"
    """One action at a time, so that children can follow."""
    TOGETHER = "together"
    """Every action as soon as those it depends on are done."""


class Stage:
    def __init__(
        self,
        movers: Mapping[str, Mover],
        guard: Guard,
        tolerance: Tolerance,
        ask: Ask,
    ) -> None:
        self.places: dict[str, Place] = {}
        """Where each player's mover should be, after the actions done so far."""
        self.targets: dict[str, Pose] = {}
        """Where each was last sent."""
        self.on_done: Callable[[Action], None] = lambda action: None
        self._movers = movers
        self._guard = guard
        self._mat = guard.mat
        self._tolerance = tolerance.times(_ASTRAY_SHARE)
        self._ask = ask

    def pose_of(self, place: Place) -> Pose:
        return self._mat.centre(*place.cell, place.facing.heading_deg)

    async def warm_up(self) -> None:
        async def job() -> None:
            for mover in self._movers.values():
                await mover.where()  # nobody moves until everybody has been found
            for mover in self._movers.values():
                await mover.warm_up()

        await self._with_help(job)

    async def arrange(self, places: Mapping[str, Place]) -> None:
        """Take everyone to these places, from wherever they stand."""
        self.places = dict(places)
        await self._with_help(self._reconcile)

    async def perform(self, actions: Sequence[Action], pace: Pace) -> None:
        """After each action every robot that is standing is checked, and put back if astray."""
        waiting = list(actions)

        async def done(action: Action) -> bool:
            assert action.facing is not None
            self.places[action.player] = Place(action.to, action.facing)
            self.on_done(action)
            busy = {later.player for later in waiting if pace is Pace.TOGETHER}
            return not await self._astray(self._movers.keys() - busy)

        async def job() -> None:
            await self._reconcile()
            while waiting:
                await self._schedule(waiting, pace, done)
                await self._reconcile()

        await self._with_help(job)

    async def _with_help(self, job: Callable[[], Awaitable[None]]) -> None:
        """Repeat a job until it is done. Any trouble stops every robot before anything else."""
        tries = 0
        while True:
            try:
                return await job()
            except NeedsPerson as trouble:
                self._guard.halt(str(trouble))
                tries += 1
                if not isinstance(trouble, InTheWay) or tries >= _SELF_HELP_TRIES:
                    await self._ask(str(trouble))
                    tries = 0
                self._guard.release()

    async def _schedule(
        self,
        waiting: list[Action],
        pace: Pace,
        done: Callable[[Action], Awaitable[bool]] | None = None,
    ) -> None:
        """Take actions off `waiting` as they finish; start no more once `done` says False."""
        running: dict[asyncio.Task[None], Action] = {}
        carry_on = True
        try:
            while running or (waiting and carry_on):
                for index, action in enumerate(waiting[: 1 if pace is Pace.TURNS else None]):
                    started = any(action is other for other in running.values())
                    if carry_on and not started and not any(map(action.waits_for, waiting[:index])):
                        running[asyncio.ensure_future(self._act(action))] = action
                await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                for task in [task for task in running if task.done()]:
                    action = running.pop(task)
                    task.result()
                    waiting.remove(action)
                    if done and not await done(action):
                        carry_on = False
        finally:
            await cancel_all(running)

    async def _act(self, action: Action) -> None:
        mover = self._movers[action.player]
        if action.cue:
            await mover.show(action.cue)
            return
        target = self._mat.centre(*action.to, action.facing.heading_deg if action.facing else 0)
        self.targets[action.player] = target
        await mover.go_to(target, any_heading=action.facing is None)

    async def _astray(self, players: Set[str]) -> bool:
        for player, place in self.places.items():
            if player in players:
                pose = await self._movers[player].where()
                if pose is None or not self._tolerance.allows(pose, self.pose_of(place)):
                    return True
        return False

    async def _reconcile(self) -> None:
        if await self._astray(self._movers.keys()):
            for simulated in False, True:
                floor = [p for p, mover in self._movers.items() if mover.simulated == simulated]
                await self._rearrange(floor, simulated)
        self.targets = {player: self.pose_of(place) for player, place in self.places.items()}

    async def _rearrange(self, players: Sequence[str], simulated: bool) -> None:
        bystanders = [] if simulated else self._guard.bystanders
        occupied = {Cell(*self._mat.cell_under(it.pose)) for it in bystanders}
        free = rearrange.drivable_cells(self._mat, self._guard.obstacles | occupied)
        goals = {player: self.places[player].cell for player in players}
        while (plan := rearrange.plan(await self._settle(players, free), goals, free)).lifts:
            await self._ask_to_put(plan.lifts)
        turns = [Action(p, goals[p], goals[p], self.places[p].facing) for p in players]
        await self._schedule([*plan.steps, *turns], Pace.TOGETHER)

    async def _settle(self, players: Sequence[str], free: Set[Cell]) -> dict[str, Cell]:
        """Drive each robot to the middle of a cell of its own: the shortest clear way first."""
        cells: dict[str, Cell] = {}
        while unsettled := [player for player in players if player not in cells]:
            poses = {player: await self._movers[player].where() for player in unsettled}
            if lost := [player for player, pose in poses.items() if pose is None]:
                await self._ask_to_put(lost)
                continue
            ways = sorted(
                (distance_mm, player, cell, pose)
                for player, pose in poses.items()
                for cell in free - set(cells.values())
                if pose
                and (distance_mm := pose.distance_mm(self._mat.centre(*cell)))
                < _SETTLE_WITHIN_CELLS * self._mat.cell_mm
            )
            way = next((way for way in ways if self._is_clear(*way[1:])), None)
            if way is None:
                await self._ask_to_put(unsettled)
                cells.clear()
                continue
            distance_mm, player, cell, _ = way
            cells[player] = cell
            if distance_mm > self._tolerance.mm:
                await self._act(Action(player, cell, cell, None))
        return {player: cells[player] for player in players}

    def _is_clear(self, player: str, cell: Cell, pose: Pose) -> bool:
        centre = self._mat.centre(*cell)
        crossed = {Cell(*self._mat.cell_under(point)) for point in path(pose, centre)}
        crossed.discard(Cell(*self._mat.cell_under(pose)))
        return crossed.isdisjoint(self._guard.obstacles) and self._movers[player].can_reach(
            pose, centre
        )

    async def _ask_to_put(self, players: Sequence[str]) -> None:
        await self._ask(put_request({self._movers[p].name: self.places[p] for p in players}))
        for player in players:
            self._movers[player].was_put(self.pose_of(self.places[player]))


def put_request(places: Mapping[str, Place]) -> str:
    robots = (f"{name} on {cell} facing {facing}" for name, (cell, facing) in places.items())
    return f"Please put {', '.join(robots)}."

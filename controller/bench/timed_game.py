"""Four computer players' game on a harsh simulated table, with every action timed and judged.

Time is virtual, so the figures are the same on any computer.
"""

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from controller.bench import lesson
from controller.bench.harsh import CELL_MM, NAMES, harsh_table, run_quietly
from controller.core.grid import Cell
from controller.engine.computer import Strength, computer_programme, unattended_input
from controller.engine.events import Event
from controller.engine.game import AwaitingProgrammes, Game, Input, Programme
from controller.motion.batch import MoveDone, MoveStarted
from controller.motion.choreography import Action
from controller.motion.pilot import Pilot
from controller.motion.schedule import Pace
from controller.motion.space import cell_under
from controller.session.script import Script
from controller.session.session import Session
from controller.storage.calibration import CalibrationStore
from controller.storage.game_file import GameFile
from controller.table.events import TableEvent
from controller.table.simulation import Simulation
from controller.table.table import Table
from drivers.base import Profile
from simulators.referee import Miss

_BARE_MM_S, _BARE_DEG_S = 150.0, 120.0  # the yardstick, whatever speeds pilots choose
MIXED = ("mbot", "root", "maqueen", "finch")
_AIMLESS = ("forward", "backward", "left", "right")


@dataclass(frozen=True)
class Acted:
    action: Action
    round: int
    took_s: float
    """From the command until the camera had confirmed it."""
    bare_s: float
    """The motion alone, at the yardstick's speed. Nothing for a tune, or for part of a line."""
    corrections: int
    """How often the robot came to rest and had to move again."""
    miss: Miss
    """By the simulator's truth."""

    @property
    def is_drive(self) -> bool:
        return self.action.origin != self.action.to


@dataclass(frozen=True)
class TimedGame:
    acted: list[Acted]
    outcome: tuple[list[Event], dict[str, Cell]]
    """What happened, and the cell on which each robot truly ended."""
    took_s: float
    """From when the robots stood on their start cells."""
    camera_delay_s: float
    least_gap_mm: float

    @property
    def moves(self) -> list[Acted]:
        return [it for it in self.acted if it.bare_s]

    @property
    def critical_path_s(self) -> float:
        """Each round's longest chain of actions that wait for each other, as long as they took."""
        total_s = 0.0
        for round in {it.round for it in self.acted}:
            ends: list[tuple[Action, float]] = []
            for acted in (it for it in self.acted if it.round == round):
                waits_s = (end_s for earlier, end_s in ends if acted.action.waits_for(earlier))
                ends.append((acted.action, max(waits_s, default=0.0) + acted.took_s))
            total_s += max(end_s for _, end_s in ends)
        return total_s


def play(
    models: Sequence[str],
    seed: int,
    pace: Pace,
    rounds: int,
    *,
    store: CalibrationStore | None = None,
    camera: bool = True,
    aimless: bool = False,
    speed: float = 1.0,
) -> TimedGame:
    """Plays until somebody wins or `rounds` are over.

    Players who are `aimless` only drive and turn, each as often as the other.
    """
    plan = lesson.plan_of(lesson.large_game(NAMES, seed, rounds))
    rng = Random(seed)

    def script(game: Game) -> Input:
        if input := unattended_input(game):
            return input
        assert isinstance(game.awaiting, AwaitingProgrammes)
        seat = game.awaiting.players[0]
        if aimless:
            return Programme(seat, tuple(rng.sample(_AIMLESS, len(_AIMLESS))))
        return computer_programme(game, seat, Strength.WEAK, plan.strategy, seed)

    make_table = partial(harsh_table, models, plan.game.size, seed, store=store, camera=camera)
    return run_quietly(_play(plan, Script(script), make_table, pace, speed))


async def _play(
    plan: GameFile,
    script: Script,
    make_table: Callable[[], tuple[Table, Simulation]],
    pace: Pace,
    speed: float,
) -> TimedGame:
    table, simulation = make_table()
    config, (view,) = table.config, simulation.viewpoints
    async with table.open():
        table.set_speed(speed)
        table.set_game(plan.game, {name: name for name in NAMES})
        session = Session(plan, table)
        watch = _Stopwatch(table, simulation, session)
        with table.events.listening(watch.hear):
            await session.run_script(script, pace)
        took_s = watch.running_s
    cells = {name: cell_under(config.mat, it.pose) for name, it in simulation.world.robots.items()}
    delay_s, gap_mm = view.delay_s + view.jitter_s, simulation.referee.least_gap_mm
    return TimedGame(watch.acted, (session.history.events, cells), took_s, delay_s, gap_mm)


class _Stopwatch:
    def __init__(self, table: Table, simulation: Simulation, session: Session) -> None:
        self.acted: list[Acted] = []
        self._table = table
        self._referee = simulation.referee
        self._session = session
        self._clock = asyncio.get_running_loop().time
        self._began_s: float | None = None
        self._in_line: set[str] = set()
        self._started: dict[str, tuple[float, float]] = {}

    def hear(self, event: TableEvent) -> None:
        if isinstance(event, MoveStarted):
            self._start(event.action)
        elif isinstance(event, MoveDone):
            self._done(event.action, drives_on=event.drives_on)

    @property
    def running_s(self) -> float:
        return 0.0 if self._began_s is None else self._clock() - self._began_s

    def _start(self, action: Action) -> None:
        if self._began_s is None:
            self._began_s = self._clock()
        was, profile = (
            self._table.coordinator.places[action.mover],
            self._table.fleet.drivers[action.mover].profile,
        )
        bare_s = 0.0
        if action.origin != action.to:
            bare_s = CELL_MM / min(_BARE_MM_S, profile.top_speed_mm_s)
        elif action.facing is not was.facing:
            bare_s = 90 / min(_BARE_DEG_S, _top_deg_s(profile))
        self._started[action.mover] = self._clock(), bare_s

    def _done(self, action: Action, *, drives_on: bool) -> None:
        coordinator, robot = self._table.coordinator, self._table.fleet.robots[action.mover]
        started_s, bare_s = self._started[action.mover]
        if drives_on or action.mover in self._in_line:
            bare_s = 0.0
        self._in_line = (
            self._in_line | {action.mover} if drives_on else self._in_line - {action.mover}
        )
        self._referee.judge(action.mover, coordinator.pose_of(coordinator.places[action.mover]))
        corrections = max(0, robot.legs - 1) if isinstance(robot, Pilot) else 0
        took_s, miss = self._clock() - started_s, self._referee.misses[-1]
        self.acted.append(
            Acted(action, self._session.game.round, took_s, bare_s, corrections, miss)
        )


def _top_deg_s(profile: Profile) -> float:
    return math.degrees(2 * profile.top_speed_mm_s / profile.track_mm)

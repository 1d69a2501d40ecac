"""How quickly and how exactly every model makes its moves."""

import statistics
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from controller.bench.figure import Figure, at_least, at_most, at_most_times
from controller.bench.harsh import CELL_MM
from controller.bench.timed_game import MIXED, Acted, TimedGame, play
from controller.motion.schedule import Pace
from controller.storage.calibration import CalibrationStore
from drivers.registry import MODELS

_SEEDS = range(900, 908)  # nothing is tuned to them, but some led to the mending of a fault
_ROUNDS, _LONG_ROUNDS = 5, 48
_QUICK_MODELS = ("mbot", "root")  # one that is steered, and one that counts its own moves


def measure(*, quick: bool) -> Iterator[Figure]:
    seen: dict[str, list[Acted]] = {}
    blind: dict[str, list[Acted]] = {}
    fast: dict[str, list[Acted]] = {}
    for model in _QUICK_MODELS if quick else MODELS:
        games = [_three_games(model, seed) for seed in _SEEDS[: 1 if quick else None]]
        for index, moves in enumerate((seen, blind, fast)):
            moves[model] = [move for it in games for move in it[index].moves]
        yield from _times(model, [it[0] for it in games])
    yield _corrections(seen)
    yield from _errors(seen, blind, speed=1)
    yield from _errors(fast, blind, speed=2)
    yield _growth(play(MIXED, 0, Pace.TOGETHER, _ROUNDS if quick else _LONG_ROUNDS, aimless=True))


def _three_games(model: str, seed: int) -> list[TimedGame]:
    """Under the camera, without it, and at speed 2. The later ones use what the first taught."""
    with tempfile.TemporaryDirectory() as folder:
        store = CalibrationStore(Path(folder))
        game = partial(play, [model] * 4, seed, Pace.TOGETHER, _ROUNDS, aimless=True, store=store)
        return [game(), game(camera=False), game(speed=2)]


def _times(model: str, games: Sequence[TimedGame]) -> Iterator[Figure]:
    for kind, is_drive in ("one cell", True), ("a quarter turn", False):
        times_s = [
            (move.took_s - game.camera_delay_s, move.bare_s)
            for game in games
            for move in game.moves
            if move.is_drive == is_drive
        ]
        took_s, bare_s = np.median(times_s, axis=0).tolist()
        name = f"{model}: {kind}, median, less the camera's delay"
        yield Figure(name, "s", took_s, at_most_times(1.3), "the bare motion", bare_s)


def _corrections(moves: Mapping[str, Sequence[Acted]]) -> Figure:
    def percent(model: str, most: int) -> float:
        return 100 * statistics.fmean(move.corrections <= most for move in moves[model])

    worst = min(moves, key=lambda model: percent(model, 1))
    name = f"Moves with no second correction, worst model ({worst})"
    return Figure(name, "%", percent(worst, 1), at_least(90), "with none", percent(worst, 0))


def _errors(
    seen: Mapping[str, Sequence[Acted]], blind: Mapping[str, Sequence[Acted]], speed: int
) -> Iterator[Figure]:
    def p99(moves: Sequence[Acted], field: str) -> float:
        return float(np.percentile([getattr(move.miss, field) for move in moves], 99))

    for field, unit, most in ("mm", "mm", 0.05 * CELL_MM), ("deg", "degrees", 3.0):
        error, worst = max((p99(moves, field), model) for model, moves in seen.items())
        name = f"Resting error in {unit} at speed {speed}, 99th percentile, worst model ({worst})"
        yield Figure(name, unit, error, at_most(most), "camera off", p99(blind[worst], field))


def _growth(game: TimedGame) -> Figure:
    errors_mm = [move.miss.mm for move in game.moves]
    third = len(errors_mm) // 3
    first_mm, last_mm = statistics.fmean(errors_mm[:third]), statistics.fmean(errors_mm[-third:])
    name = f"Mean resting error in the last third of {len(errors_mm)} moves"
    return Figure(name, "mm", last_mm, at_most_times(1, plus=1.0), "the first third", first_mm)

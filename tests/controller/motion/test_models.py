"""Every model plays whole games. `pytest -m long -s` with this file prints the figures."""

import math
from itertools import cycle, islice
from random import Random

import pytest

from controller.core.grid import Size
from controller.storage.calibration import CalibrationStore
from drivers.registry import MODELS
from simulators.clock import run_in_virtual_time
from tests.support.drill import WITHIN_MM, check, summary, whole_game
from tests.support.tables import scattered, simulated_table, smallest_cell_mm
from tests.support.tuning import calibrate_all, stick_tags_badly, workshop

USUAL_CELL_MM = 250
SEEDS = (1, 2)  # one at each pace
# Models that are listed together are alike, so each mix takes every third. All are in one.
MIXES = [
    list(islice(cycle(MODELS), first, first + 12, 3))
    for first in range(len(MODELS))
    if first % 12 < 3
]


def play(title, models, seeds, cell_mm, **options):
    outcomes = []
    for seed in seeds:
        outcome, on_paper = whole_game(models, seed, cell_mm, **options)
        assert outcome.history.game.finished
        assert outcome.history.game.result() == on_paper.game.result()
        assert outcome.history.events == on_paper.events
        outcomes.append(outcome)
    gap_mm = cell_mm - max(MODELS[it].profile.turning_circle_mm for it in models)
    figures = summary(f"{title} on {cell_mm} mm", outcomes, min(WITHIN_MM, gap_mm / 2))
    check(figures, least_moves=4 * len(outcomes))


def smallest_for(*models):
    return max(smallest_cell_mm(MODELS[it].profile) for it in models)


def usual_for(*models):
    return max(USUAL_CELL_MM, smallest_for(*models))


@pytest.mark.parametrize("model", MODELS)
def test_four_of_a_kind_play_a_short_game_on_their_smallest_cells(model):
    play(model, [model] * 4, [0], smallest_for(model), rounds=1)


@pytest.mark.long
@pytest.mark.parametrize(
    ("model", "cell_mm"),
    [(it, mm) for it in MODELS for mm in sorted({smallest_for(it), usual_for(it)})],
)
def test_four_of_a_kind_play_whole_games(model, cell_mm):
    play(model, [model] * 4, SEEDS, cell_mm)


def test_four_makes_play_a_short_game_together():
    play("mixed", MIXES[-1], [1], usual_for(*MIXES[-1]), rounds=1)


@pytest.mark.long
@pytest.mark.parametrize("models", MIXES, ids="+".join)
def test_four_makes_play_whole_games_together(models):
    play("+".join(models), models, [MIXES.index(models)], usual_for(*models))


@pytest.mark.long
def test_four_makes_play_a_game_through_rendered_frames():
    models = ["dash", "cutebot", "thymio", "finch"]
    play("rendered", models, [1], USUAL_CELL_MM, target=2, rendered=True)


@pytest.mark.long
@pytest.mark.parametrize("model", MODELS)
def test_badly_stuck_tags_are_calibrated_and_remembered_in_a_game(model, tmp_path):
    options = {"store": CalibrationStore(tmp_path), "prepare": stick_tags_badly(3)}

    async def calibrate():
        mat = simulated_table([model]).mat
        poses = scattered(mat, set(Size(6, 6).cells()), Random(3))
        async with workshop([model] * 4, poses, 3, **options) as shop:
            return await calibrate_all(shop)

    for row in run_in_virtual_time(calibrate()):
        assert row["took_s"] < 50
        assert math.hypot(row["ahead_mm"], row["left_mm"]) < 6
        assert row["turn_deg"] < 1.5
    play(f"calibrated {model}", [model] * 4, [3], USUAL_CELL_MM, target=1, **options)

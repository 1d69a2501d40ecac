"""Where robots really end their moves. `pytest -m long -s -k accuracy` prints the figures."""

import numpy as np
import pytest

from controller.files.calibration import CalibrationStore
from tests.rigs.drill import drill

WITHIN_MM = 17.0  # half the gap between two mBots' turning circles on 250 mm cells
WITHIN_DEG = 5.0


def summary(title, outcomes):
    misses = [miss for outcome in outcomes for miss in outcome.misses]
    mm, deg = np.array([miss[:2] for miss in misses]).T
    figures = {
        "moves": len(misses),
        "pushes": sum(outcome.pushes for outcome in outcomes),
        "right_cell": np.mean([miss.right_cell for miss in misses]),
        "within": np.mean((mm <= WITHIN_MM) & (deg <= WITHIN_DEG)),
        "median_mm": np.median(mm),
        "p99_mm": np.percentile(mm, 99),
        "worst_mm": mm.max(),
        "p99_deg": np.percentile(deg, 99),
        "least_gap_mm": min(outcome.least_gap_mm for outcome in outcomes),
        "least_margin_mm": min(outcome.least_margin_mm for outcome in outcomes),
        "off_mat": sum(outcome.off_mat for outcome in outcomes),
    }
    print(f"\n{title}:", ", ".join(f"{name} {value:.5g}" for name, value in figures.items()))
    return figures


def check(figures, least_moves):
    assert figures["moves"] >= least_moves
    assert figures["pushes"] > 0
    assert figures["right_cell"] == 1
    assert figures["within"] >= 0.99
    assert figures["least_gap_mm"] > 0
    assert figures["off_mat"] == 0


@pytest.mark.parametrize("seeds", [3, pytest.param(50, marks=pytest.mark.long)])
def test_accuracy_with_the_pose_only_camera(seeds):
    check(summary("pose-only", [drill(seed, 100) for seed in range(seeds)]), 100 * seeds)


@pytest.mark.long
def test_accuracy_through_rendered_frames():
    check(summary("rendered", [drill(seed, 40, rendered=True) for seed in range(50, 55)]), 200)


@pytest.mark.parametrize("seeds", [1, pytest.param(50, marks=pytest.mark.long)])
def test_accuracy_is_lost_with_the_camera_off_even_when_calibrated(seeds, tmp_path):
    outcomes = []
    for seed in range(seeds):
        store = CalibrationStore(tmp_path / str(seed))
        drill(seed, 30, store=store)
        outcomes.append(drill(seed, 100, camera=False, store=store))
    figures = summary("camera off", outcomes)
    assert figures["within"] < 0.5
    assert figures["worst_mm"] > 125

import math

import pytest

from controller.bench import console, session
from controller.bench.figure import (
    Figure,
    Unmeasurable,
    at_least,
    at_most,
    at_most_times,
    losing_at_most,
)
from controller.cli.bench import describe
from tests.support.command import floorbots
from tests.support.programs import require


@pytest.mark.parametrize(
    ("target", "good", "bad"),
    [
        (at_most(3), 3, 3.1),
        (at_least(90), 90, 89),
        (at_most_times(1 / 25), 4, 4.1),
        (at_most_times(1.3, plus=5), 135, 136),
        (losing_at_most(0.5), 99.5, 99.4),
        (at_most(3), 0, math.nan),
    ],
)
def test_a_target_is_met_up_to_its_bound(target, good, bad):
    assert [Figure("", "", it, target, "", 100).is_met for it in (good, bad)] == [True, False]


def test_a_figure_is_told_beside_its_baseline():
    assert describe(Figure("Tracking", "ms", 2, at_most_times(1 / 25), "a full frame", 60)) == (
        "Tracking: 2 ms (target at most 2.4 ms, met)\n  30 times less than a full frame: 60 ms"
    )
    assert describe(Figure("Contacts", "", 1, at_most(0), "turns", 0)) == (
        "Contacts: 1 (target at most 0, MISSED)\n  beside turns: 0"
    )


def test_json_has_both_bounds_and_only_the_chosen_part(capfd, monkeypatch):
    figure = Figure("Recall", "%", 98, losing_at_most(0.5), "a full frame", 100)
    monkeypatch.setattr(console, "measure", lambda quick: [figure])
    assert floorbots(capfd, "bench", "--only", "console", "--json").json["figures"] == [
        {
            **{"part": "console", "name": "Recall", "unit": "%", "measured": 98},
            **{"least": 99.5, "most": None, "met": False},
            **{"baseline_name": "a full frame", "baseline": 100, "ratio": 0.98},
        }
    ]


def test_what_never_showed_is_null_in_json(capfd, monkeypatch):
    figure = Figure("A tap", "ms", math.inf, at_most(100), "a ping", 2)
    monkeypatch.setattr(console, "measure", lambda quick: [figure])
    (row,) = floorbots(capfd, "bench", "--only", "console", "--json").json["figures"]
    assert (row["measured"], row["ratio"], row["met"], row["baseline"]) == (None, None, False, 2)


def test_a_part_that_cannot_be_measured_costs_no_other_its_figures(capfd, monkeypatch):
    async def stuck(quick):
        raise Unmeasurable("Close other programs.")

    monkeypatch.setattr(console, "measure", stuck)
    monkeypatch.setattr(
        session, "measure", lambda quick: [Figure("Files", "", 9, at_most(9), "", 9)]
    )
    result = floorbots(capfd, "bench", "--only", "console", "--only", "session")
    assert result.status == 1
    assert "Files: 9" in result.out
    assert "'console' could not be measured. Close other programs." in result.err


def measured(capfd, part):
    figures = floorbots(capfd, "bench", "--quick", "--json", "--only", part).json["figures"]
    assert all(0 < it["ratio"] < math.inf for it in figures)
    return [it["name"] for it in figures]


@pytest.mark.long
@pytest.mark.parametrize("screen", ["Chromium", "no browser"])
def test_the_console_is_timed_in_a_browser_if_there_is_one(capfd, monkeypatch, screen):
    require("chromium") if screen == "Chromium" else monkeypatch.setenv("PATH", "")
    assert screen in measured(capfd, "console")[0]


@pytest.mark.long
@pytest.mark.parametrize(
    ("part", "count"),
    [
        pytest.param("process", 4, marks=pytest.mark.real_time),
        pytest.param("flooding", 1, marks=pytest.mark.real_time),
        pytest.param("missions", 2, marks=pytest.mark.real_time),
        pytest.param("coding", 4, marks=pytest.mark.real_time),
        ("session", 6),
    ],
)
def test_a_console_is_measured_from_outside(capfd, part, count):
    assert len(measured(capfd, part)) == count

"""The benchmark's parts on moves and paces. Their time is virtual, so load cannot change them."""

import pytest

from controller.bench import moves, paces
from controller.bench.timed_game import Acted, TimedGame
from controller.core.grid import Cell, Facing
from controller.motion.choreography import Action


def test_the_critical_path_follows_robots_and_cells_and_starts_anew_each_round():
    def acted(mover, origin, to, took_s, round=1):
        action = Action(mover, Cell(origin, 0), Cell(to, 0), Facing.EAST)
        return Acted(action, round, took_s, 1.0, 0, None)

    follows, apart = [acted("red", 1, 2, 2), acted("blue", 0, 1, 3)], acted("gold", 6, 7, 4)
    game = TimedGame([*follows, apart, acted("green", 4, 5, 1, round=2)], ([], {}), 0, 0, 0)
    assert game.critical_path_s == 2 + 3 + 1


@pytest.mark.long
def test_a_cell_takes_little_longer_than_its_motion_and_the_camera_is_what_keeps_it_exact():
    figures = list(moves.measure(quick=True))
    cells = [it for it in figures if "one cell" in it.name]
    errors = [it for it in figures if it.baseline_name == "camera off"]
    assert (len(cells), len(errors)) == (2, 4)
    assert all(0.9 < it.ratio < 1.3 for it in cells)
    assert all(it.ratio < 0.5 for it in errors)


@pytest.mark.long
def test_pace_together_is_quicker_and_changes_nothing_else():
    time, *others = paces.measure(quick=True)
    assert time.ratio < 0.5
    assert [it.name for it in others if not it.is_met] == []

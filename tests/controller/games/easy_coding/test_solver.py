import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.core.grid import Size
from controller.engine.chance import Chance
from controller.games.easy_coding.rules.board import STANDARD, Board, Mission
from controller.games.easy_coding.rules.dealing import deal
from controller.games.easy_coding.rules.pieces import Level, parse_cards, written
from controller.games.easy_coding.rules.solver import Hint, Solver, grade, hint
from tests.controller.games.easy_coding.missions import (
    all_words,
    board,
    boards,
    mission,
    missions_on,
    price,
    succeeds,
    trace,
)
from tests.controller.games.playing import words

WAYS = [(level, count_numbers) for level in Level for count_numbers in (True, False)]


def any_within(budget, grid, task, choices, count_numbers):
    """Brute force: tries every programme up to this cost that stays on the board."""

    @cache
    def ways_from(cell):
        tried = ((price([word], count_numbers), *trace(grid, cell, [word])) for word in choices)
        return [(cost, trail[-1], set(trail)) for cost, trail, whole in tried if whole]

    def arrives(cell, missing, left):
        return (cell == task.goal and not missing) or any(
            arrives(to, missing - trail, left - cost)
            for cost, to, trail in ways_from(cell)
            if cost <= left
        )

    return budget >= 0 and arrives(task.start, set(task.via) - {task.start}, budget)


def assert_cheapest(grid, task, level, count_numbers):
    solver = Solver(grid, task, level, count_numbers)
    programme, choices = written(solver.programme()), all_words(level, max(grid.size) - 1)
    assert set(programme) <= set(choices)
    assert succeeds(grid, task, programme)
    assert price(programme, count_numbers) == solver.cost
    assert not any_within(solver.cost - 1, grid, task, choices, count_numbers)


@pytest.mark.parametrize(("level", "count_numbers"), WAYS)
@pytest.mark.parametrize("missions", [25, pytest.param(250, marks=pytest.mark.long)])
def test_brute_force_finds_nothing_cheaper_on_small_boards(level, count_numbers, missions):
    for seed in range(missions):
        chance = random.Random(seed)
        size = Size(chance.randint(3, 4), 3)
        grid = Board(size, tuple(chance.sample(list(size.cells()), chance.randint(0, 3))))
        start = chance.choice(sorted(grid.open_cells))
        count = 1 + chance.randint(0, level.most_via)
        goal, *via = chance.choices(sorted(grid.regions[start]), k=count)
        assert_cheapest(grid, Mission(start, goal, tuple(via)), level, count_numbers)


@pytest.mark.parametrize(("level", "count_numbers"), WAYS)
@pytest.mark.parametrize("missions", [2, pytest.param(24, marks=pytest.mark.long)])
def test_brute_force_finds_nothing_cheaper_on_the_standard_board(level, count_numbers, missions):
    for round in range(1, missions + 1):
        task = deal(STANDARD, min(2, level.most_via), round, Chance(0)).mission
        assert_cheapest(STANDARD, task, level, count_numbers)


def test_the_brute_force_does_find_programmes():
    search = (STANDARD, mission("A2 C4 F5"), all_words("challenge"), True)
    assert any_within(5, *search)
    assert not any_within(4, *search)


@pytest.mark.parametrize(
    ("grid", "task", "count_numbers", "programme"),
    [
        ("3x4", "A1 C4", True, "up 3, right 2"),
        ("1x1", "A1 A1", True, ""),
        ("12x1", "A1 K1", True, "right, right 9"),
        ("26x1", "A1 S1", False, "right 9, right 9"),
        ("5x1", "B1 E1 A1", True, "right 3, left 4"),
        ("3x3 B1 B2", "A1 C1", False, "up 2, right 2, down 2"),
        ("3x1", "A1 C1 A1", True, "right 2, left 2"),
    ],
)
def test_programmes_worked_out_by_hand(grid, task, count_numbers, programme):
    solver = Solver(board(grid), mission(task), Level.CHALLENGE, count_numbers)
    assert written(solver.programme()) == words(programme)


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("A2 F2", "easy"),
        ("A2 B6", "easy"),
        ("A2 C4 F5", "medium"),
        ("A2 B3 C4 D5 F4", "hard"),
    ],
)
def test_missions_are_graded_by_their_fewest_straight_lines(task, expected):
    assert grade(STANDARD, mission(task)) == expected


@pytest.mark.parametrize(
    ("programme", "sentence"),
    [
        ("", "Nothing is wrong so far. Lay 'up 2' next"),
        ("up, up", "Nothing is wrong so far. Lay 'right 5' next"),
        ("up 2, right 5, up", "No programme is cheaper"),
        ("up 2, right 6, up", "Card 2 leads off the board. Try 'right 5' there"),
        ("up, down, down", "Card 3 leads into a bush. Try 'up 2' there"),
        ("up 2, right 4, up, right", "Card 2 is not on a cheapest way. Try 'right 5' there"),
        ("up 2, right 5, up, down", "Card 4 is not on a cheapest way. Stop before it"),
    ],
)
def test_a_hint_names_the_first_card_that_goes_wrong_and_the_next_good_one(programme, sentence):
    solver = Solver(STANDARD, mission("A2 C4 F5"), Level.CHALLENGE, True)
    assert hint(solver, parse_cards(words(programme), Level.CHALLENGE)).sentence() == sentence


@settings(derandomize=True, deadline=None)
@given(boards(), st.sampled_from(WAYS), st.data())
def test_following_the_hints_turns_any_programme_into_a_cheapest(grid, way, data):
    level, count_numbers = way
    solver = Solver(grid, data.draw(missions_on(grid, level)), level, count_numbers)
    laid = data.draw(st.lists(st.sampled_from(all_words(level, longest=3)), max_size=6))
    for _ in range(solver.cost + 3):
        advice = hint(solver, parse_cards(laid, level))
        laid = laid[: advice.wrong_slot - 1] if advice.wrong_slot else laid
        laid = [*laid, str(advice.next_card)] if advice.next_card else laid
    assert advice == Hint(None, None, None)
    assert succeeds(grid, solver.mission, laid)
    assert price(laid, count_numbers) == solver.cost

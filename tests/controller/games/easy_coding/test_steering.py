"""`steering: turns`, and missions that ramp."""

import statistics

import pytest

from controller.core.errors import RuleError
from controller.core.notation import as_json
from controller.engine.computer import Strength, computer_programme
from controller.engine.game import Programme
from controller.games.easy_coding.rules.events import Failed
from controller.games.easy_coding.rules.inputs import mission as placing
from controller.storage.errors import FileError
from controller.storage.game_file import read_game
from tests.support.mission_search import to_the_animal
from tests.support.scripts import by_the_rules
from tests.support.tables import document


def plan(start="B2 north", goal="D3", level="basic", rounds=(), **rules):
    missions = [{"start": start, "goal": goal}] if start else []
    keys = {"level": level, "rules": {"steering": "turns", **rules}, "missions": missions}
    return read_game(document(game="easy-coding", players=[{"name": "Ada"}], rounds=rounds, **keys))


def played(cards, **keys):
    file = plan(rounds=[{"Ada": cards}], **keys)
    return by_the_rules(file.game, file.next_input)


@pytest.mark.parametrize(
    ("cards", "cell", "success"),
    [
        ("forward, right, forward, forward", "D3", True),
        ("forward, left, backward, backward", "D3", True),  # the facing at the animal is free
        ("vorwärts, rechts drehen, avancer, avanti", "D3", True),
        ("forward, right, right", "B3", False),
        ("backward, backward", "B1", False),
    ],
)
def test_the_cards_are_a_floor_robots_buttons(cards, cell, success):
    result = played(cards).game.result()["players"]["Ada"]
    assert (result["cell"], result["success"]) == (cell, success)


def test_a_number_repeats_a_button_and_a_failure_says_which_way_the_robot_tried():
    history = played("right 2, backward 9", level="challenge")
    (failed,) = [it for it in history.events if isinstance(it, Failed)]
    assert (failed.slot, failed.why, str(failed.cell), failed.way) == (2, "edge", "B6", "north")
    assert failed.sentence() == "Ada's card 2 (backward 9) would lead off the board"


def test_an_arrow_is_refused_with_the_cards_that_there_are():
    with pytest.raises(RuleError, match="Choose from forward, backward, left or right"):
        plan().game.step(Programme("Ada", ("up",)))


def test_a_start_needs_a_facing_only_for_turns():
    with pytest.raises(FileError, match="Write 'start: B2 north'"):
        plan(start="B2")
    assert plan(steering="arrows").game == plan(start="B2", steering="arrows").game


def test_the_stored_setup_keeps_the_facing():
    first = plan(start="B2 west")
    assert read_game(document(**first.setup)).game == first.game


def test_a_mission_that_is_placed_by_hand_faces_into_the_board():
    game = plan(start=None, placed_by_players=True).game
    drawn = as_json(game.awaiting.expected)
    mission = game.step(placing("Ada", drawn["start"], drawn["goal"]))[0].mission
    assert len(list(game.size.ahead(mission.first_place))) == 5


@pytest.mark.parametrize("level", ["basic", "challenge"])
def test_the_solver_finds_what_another_search_finds_and_the_computers_arrive(level):
    file = plan(start=None, level=level, pass_through=1)
    setup = file.game.setup
    for round in range(1, 13):
        mission = setup.deal(round).mission
        cost, _ = to_the_animal(file.setup | {"missions": [mission.to_json()]})
        assert setup.solver(mission).cost == cost
    best = computer_programme(file.game, "Ada", Strength.STRONG, file.strategy, 0).blocks
    history = played(list(best), start=None, level=level, pass_through=1)
    assert history.game.scores == {"Ada": 1}


@pytest.mark.parametrize("level", ["basic", "challenge"])
def test_ramped_missions_never_need_one_card_and_grow(level):
    def costs(seed):
        keys = {"level": level, "seed": seed, "rules": {"ramp": True}, "players": [{"name": "A"}]}
        setup = read_game(document(game="easy-coding", **keys)).game.setup
        return [setup.solver(setup.deal(round).mission).cost for round in range(1, 13)]

    by_round = list(zip(*map(costs, range(100, 110)), strict=True))
    assert min(map(min, by_round)) >= 3
    means = [statistics.mean(by_round[round]) for round in (0, 2, 5)]
    assert means[0] + 0.5 < means[1] < means[2] - 0.5

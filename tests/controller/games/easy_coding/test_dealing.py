from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.core.errors import RuleError
from controller.engine.chance import Chance
from controller.engine.events import LastRound
from controller.engine.game import AwaitingProgrammes, Feature, Programme, TimeUp
from controller.games.easy_coding.rules.board import STANDARD
from controller.games.easy_coding.rules.dealing import check_placing, deal
from controller.games.easy_coding.rules.inputs import PlaceMission
from controller.games.easy_coding.rules.pieces import ANIMALS, Colour, Level
from tests.controller.games.easy_coding.missions import boards, cells, easy_coding
from tests.controller.games.playing import after

BANDS = {
    "blue": cells("B6 C6 D6 E6"),
    "red": cells("F2 F3 F4 F5"),
    "yellow": cells("B1 C1 D1 E1"),
    "green": cells("A2 A3 A4 A5"),
}


def deals(seed, rounds, via=0):
    return [deal(STANDARD, via, round, Chance(seed)) for round in range(1, rounds + 1)]


def kinds(game):
    return {feature.kind for pile in game.features().values() for feature in pile}


def test_the_board_is_6x6_without_corners_and_has_a_band_along_each_side():
    game = easy_coding("A2 C4 F5")
    start, via, goal = cells("A2 C4 F5")
    expected = {cell: [Feature("band", it)] for it, band in BANDS.items() for cell in band}
    expected |= {cell: [Feature("obstacle")] for cell in cells("A1 A6 F1 F6")}
    expected[start].append(Feature("start"))
    expected[via] = [Feature("via")]
    expected[goal].append(Feature("animal", game.deal.animal))
    assert (str(game.size), game.features()) == ("6x6", expected)
    assert ANIMALS[game.deal.animal] == "red"


def test_a_custom_board_has_only_the_obstacles_that_it_lists():
    assert easy_coding("A1 F6", on="6x6 C3").obstacles == set(cells("C3"))


def test_there_are_three_animals_of_each_colour_and_all_come_before_any_comes_again():
    assert Counter(ANIMALS.values()) == dict.fromkeys(Colour, 3)
    animals = [it.animal for it in deals(seed=3, rounds=24)]
    assert sorted(animals[:12]) == sorted(animals[12:]) == sorted(ANIMALS)
    assert animals[:12] != animals[12:]


def test_cards_go_on_free_cells_of_their_bands_and_pass_through_cells_in_the_middle():
    dealt = deals(seed=1, rounds=400, via=4)
    for it in dealt:
        start, goal, via = it.mission.start, it.mission.goal, it.mission.via
        assert goal in BANDS[ANIMALS[it.animal]]
        assert start in BANDS[it.start_colour]
        assert len({start, goal, *via}) == 6
        assert all(1 <= coordinate <= 4 for cell in via for coordinate in cell)
    assert len({(ANIMALS[it.animal], it.start_colour) for it in dealt}) == 16
    assert len({it.mission.goal for it in dealt}) == len({it.mission.start for it in dealt}) == 16


def test_the_seed_alone_decides_the_missions():
    assert deals(1, 5) == deals(1, 5) != deals(2, 5)
    game = easy_coding(seed=1)
    assert after(game, "up").deal == after(game, "left, left").deal == deals(1, 2)[1]


@settings(derandomize=True, deadline=None)
@given(boards(), st.integers(), st.integers(1, 40))
def test_a_dealt_mission_can_be_solved_on_any_board(grid, seed, round):
    dealt = deal(grid, 4, round, Chance(seed))
    grid.check_mission(dealt.mission, Level.CHALLENGE)
    check_placing(grid, dealt)
    no_room = all(len(region) == 1 for region in grid.regions.values())
    assert (dealt.mission.start == dealt.mission.goal) == no_room


def test_players_place_the_missions_in_rotation():
    game, drawers = easy_coding(players=3, placed_by_players=True), []
    for _ in range(4):
        drawers.append(game.awaiting.player)
        game, _ = game.step(game.awaiting.expected)
        assert game.mission == easy_coding().setup.deal(game.round).mission
        game = after(game)
    assert drawers == ["Ada", "Ben", "Cleo", "Ada"]


def test_there_is_no_mission_until_it_is_placed_and_then_it_stays():
    game = easy_coding(placed_by_players=True)
    assert (kinds(game), game.view()["mission"]) == ({"obstacle", "band"}, None)
    with pytest.raises(RuleError, match="Let Ada place it first"):
        game.step(Programme("Ada", ()))
    start, goal = BANDS[game.deal.start_colour][0], BANDS[ANIMALS[game.deal.animal]][3]
    placing = PlaceMission(start, goal, cells("C3 D4"))
    game, _ = game.step(placing)
    assert vars(game.mission) == vars(placing) | {"facing": None}
    assert kinds(game) >= {"start", "via", "animal"}
    with pytest.raises(RuleError, match="already"):
        game.step(placing)


def test_a_card_placed_off_its_band_or_on_the_other_card_is_refused():
    games = (easy_coding(seed=seed, placed_by_players=True) for seed in range(50))
    game = next(it for it in games if it.deal.start_colour is ANIMALS[it.deal.animal])
    start, goal, [middle] = game.mission.start, game.mission.goal, cells("C3")
    for placing, reason in {
        PlaceMission(start, middle): f"animal's card is {game.deal.start_colour}",
        PlaceMission(middle, goal): "The start card is",
        PlaceMission(goal, goal): "The start card is",
        PlaceMission(start, goal, cells("A1")): "obstacle",
        PlaceMission(start, goal, cells("B2 B3 B4 B5 C2")): "allows 4",
    }.items():
        with pytest.raises(RuleError, match=reason):
            game.step(placing)


def test_a_given_mission_needs_no_placing_and_placing_one_begins_its_round():
    game = easy_coding("B2 B3", placed_by_players=True)
    assert game.awaiting == AwaitingProgrammes(("Ada",))
    game = after(game)
    assert game.step(TimeUp())[0].finished
    assert game.step(game.awaiting.expected)[0].step(TimeUp())[1] == (LastRound(),)

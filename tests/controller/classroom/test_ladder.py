"""Every mission, against a search that shares no code with the product."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from controller.classroom.ladder import ladder, rungs_of, stages
from controller.classroom.mission import ROBO, Answer
from controller.core.errors import RuleError
from controller.games.polygon.rules.drafting import Equip
from tests.support.command import floorbots, write_yaml
from tests.support.mission_search import Delivery, to_the_animal

STAGES = (
    *("arrows", "numbers", "turns", "mend", "predict"),
    *("collect", "energy", "functions", "events"),
)
IN_CODE = ("loops", "decisions")
WITH_CARDS = {id: it for id, it in ladder().items() if it.stage.name in STAGES}
WRITTEN = [id for id, it in WITH_CARDS.items() if not it.mission.asks_for_cell]
SLOW = ("functions", "events")


def ids(*names):
    return [it.id for name in names for it in rungs_of(name)]


def marked(id):
    return pytest.param(id, marks=[pytest.mark.long] if id.startswith(SLOW) else [])


def mission(id):
    return ladder()[id].mission


@cache
def game_of(id):
    return json.loads(json.dumps(mission(id).game_file()))


def best_cost(id):
    return mission(id).cost(mission(id).best)


def test_the_ladder_has_eleven_stages_of_six_missions_whose_ids_never_change():
    assert list(ladder()) == [f"{stage}-{n}" for stage in STAGES + IN_CODE for n in range(1, 7)]


def test_no_two_missions_are_the_same():
    boards = [json.dumps([it["board"], it.get("missions")]) for it in map(game_of, WITH_CARDS)]
    assert len(set(boards)) == len(boards)


def test_each_is_an_ordinary_game_file_that_runs_to_a_score(capfd, tmp_path):
    listed = floorbots(capfd, "missions", "--json").json["missions"]
    assert [(it["id"], it["stage"]) for it in listed] == [
        (it.id, it.stage.name) for it in WITH_CARDS.values()
    ]
    for it in listed:
        path = write_yaml(tmp_path / "mission.yaml", **it["game"])
        result = floorbots(capfd, "run", path, "--json").json
        assert result["players"][ROBO]["score"] > 0 and result["winners"] == [ROBO], it["id"]


def test_the_plain_list_names_each_stage_and_mission(capfd):
    lines = floorbots(capfd, "missions").out.splitlines()
    assert lines[:2] == ["Arrows (Easy Coding)", "  arrows-1     3x3, 2 cards"]
    assert len(lines) == 11 * 7


@pytest.mark.parametrize("id", [marked(it) for it in WRITTEN])
def test_search_finds_no_cheaper_answer_than_the_best(id):
    game = game_of(id)
    if game["game"] == "easy-coding":
        assert to_the_animal(game)[0] == best_cost(id)
    else:  # nor does one that wastes a block, as a game would allow
        for strict in True, False:
            assert Delivery(game, strict=strict).best(mission(id).parts)[0] == best_cost(id)


@pytest.mark.parametrize("id", ids("numbers"))
def test_three_stars_need_a_number(id):
    assert to_the_animal(game_of(id), numbers=False)[0] > best_cost(id)


@pytest.mark.parametrize("id", ids("turns"))
def test_the_animal_cannot_be_reached_without_a_turn(id):
    assert to_the_animal(game_of(id), turning=False) is None


@pytest.mark.parametrize("id", ids("mend"))
def test_what_is_given_to_mend_fails_but_is_mostly_right(id):
    given, best = mission(id).given, mission(id).best.cards
    assert mission(id).attempt(Answer(given)).miss
    assert (Counter(best) - Counter(given)).total() <= 2


@pytest.mark.parametrize("id", ids("predict"))
def test_what_is_predicted_ends_on_the_hidden_animal(id):
    attempt = mission(id).attempt(Answer(mission(id).given))
    assert (attempt.miss, attempt.end) == (None, mission(id).best.cell)


@pytest.mark.parametrize("id", ids("collect"))
def test_nothing_is_delivered_without_collecting_and_unloading(id):
    for missing in "collect", "unload":
        search = Delivery(game_of(id))
        search.blocks = [it for it in search.blocks if not it.startswith(missing)]
        assert search.best() is None


@pytest.mark.parametrize("id", ids("energy"))
def test_the_battery_does_not_last_without_the_charger(id):
    assert Delivery(game_of(id), chargers=False).best() is None


@pytest.mark.parametrize("id", ids(*SLOW))
def test_three_stars_need_the_function_or_the_event(id):
    cost, cards, _ = Delivery(game_of(id)).best()
    plain = Answer(cards)
    assert cost > best_cost(id)
    assert mission(id).attempt(plain).miss is None and mission(id).stars(plain) < 3


@pytest.mark.parametrize("stage", STAGES)
def test_each_mission_takes_more_cards_than_the_one_before(stage):
    costs = [best_cost(it) for it in ids(stage)]
    assert all(before < after for before, after in pairwise(costs)), costs


@pytest.mark.parametrize("id", WRITTEN)
def test_following_the_hints_leads_to_a_solution(id):
    it = mission(id)
    answer = Answer(it.given, it.best.preparation)
    for _ in range(40):
        if answer.cards and it.attempt(answer).miss is None:
            return
        advice = it.advice(answer)
        assert advice.slot, advice
        cards = answer.cards[: advice.slot - 1] + ((advice.block,) if advice.block else ())
        answer = replace(answer, cards=cards)
    pytest.fail(f"The hints go round in circles: {answer}")


def test_a_hint_first_names_what_the_function_or_the_event_needs():
    assert (
        str(mission("functions-2").advice(Answer()).say) == "Try this in alpha: forward, collect."
    )
    event = mission("events-1")
    assert "look out for" in str(event.advice(Answer()).say)
    half = Answer((), Equip(ROBO, (), (), "object-under", ("left",)))
    assert "collect" in str(event.advice(half).say)


@pytest.mark.parametrize(
    ("cards", "stars"),
    [("right right", 3), ("up right right down", 2), ("up right down down right up", 1)],
)
def test_stars_go_by_the_cards_over_the_best_answer(cards, stars):
    answer = Answer(tuple(cards.split()))
    assert mission("arrows-1").attempt(answer).miss is None
    assert mission("arrows-1").stars(answer) == stars


@pytest.mark.parametrize(
    ("id", "cards", "slot", "why"),
    [
        ("arrows-3", "up, left, down, left", 3, "bush"),
        ("arrows-1", "left, right, right, right", 1, "off"),
        ("collect-1", "collect, forward", 1, "nothing"),
        ("collect-1", "forward, collect, unload a", 3, "garden"),
        ("collect-1", "forward, collect", None, "still carries"),
        ("energy-2", "right, left, right, left, forward, forward, right", 7, "battery"),
    ],
)
def test_a_miss_stops_at_its_card_and_says_why(id, cards, slot, why):
    attempt = mission(id).attempt(Answer(tuple(cards.split(", "))))
    assert attempt.miss.slot == slot and why in str(attempt.miss.say)
    assert max(it.slot for it in attempt.happenings) <= (slot or len(cards))


@pytest.mark.parametrize(
    ("id", "answer"),
    [
        ("arrows-1", Answer(("right 2",))),
        ("turns-1", Answer(("up",))),
        ("collect-1", Answer(("alpha",))),
        ("collect-1", Answer(("forward",) * 29)),
        ("events-1", Answer((), Equip(ROBO, ("forward",), (), None, ()))),
    ],
)
def test_a_card_of_a_later_stage_is_refused(id, answer):
    with pytest.raises(RuleError):
        mission(id).draft(answer)


def test_every_mission_leaves_room_for_waiting_robots_on_a_6x6_mat():
    sizes = {
        board.plan.game.size
        for stage in stages().values()
        for it in stage.missions
        for board in it.boards
    }
    assert max(map(max, sizes)) == 5

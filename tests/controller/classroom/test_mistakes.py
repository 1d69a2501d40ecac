import pytest

from controller.classroom.ladder import ladder
from controller.classroom.mission import Answer
from controller.classroom.mistakes import mistake_in
from controller.core.notation import parse_cell


@pytest.mark.parametrize(
    ("id", "cards", "mistake"),
    [
        ("arrows-1", "left, left", "left-for-right"),
        ("turns-1", "forward, left, forward", "left-for-right"),
        ("arrows-2", "right, up, down", "wrong-way"),
        ("arrows-1", "right, right, right", "one-too-many"),
        ("numbers-1", "right 5", "one-too-many"),
        ("arrows-1", "right", "one-too-few"),
        ("numbers-1", "right 3", "one-too-few"),
        ("turns-1", "forward, right", "turn-as-step"),
        ("collect-1", "collect, forward, backward, unload a", "order"),
        ("energy-2", "right, left, right, left, forward, forward, right", "battery"),
        ("arrows-6", "down, down, down", "other"),
    ],
)
def test_a_miss_is_named_by_the_change_that_would_put_it_right(id, cards, mistake):
    mission, answer = ladder()[id].mission, Answer(tuple(cards.split(", ")))
    assert mistake_in(mission, answer, mission.attempt(answer)) == mistake


@pytest.mark.parametrize(
    ("cell", "mistake"), [("D3", "one-too-many"), ("B3", "one-too-few"), ("C1", "wrong-way")]
)
def test_a_wrong_prediction_is_named_by_the_cards_that_would_lead_there(cell, mistake):
    mission = ladder()["predict-1"].mission
    answer = Answer(mission.given, cell=parse_cell(cell))
    assert mistake_in(mission, answer, mission.attempt(answer)) == mistake

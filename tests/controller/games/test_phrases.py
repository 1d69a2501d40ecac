"""Nothing that the console shows may lose its template on the way."""

import re
from itertools import product

import pytest

from controller.core.errors import RuleError
from controller.core.grid import Cell, Facing, Place
from controller.core.phrase import phrase_json, words_of
from controller.engine.computer import Strength
from controller.engine.events import (
    Ending,
    Event,
    GameEnded,
    HandedOver,
    LastRound,
    Placed,
    PlayerEvent,
    ScoreCorrected,
)
from controller.engine.game import EndNow, NextTurn, PlaceCorrection, Programme, ScoreCorrection
from controller.games.easy_coding.rules import events as easy
from controller.games.easy_coding.rules.inputs import PlaceMission
from controller.games.easy_coding.rules.pieces import ANIMALS, Arrow, Button, Card
from controller.games.easy_coding.rules.solver import Flaw, Hint
from controller.games.polygon.rules import events as polygon
from controller.games.polygon.rules.drafting import Equip
from controller.games.polygon.rules.pieces import Block, Item, Sensor
from controller.games.program_people.rules import events as people
from controller.games.program_people.rules.inputs import Throw
from controller.games.program_people.rules.turn import check_throw
from controller.session.story import RunningTogether
from controller.storage.errors import FileError
from tests.support.autoplay import opening_of, steps_of
from tests.tools import catalogue

ADA, BEN = {"name": "Ada"}, {"name": "Ben"}
A1, B2, C3, Z9 = Cell(0, 0), Cell(1, 1), Cell(2, 2), Cell(25, 8)
UP_3 = Card(Arrow.UP, 3)
POLYGON = {"game": "polygon", "level": 3, "players": [ADA, BEN]}
EASY = {"game": "easy-coding", "players": [ADA, BEN]}
PEOPLE = {
    "game": "program-people",
    "board": {"size": "5x5", "obstacles": ["B2"], "platforms": ["C3", "D2"]},
    "players": [ADA | {"members": ["Cleo"]}, BEN],
}
CATALOGUES = [catalogue.read(language) for language in catalogue.LANGUAGES]

NEEDS_NO_TRANSLATION = re.compile(r"Ada|Ben|Cleo|[ABC]|[A-Z]\d+|-?\d+(x\d+)?|'.*'")
"""Names, bays, cells, numbers, sizes, and a user's own text in quotes."""

RARE_EVENTS = [
    *(GameEnded(winners, why) for winners in [("Ada",), ("Ada", "Ben")] for why in Ending),
    *(Placed("Ada", A1, facing) for facing in Facing),
    *(polygon.Blocked("Ada", why, line) for why in polygon.Barrier for line in [(), ("Ben",)]),
    *(polygon.Dropped("Ada", item, A1, "B") for item in Item),
    *(polygon.Reacted("Ada", sensor, tuple(Block)) for sensor in Sensor),
    *(easy.MissionBegan(animal, A1, B2, (C3,)) for animal in ANIMALS),
    *(easy.Failed("Ada", 1, "up 3", why, A1, (B2, C3), word=UP_3.word) for why in easy.Mishap),
    *(people.Blocked("Ada", barrier, "Ben") for barrier in people.Barrier),
    *(kind("Ada") for kind in (polygon.BaysFull, polygon.LaserFailed, polygon.ProgrammeCut)),
    *(kind("Ada") for kind in (easy.MissionPlaced, easy.LaidNothing)),
    *(kind("Ada") for kind in (people.SatOut, people.CubeLost, people.Threw, people.NoCube)),
    *(kind("Ada", A1) for kind in (people.AlreadyPlaced, people.CubeLanded, people.CubePickedUp)),
    *(kind("Ada", "Ben") for kind in (polygon.Hit, people.Hit, HandedOver)),
    *(kind("Ada", 1) for kind in (ScoreCorrected, polygon.Rested, polygon.Recharged)),
    easy.NoRosette(None),
    easy.NoRosette(3),
    LastRound(),
    *(RunningTogether(tuple("ABCD"[:count])) for count in (2, 4)),
]


def check_translatable(words):
    def check(part):
        if isinstance(part, str):
            assert NEEDS_NO_TRANSLATION.fullmatch(part), f"{part!r} stays English in {words!r}"
            return
        assert isinstance(part, list) or "template" in part, f"{words!r} is not a Phrase"
        for value in part if isinstance(part, list) else part["values"].values():
            check(value)

    check(phrase_json(words))
    for entries in CATALOGUES:
        assert catalogue.translated(phrase_json(words), entries) != words


def kinds_of(kind):
    return {it for child in kind.__subclasses__() for it in (child, *kinds_of(child))}


def autoplayed_events():
    levels = [POLYGON | {"level": level} for level in (1, 2, 3)]
    for keys in (*levels, EASY, EASY | {"level": "challenge"}, PEOPLE):
        players = [player | {"computer": "weak"} for player in keys["players"]]
        opening = opening_of(**keys | {"players": players, "rules": {"max_rounds": 12}})
        for _, _, events in steps_of(opening, {"Ada": Strength.WEAK, "Ben": Strength.RANDOM}):
            yield from events


def test_every_kind_of_event_can_be_told_in_every_language():
    events = [*autoplayed_events(), *RARE_EVENTS]
    for event in events:
        check_translatable(event.sentence())
    untold = kinds_of(Event) - set(map(type, events))
    assert {it for it in untold if not it.__name__.startswith("_")} == {PlayerEvent}


def test_every_hint_can_be_given_in_every_language():
    for flaw, card in product([None, *Flaw], [None, Card(Button.LEFT), UP_3]):
        check_translatable(Hint(flaw and 2, flaw, card).sentence())


@pytest.mark.parametrize(
    ("keys", "input"),
    [
        (POLYGON, NextTurn()),
        (POLYGON, Programme("Ada", ("wait",) * 5)),
        (POLYGON, Programme("Ada", ("unload a",) * 3)),
        (POLYGON, Programme("Ada", ("alpha",))),
        (POLYGON, Programme("Adda", ())),
        (POLYGON | {"level": 1}, Programme("Ada", ("laser",))),
        (POLYGON | {"level": 1}, Equip("Ada")),
        (POLYGON, Equip("Ada", alpha=("left",) * 4)),
        (POLYGON, Equip("Ada", when="object-under", do=("beta",))),
        (POLYGON, Equip("Ada", ("collect", "collect"), ("collect",))),
        (POLYGON, PlaceCorrection("Ada", Place(Z9, Facing.EAST))),
        (POLYGON, PlaceCorrection("Ben", Place(A1, Facing.EAST))),
        (POLYGON, ScoreCorrection("Ada", -1)),
        (EASY, Programme("Ada", ("up 2",))),
        (EASY | {"level": "challenge"}, Programme("Ada", ("up 10",))),
        (EASY, PlaceCorrection("Ada", Place(B2, Facing.EAST))),
        (EASY, PlaceMission(B2, C3)),
        (EASY | {"rules": {"placed_by_players": True}}, PlaceMission(B2, C3)),
        (EASY | {"rules": {"placed_by_players": True}}, Programme("Ada", ())),
        (PEOPLE, Programme("Ada", ("left",))),
        (PEOPLE, Programme("Ada", ("place",) * 5)),
        (PEOPLE, Programme("Ada", ("forward 3",) * 5)),
        (PEOPLE, Throw("Ada", None, None)),
        (PEOPLE, PlaceCorrection("Ada", Place(B2, Facing.EAST))),
        (PEOPLE, ScoreCorrection("Ada", 9)),
    ],
)
def test_a_refused_input_can_be_explained_in_every_language(keys, input):
    game = opening_of(**keys).game
    for state in (game, game.step(EndNow())[0]):
        with pytest.raises(RuleError) as refusal:
            state.step(input)
        check_translatable(words_of(refusal.value))


@pytest.mark.parametrize(
    ("hit", "lands"), [("Ben", A1), ("Cleo", A1), (None, B2), (None, C3), (None, Z9)]
)
def test_an_impossible_throw_can_be_explained_in_every_language(hit, lands):
    game = opening_of(**PEOPLE).game
    with pytest.raises(RuleError) as refusal:
        check_throw(game.setup.board, Throw("Ada", hit, lands), game.places)
    check_translatable(words_of(refusal.value))


def board(**keys):
    return {"board": {"size": "3x3", **keys}}


@pytest.mark.parametrize(
    ("keys", "where"),
    [
        (POLYGON | {"players": []}, ("players",)),
        (POLYGON | {"players": [ADA, ADA]}, ("players", 1, "name")),
        (POLYGON | {"players": [{"name": " "}]}, ("players", 0, "name")),
        (POLYGON | {"players": [ADA | {"start": "A1"}]}, ("players", 0, "start")),
        (
            POLYGON | {"players": [it | {"robot": "red"} for it in (ADA, BEN)]},
            ("players", 1, "robot"),
        ),
        (POLYGON | {"rules": {"target": 0}}, ("rules", "target")),
        (POLYGON | {"rules": {"target": "many"}}, ("rules", "target")),
        (POLYGON | {"rules": {"minutes": -1}}, ("rules", "minutes")),
        (POLYGON | board(size="40x1"), ("board", "size")),
        (POLYGON | board(), ("board", "items")),
        (POLYGON | board(items={"B2": "paper"}), ("board", "items", "B2", 0)),
        (POLYGON | board(items={"B2": "flower"}), ("board", "items", "B2", 0)),
        (POLYGON | board(spots="B2", obstacles="B2"), ("board", "spots", 0)),
        (POLYGON | board(spots="B2", bins={"A1": "paper"}), ("players", 0)),
        (EASY | {"rules": {"pass_through": 2}}, ("rules", "pass_through")),
        (EASY | board(size="1x1", obstacles="A1"), ("board", "obstacles")),
        (PEOPLE | {"players": [ADA]}, ("players",)),
        (PEOPLE | board(size="16x3"), ("board", "size")),
        (PEOPLE | board(platforms=[]), ("board", "platforms")),
        (PEOPLE | board(platforms="B2", obstacles="B2"), ("board", "platforms", 0)),
    ],
)
def test_a_refused_set_up_keeps_its_phrase_and_its_keys(keys, where):
    with pytest.raises(FileError) as refusal:
        opening_of(**keys)
    check_translatable(refusal.value.cause)
    assert refusal.value.where == where

"""A mission in which Robo must reach the animal, and how one is made from a drawing."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from controller.classroom.mission import ROBO, Answer, Cards, Miss, Mission
from controller.core.grid import Cell, Facing, Place, Size
from controller.core.notation import as_json
from controller.core.phrase import Phrase
from controller.engine.events import Event, PlayerEvent
from controller.engine.game import Advice, Draft
from controller.engine.senses import surroundings
from controller.games.easy_coding.rules.events import Failed
from controller.games.easy_coding.rules.game import EasyCoding
from controller.games.easy_coding.rules.pieces import Card, Level, Steering, cost_of, written
from controller.games.easy_coding.rules.run import Run

_FACINGS = {"^": Facing.NORTH, ">": Facing.EAST, "v": Facing.SOUTH, "<": Facing.WEST}


@dataclass(frozen=True, eq=False, kw_only=True)
class AnimalMission(Mission):
    hidden = ("band",)
    hidden_until_found = ("animal",)

    @property
    def _game(self) -> EasyCoding:
        assert isinstance(self.plan.game, EasyCoding)
        return self.plan.game

    @property
    def start(self) -> Place:
        return self._game.mission.first_place

    @property
    def note(self) -> Phrase | None:
        return Phrase("Go over every stepping stone.") if self._game.mission.via else None

    @cached_property
    def _best_cards(self) -> Answer:
        if self.asks_for_cell:
            return Answer(self.given, cell=self._game.mission.goal)
        return Answer(written(self._game.setup.cheapest(self._game.mission)))

    def _cost_of_cards(self, answer: Answer) -> int:
        return cost_of(self._game.setup.cards(answer.cards), count_numbers=True)

    def draft(self, answer: Answer) -> Draft:
        return self.prepared(answer).draft(ROBO, answer.cards)

    def advice(self, answer: Answer) -> Advice:
        return self._game.advice(ROBO, answer.cards)

    def cards_for(self, command: str, arguments: Sequence[object], laid: Cards) -> Cards | None:
        cards = super().cards_for(command, arguments, laid)
        if cards and 1 < len(cards) <= self._game.setup.level.most_repeats:
            return (f"{command} {len(cards)}",)
        return cards

    def senses(self, laid: Cards) -> Mapping[str, object]:
        game = self._game
        place = Run.of(game.setup.board, game.mission, map(self._card, laid)).place
        around = surroundings(game, place) if game.has_facing else {}
        return {"on_goal": place.cell == game.mission.goal, **around}

    @cache  # noqa: B019 - a mission lives as long as the process
    def _card(self, word: str) -> Card:
        return self._game.setup.cards([word])[0]

    def _miss_in(self, event: PlayerEvent, following: Sequence[Event], slot: int) -> Miss | None:
        return Miss(event.sentence(), event.slot_at_fault) if isinstance(event, Failed) else None


def drawn(
    drawing: str, given: str = "", *, numbers: bool = False, predict: bool = False
) -> AnimalMission:
    rows = [line.split() for line in reversed(drawing.strip().splitlines())]
    cells = defaultdict(list)
    for row, signs in enumerate(rows):
        for column, sign in enumerate(signs):
            cells[sign].append(Cell(column, row))
    facing = next((it for it in _FACINGS if it in cells), None)
    start = Place(cells[facing][0], _FACINGS[facing]) if facing else cells["S"][0]
    setup = {
        "game": "easy-coding",
        "level": Level.CHALLENGE if numbers else Level.BASIC,
        "seed": zlib.crc32("".join(drawing.split()).encode()),  # which chooses the animal
        "rules": {"target": 1, "steering": Steering.TURNS if facing else Steering.ARROWS},
        "board": {"size": Size(len(rows[0]), len(rows)), "obstacles": cells["#"]},
        "players": [{"name": ROBO}],
        "missions": [{"start": start, "goal": cells["G"][0], "via": cells["o"]}],
    }
    cards = tuple(given.split(", ")) if given else ()
    return AnimalMission(setup=as_json(setup), given=cards, asks_for_cell=predict)

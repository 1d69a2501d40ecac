"""One round of a game file: its programmes, corrections and real outcomes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from controller.core.errors import unknown
from controller.core.notation import find_name, folded
from controller.engine.game import (
    EndNow,
    Game,
    Input,
    PlaceCorrection,
    Programme,
    ScoreCorrection,
)
from controller.storage.document import Document
from controller.storage.game_format import Opening
from controller.storage.quantities import NUMBER
from controller.storage.schema import COMMAS, Count, Name, PlaceText, Section, Several


class _Correction(Section):
    player: Name | None = None
    place: PlaceText | None = None
    score: Annotated[Count, NUMBER] | None = None
    end: bool = False
    before_turn: Annotated[Count, Field(ge=1)] | None = None


ENTRIES = TypeAdapter(dict[str, Any])
TEXT = TypeAdapter(str)
_WORDS: TypeAdapter[tuple[str, ...]] = TypeAdapter(Annotated[tuple[str, ...], COMMAS])
_CORRECTIONS = TypeAdapter(Several[_Correction])


@dataclass(frozen=True)
class Round:
    corrections: list[Input] = field(default_factory=list)
    preparations: dict[str, Input] = field(default_factory=dict)
    programmes: dict[str, Programme] = field(default_factory=dict)
    outcomes: dict[str, Document] = field(default_factory=dict)
    interruptions: list[tuple[int, Input]] = field(default_factory=list)
    """Corrections in mid-round, each with the turn that it comes before."""
    pinned: list[tuple[Game, Input]] = field(default_factory=list)
    """Those, each with the state that it met when the file was played through."""
    sources: dict[Input, Document] = field(default_factory=dict)
    """Where each correction, preparation and programme is written."""


def read_round(part: Document, opening: Opening) -> Round:
    this, players = Round(), opening.game.players
    for key, entry in _entries(part):
        keyword = "" if key in players else folded(key)
        if keyword == "corrections":
            for turn, correction, source in _read_corrections(entry, players):
                if turn is None:
                    this.corrections.append(correction)
                else:
                    this.interruptions.append((turn, correction))
                this.sources.setdefault(correction, source)
        elif keyword in opening.outcome_keys:
            this.outcomes.update(_by_player(entry, players))
        elif keyword in opening.preparation_keys:
            for player, source in _by_player(entry, players).items():
                this.preparations[player] = opening.preparation_keys[keyword](player, source)
                this.sources[this.preparations[player]] = source
        else:
            own_keys = (*opening.outcome_keys, *opening.preparation_keys)
            player = _player(key, players, entry, "corrections", *own_keys)
            if player in this.programmes:
                entry.fail(cause=f"{player} has two programmes in this round. Remove one.")
            with entry.blamed():
                in_english = tuple(map(str, opening.read_blocks(entry.parse(_WORDS))))
            this.programmes[player] = Programme(player, in_english)
            this.sources[this.programmes[player]] = entry
    return this


def _by_player(part: Document, players: Sequence[str]) -> dict[str, Document]:
    sources = {}
    for name, source in _entries(part):
        player = _player(name, players, source)
        if player in sources:
            source.fail(cause=f"{player} is given twice here. Remove one of the two.")
        sources[player] = source
    return sources


def _entries(part: Document) -> list[tuple[str, Document]]:
    return [] if part.value is None else [(key, part.at(key)) for key in part.parse(ENTRIES)]


def _read_corrections(
    part: Document, players: Sequence[str]
) -> Iterator[tuple[int | None, Input, Document]]:
    """Each with its `before_turn`."""
    for index, entry in enumerate(() if part.value is None else part.parse(_CORRECTIONS)):
        source, turn = part.at(index), entry.before_turn
        if entry.place is not None or entry.score is not None:
            if entry.player is None:
                source.fail(cause="'player' is missing. Add it.")
            player = _player(entry.player, players, source.at("player"))
            if entry.place is not None:
                yield turn, PlaceCorrection(player, entry.place), source.at("place")
            if entry.score is not None:
                yield turn, ScoreCorrection(player, entry.score), source.at("score")
        elif entry.player is not None or not entry.end:
            source.fail(cause="This correction changes nothing. Add a 'place' or a 'score'.")
        if entry.end:
            yield turn, EndNow(), source.at("end")


def _player(written: str, players: Sequence[str], source: Document, *keywords: str) -> str:
    """The `keywords` could stand here too, and are offered for a slip."""
    player = find_name(written.strip(), players)
    if player is None:
        source.fail(cause=unknown(written, "a player", players, keywords))
    return player

"""A game file: the set-up, which each game reads in its own way, and the rounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NoReturn

from pydantic import TypeAdapter

from controller.files.document import Document
from controller.files.game_format import MOST_ROUNDS, Opening
from controller.files.registry import GAMES
from controller.files.schema import COMMAS, Name, PlaceText, Section
from controller.games.engine import (
    AwaitingProgrammes,
    AwaitingTurn,
    Game,
    Input,
    NextTurn,
    PlaceCorrection,
    Programme,
    ScoreCorrection,
)
from controller.games.errors import Key, listed, unknown
from controller.games.notation import folded, parse_word


class _Correction(Section):
    player: Name
    place: PlaceText | None = None
    score: int | None = None


_ENTRIES = TypeAdapter(dict[str, Any])
_TEXT = TypeAdapter(str)
_WORDS: TypeAdapter[tuple[str, ...]] = TypeAdapter(Annotated[tuple[str, ...], COMMAS])
_CORRECTIONS = TypeAdapter(tuple[_Correction, ...])


@dataclass(frozen=True)
class _Round:
    corrections: Sequence[Input]
    programmes: Mapping[str, Programme]
    sources: Mapping[Input, Document]
    """Where each input is written."""

    def next_input(self, game: Game) -> Input | None:
        match game.awaiting:
            case AwaitingTurn():
                return NextTurn()
            case AwaitingProgrammes() if game.corrections < len(self.corrections):
                return self.corrections[game.corrections]
            case AwaitingProgrammes(players):
                return self.programmes.get(players[0], Programme(players[0], ()))
        return None


@dataclass(frozen=True)
class GameFile(Opening):
    _document: Document = field(repr=False)
    _rounds: Sequence[_Round] = field(repr=False)

    def next_input(self, game: Game) -> Input | None:
        """What the file has for this state. None once the game or the file's rounds are over."""
        if game.round > len(self._rounds):
            return None
        return self._rounds[game.round - 1].next_input(game)

    def fail(self, *key_path: Key, cause: str) -> NoReturn:
        """Blame a line, such as that of `"players", 1, "robot"`."""
        self._document.fail(*key_path, cause=cause)


def load_game(path: Path | str) -> GameFile:
    """Plays the file through, so that any FileError comes before a robot has moved."""
    document = Document.read(Path(path))
    opening = read_opening(document)
    game, rounds = opening.game, list[_Round]()
    for index in document.at("rounds").node.children:
        if game.finished:
            break
        part = document.at("rounds", index)
        if len(rounds) == MOST_ROUNDS:
            part.fail(cause=f"A file may hold only {MOST_ROUNDS} rounds. Remove the rest.")
        rounds.append(this := _read_round(part, game.players))
        while game.round == len(rounds) and (input := this.next_input(game)):
            with this.sources.get(input, part).blamed():
                game, _ = game.step(input)
    return GameFile(**vars(opening), _document=document, _rounds=tuple(rounds))


def read_opening(document: Document) -> Opening:
    """From a game file, or from the `setup` that one gave."""
    document.parse(_ENTRIES)
    name = document.at("game")
    if name.value is None:
        name.fail(cause=f"'game' is missing. Add it, and name {listed(GAMES, 'or')}.")
    with name.blamed():
        read = GAMES[parse_word(name.parse(_TEXT), GAMES, "a game in this version")]
    return read(document)


def _read_round(part: Document, players: Sequence[str]) -> _Round:
    corrections: list[Input] = []
    programmes: dict[str, Programme] = {}
    sources: dict[Input, Document] = {}
    for key in {} if part.value is None else part.parse(_ENTRIES):
        entry = part.at(key)
        if folded(key) == "corrections" and key not in players:
            for correction, source in _read_corrections(entry, players):
                corrections.append(correction)
                sources.setdefault(correction, source)
            continue
        player = _player(key, players, entry)
        if player in programmes:
            entry.fail(cause=f"{player} has two programmes in this round. Remove one.")
        programmes[player] = Programme(player, entry.parse(_WORDS))
        sources[programmes[player]] = entry
    return _Round(corrections, programmes, sources)


def _read_corrections(part: Document, players: Sequence[str]) -> list[tuple[Input, Document]]:
    found: list[tuple[Input, Document]] = []
    for index, entry in enumerate(() if part.value is None else part.parse(_CORRECTIONS)):
        source = part.at(index)
        player = _player(entry.player, players, source.at("player"))
        if entry.place is None and entry.score is None:
            source.fail(cause="This correction changes nothing. Add a 'place' or a 'score'.")
        if entry.place is not None:
            found.append((PlaceCorrection(player, entry.place), source.at("place")))
        if entry.score is not None:
            found.append((ScoreCorrection(player, entry.score), source.at("score")))
    return found


def _player(written: str, players: Sequence[str], source: Document) -> str:
    """Letter case matters only where it tells two players apart."""
    if written in players:
        return written
    alike = [name for name in players if name.casefold() == written.strip().casefold()]
    if len(alike) != 1:
        source.fail(cause=unknown(written, "a player", players))
    return alike[0]

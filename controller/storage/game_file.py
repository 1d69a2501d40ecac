"""A game file: the set-up, which each game reads in its own way, and the rounds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NoReturn

from controller.core.errors import Key, RuleError, listed
from controller.core.grid import Cell
from controller.core.notation import parse_word
from controller.engine.computer import Strength, computer_programme, unattended_input
from controller.engine.game import (
    AwaitingOutcome,
    AwaitingProgrammes,
    Game,
    Input,
    Programme,
)
from controller.engine.game_type import GameType
from controller.engine.registry import GAMES
from controller.storage.document import Document
from controller.storage.errors import FileError
from controller.storage.game_format import MOST_ROUNDS, GameFormat, Opening
from controller.storage.game_round import ENTRIES, TEXT, Round, read_round

AUTOPLAY_ROUNDS = 200
"""After so many rounds of their own, computers give up a game that nobody can win."""

_LONGEST_LISTS = {"rounds": MOST_ROUNDS, "players": 100}


@dataclass(frozen=True)
class GameFile(Opening):
    _document: Document = field(repr=False)
    _rounds: Sequence[Round] = field(repr=False)

    @property
    def game_type(self) -> GameType:
        return GAMES[self.setup["game"]]

    @property
    def written_rounds(self) -> list[object]:
        """As JSON. With the `setup` they make a file that plays alike."""
        return [self._document.at("rounds", index).value for index in range(len(self._rounds))]

    def next_input(self, game: Game) -> Input | None:
        """What the file has for this state. None once the game or the file's rounds are over."""
        if game.round > len(self._rounds):
            return None
        this = self._rounds[game.round - 1]
        if not isinstance(game.awaiting, AwaitingProgrammes):
            pinned = next((input for state, input in this.pinned if state == game), None)
            return pinned or self.written_outcome(game) or unattended_input(game)
        if game.corrections < len(this.corrections):
            return this.corrections[game.corrections]
        player = game.awaiting.players[0]
        if (preparation := this.preparations.get(player)) and _is_due(preparation, game):
            return preparation
        if player in self.computers and player not in this.programmes:
            return self.computer_programme(game, player)
        return this.programmes.get(player, Programme(player, ()))

    def autoplay_input(self, game: Game) -> Input | None:
        """The file's rounds, and then computers in every seat for up to AUTOPLAY_ROUNDS more."""
        if game.round <= len(self._rounds):
            return self.next_input(game)
        if game.round > len(self._rounds) + AUTOPLAY_ROUNDS:
            return None
        if isinstance(game.awaiting, AwaitingProgrammes):
            return self.computer_programme(game, game.awaiting.players[0])
        return unattended_input(game)

    def written_outcome(self, game: Game) -> Input | None:
        """The file's own entry for the outcome that this state awaits.

        None too if the game in the room has gone another way, in which the entry cannot happen.
        """
        if game.round > len(self._rounds) or not isinstance(game.awaiting, AwaitingOutcome):
            return None
        outcome = self._rounds[game.round - 1].outcomes.get(game.awaiting.player)
        try:
            return _read_outcome(outcome, game) if outcome else None
        except FileError:
            return None

    def avoiding(self, cells: Collection[Cell]) -> "GameFile":
        """The same game, except that what the seed laid on these cells lies elsewhere.

        A file with rounds is left alone, since they were written for its board.
        """
        if self._rounds or not self.board_avoiding:
            return self
        setup = self.setup | {"board": self.board_avoiding(cells)}
        if setup == self.setup:
            return self
        return replace(self, **vars(read_opening(Document.of(setup, self._document.path, line=1))))

    def fail(self, *key_path: Key, cause: str) -> NoReturn:
        """Blame a line, such as that of `"players", 1, "robot"`."""
        self._document.fail(*key_path, cause=cause)

    def computer_programme(self, game: Game, seat: str) -> Programme:
        """The strong computer stands in for a person."""
        strength = self.computers.get(seat, Strength.STRONG)
        return computer_programme(game, seat, strength, self.strategy, self.setup["seed"])


def load_game(path: Path | str) -> GameFile:
    return read_game(Document.read(Path(path)))


def read_game(document: Document) -> GameFile:
    """Plays the file through, so that any FileError comes before a robot has moved."""
    for key, most in _LONGEST_LISTS.items():
        if len(document.at(key).node.children) > most:
            document.fail(key, most, cause=f"A file may hold only {most} {key}. Remove the rest.")
    opening = read_opening(document)
    game, rounds = opening.game, list[Round]()
    file = GameFile(**vars(opening), _document=document, _rounds=rounds)
    for index in document.at("rounds").node.children:
        if game.finished:
            break
        part = document.at("rounds", index)
        rounds.append(read_round(part, opening))
        game = _rehearse(file, game, rounds[-1], part)
    return file


def _rehearse(file: GameFile, game: Game, this: Round, part: Document) -> Game:
    """Play one round, and blame the line of whatever the rules refuse or have no use for."""
    number, unused = game.round, dict(this.outcomes)
    turn = 0  # until the programmes: placing a mission is not a turn
    to_come = sorted(this.interruptions, key=lambda it: it[0])
    while game.round == number and (input := file.next_input(game)):
        if isinstance(awaiting := game.awaiting, AwaitingProgrammes):
            turn = 1
        elif turn:
            if to_come and to_come[0][0] == turn:
                this.pinned.append((game, input := to_come.pop(0)[1]))
            else:
                turn += 1
                if isinstance(awaiting, AwaitingOutcome) and awaiting.player in unused:
                    input = _read_outcome(unused.pop(awaiting.player), game)
        with this.sources.get(input, part).blamed():
            game, _ = game.step(input)
    if game.finished:
        return game
    for player, outcome in unused.items():
        outcome.fail(
            cause=f"By the rules {player} does not get to do this in round {number}. "
            "Check the programmes, or remove this entry."
        )
    if to_come:
        this.sources[to_come[0][1]].fail(
            cause=f"Round {number} has no turn {to_come[0][0]}. Make 'before_turn' smaller, "
            "or move this correction to the next round and leave 'before_turn' out."
        )
    return game


def _is_due(preparation: Input, game: Game) -> bool:
    """Until it changes nothing. One that the rules refuse is due, so that its line is blamed."""
    try:
        return game.step(preparation)[0] != game
    except RuleError:
        return True


def _read_outcome(entry: Document, game: Game) -> Input:
    """Raises FileError if it cannot happen in this state."""
    with entry.blamed():
        return game.read_outcome(entry.parse(TEXT))


def read_opening(document: Document) -> Opening:
    """From a game file, or from the `setup` that one gave."""
    document.parse(ENTRIES)
    name = document.at("game")
    if name.value is None:
        name.fail(cause=f"'game' is missing. Add it, and name {listed(GAMES, 'or')}.")
    with name.blamed():
        game_type = GAMES[parse_word(name.parse(TEXT), GAMES, "a game in this version")]
    return format_of(game_type).read(document)


def format_of(game_type: GameType) -> GameFormat:
    game_format = game_type.part("file", GameFormat)
    assert game_format is not None, "every game has a file.py"
    return game_format

"""What the new-game form and the board editor need: the choices, a checked plan, saved boards."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from controller.classroom.class_list import LONGEST_NAME
from controller.core.errors import Key, RuleError, quoted, within
from controller.core.notation import as_json, folded
from controller.core.phrase import Phrase, phrase_json, words_of
from controller.engine.game_type import MOST_PLAYERS, GameType
from controller.engine.registry import GAMES
from controller.storage.board_store import boards_folder, write_board
from controller.storage.document import Document
from controller.storage.errors import FileError
from controller.storage.game_file import GameFile, read_game
from controller.storage.game_format import LESSON_MINUTES, GameFormat
from controller.storage.named_files import files_in, name_of
from controller.storage.yaml_reader import Node
from controller.web.refusals import explained

_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
"""Unicode's direction controls, which would turn round the sentence that a name stands in."""

_Level = int | str | None


def youngest_first() -> list[GameType]:
    """The order in which the pages offer the games. One that names no ages comes last."""
    return sorted(GAMES.values(), key=lambda game: (game.ages is None, game.ages))


def read_plan(game: Mapping[str, Any]) -> GameFile:
    """A game file as JSON, without rounds. Raises RuleError, with the keys at fault."""
    with _as_document(game) as document:
        _check_plan(document)
        file = read_game(document)
    for seat, player in enumerate(file.setup["players"]):
        with within("players", seat):
            check_name(player["name"], "name")
            for index, member in enumerate(player.get("members", ())):
                check_name(member, "members", index)
    return file


def catalogue() -> dict[str, Any]:
    """All that there is to choose from, as docs/reference/api.md describes it."""
    games = {}
    stray = Phrase("It belongs to no game. Move it into the folder that is named after its game.")
    damaged = [_damage(FileError(path, None, stray)) for path in files_in(boards_folder())]
    for game in (it.name for it in youngest_first()):
        saved = []
        for path in files_in(boards_folder() / game):
            try:
                saved.append(_saved_board(game, path))
            except FileError as error:
                damaged.append(_damage(error))
        games[game] = {**_built_in(game), "saved": saved}
    return {"games": games, "longest_name": LONGEST_NAME, "damaged": damaged}


def save_board(
    game: str, name: str, board: dict[str, Any], replace: bool = False
) -> dict[str, Any]:
    """The board as the catalogue will list it. Raises RuleError."""
    if game not in GAMES:
        reason = Phrase("There is no game called {name}.", name=quoted(game))
        raise RuleError(reason, "game")
    name = name.strip()
    check_name(name, "name")
    with within("board"), _as_document(board) as document:
        judged = _judged(game, document)
    path = write_board(game, name, judged["board"], replace)
    return {"name": name_of(path), "path": str(path), **judged}


@contextmanager
def _as_document(data: Mapping[str, Any]) -> Iterator[Document]:
    """JSON as if it were a file with each part on a line of its own, so that a line gives keys."""
    lines: list[tuple[Key, ...]] = []

    def node(part: object, keys: tuple[Key, ...]) -> Node:
        line = len(lines)
        lines.append(keys)
        children: dict[Key, Node]
        if isinstance(part, Mapping):
            children = {key: node(item, (*keys, key)) for key, item in part.items()}
            return Node({key: child.value for key, child in children.items()}, line, children)
        if isinstance(part, list | tuple):
            children = {index: node(item, (*keys, index)) for index, item in enumerate(part)}
            return Node([child.value for child in children.values()], line, children)
        return Node(None if part is None else str(part), line)

    try:
        yield Document(Path("the new game"), node(data, ()))
    except FileError as error:
        raise RuleError(error.cause, *lines[error.line or 0]) from None


def _check_plan(document: Document) -> None:
    if document.at("rounds").value:
        document.fail("rounds", cause=Phrase("A new game has no rounds yet. Leave them out."))
    if len(document.at("players").node.children) > MOST_PLAYERS:
        cause = Phrase("Up to {most} can play. Let some play together.", most=MOST_PLAYERS)
        document.fail("players", cause=cause)
    # The games' readers would take any other text for the path of a file, and open it.
    board, game = document.at("board").value, folded(str(document.at("game").value))
    built_in = (it for name, kind in GAMES.items() if folded(name) == game for it in kind.boards)
    if isinstance(board, str) and folded(board) not in map(folded, built_in):
        cause = Phrase(
            "This game has no board called {name}. Choose a built-in one, or give its keys.",
            name=quoted(board),
        )
        document.fail("board", cause=cause)


def check_name(name: str, *where: Key) -> None:
    if not 1 <= len(name) <= LONGEST_NAME:
        raise RuleError(Phrase("Give a name of 1 to {most} letters.", most=LONGEST_NAME), *where)
    for character in name:
        is_control = unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        if is_control or unicodedata.bidirectional(character) in _REORDERING:
            reason = Phrase("There is an invisible character in this name. Type it again.")
            raise RuleError(reason, *where)


def _sample(game: str, level: _Level, **keys: object) -> GameFile:
    """The smallest game with these keys, in which the readers fill in the rest."""
    players = [{"name": seat} for seat in range(GAMES[game].fewest_players)]
    plan = {"game": game, "players": players, **keys} | ({"level": level} if level else {})
    return read_plan(plan)


@cache
def _built_in(game: str) -> dict[str, Any]:
    kind, boards = GAMES[game], []
    for name, board in kind.boards.items():
        with _as_document(as_json(board)) as document:
            boards.append({"name": name, **_judged(game, document)})
    lessons = [
        _lesson(game, level, preset, boards)
        for level in as_json(kind.levels)
        for preset in (None, *LESSON_MINUTES)
    ]
    return {
        "levels": as_json(kind.levels),
        "fewest_players": kind.fewest_players,
        "most_players": kind.most_players,
        "longest_side": kind.longest_side,
        "lessons": lessons,
        "boards": boards,
    }


def _lesson(
    game: str, level: _Level, preset: int | None, boards: Sequence[Mapping[str, Any]]
) -> dict[str, Any]:
    sample = _sample(game, level, preset=preset)
    setup = sample.setup
    board = next((it["name"] for it in boards if it["board"] == _tidy(setup["board"])), None)
    size, rules = str(sample.game.size), setup["rules"]
    return {"level": level, "preset": preset, "board": board, "size": size, "rules": rules}


def _saved_board(game: str, path: Path) -> dict[str, Any]:
    return {"name": name_of(path), "path": str(path), **_judged(game, Document.read(path))}


def _judged(game: str, part: Document) -> dict[str, Any]:
    """The `board` in its usual spelling and the `levels` that it suits. Raises FileError."""
    suited, levels = {}, as_json(GAMES[game].levels)
    for level in levels:
        try:
            suited[level] = _board_at(game, level, part)
        except FileError:
            if level == levels[-1] and not suited:
                raise
    return {"board": next(iter(suited.values())), "levels": list(suited)}


def _board_at(game: str, level: _Level, part: Document) -> dict[str, Any]:
    if not isinstance(part.value, dict):
        part.fail(cause="This is not a board. A board has keys such as 'size: 6x6'.")
    file = GAMES[game].part("file", GameFormat)
    if file and file.read_board:
        return _tidy(as_json(file.read_board(part, level)))
    try:
        board: dict[str, Any] = _sample(game, level, board=part.value).setup["board"]
    except RuleError as error:
        part.fail(*error.where[1:], cause=words_of(error))
    # What a board leaves out is laid out afresh for each game.
    return {key: it for key, it in board.items() if key == "size" or part.at(key).value is not None}


def _tidy(board: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in board.items() if value}


def _damage(error: FileError) -> dict[str, Any]:
    return {"path": str(error.path), "line": error.line, "say": phrase_json(explained(error))}

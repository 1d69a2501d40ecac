"""The tables that a game can be played on: built in, saved, or named on the command line."""

import asyncio
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from controller.core.errors import RuleError, unknown
from controller.core.grid import Size
from controller.core.phrase import Phrase, phrase_json
from controller.core.seat_colours import SEAT_COLOURS
from controller.session.pieces import LaidBoard
from controller.session.screen import AnyTable, Screen
from controller.storage import table_boards, table_store
from controller.storage.errors import FileError
from controller.storage.game_file import GameFile
from controller.storage.named_files import name_of
from controller.storage.table_boards import BoardNote, GameBoard
from controller.web.interrupted import ConsoleNote
from controller.web.refusals import explained

if TYPE_CHECKING:
    from controller.storage.table_file import TableConfig

FLOOR = "floor"
"""The built-in table that is a real floor. It has no file, and takes a board of any size."""
_BUILT_IN = ("simulated", "screen", FLOOR)
_QUEUES_MAT = Size(6, 6)  # on the screen
_GIVEN = "file"
_SAVED = "saved:"


def saved_as(path: Path) -> str:
    """What the API calls the saved table in that file."""
    return _SAVED + name_of(path)


class Tables:
    def __init__(self, given: "TableConfig | None") -> None:
        self.damaged: list[dict[str, Any]] = []
        self.pieces_left: dict[str, LaidBoard] = {}
        """By table. They are not saved, since a floor is cleared between lessons."""
        self._files: dict[str, TableConfig] = {}
        self._notes: list[BoardNote] = []
        self._reading = asyncio.Lock()
        self._default = table_store.last_used()
        if given:
            self._default = saved_as(given.path) if given.path in table_store.files() else _GIVEN
            self._files[self._default] = given

    @property
    def names(self) -> list[str]:
        """The first is the default."""
        names = [*self._files, *_BUILT_IN]
        default = self._default if self._default in names else next(iter(self._files), "screen")
        return sorted(names, key=lambda name: name != default)

    def choices(self) -> list[dict[str, Any]]:
        return [{"name": name, **self._about(name)} for name in self.names]

    async def refresh(self) -> None:
        """Read the saved tables afresh, since files may be copied in or edited at any time."""
        async with self._reading:
            saved, self.damaged = await asyncio.to_thread(_read, table_store.files())
            self._notes = await asyncio.to_thread(table_boards.read_notes)
            given = {name: it for name, it in self._files.items() if name == _GIVEN}
            if given and given[_GIVEN].can_be_tapped:  # the wizard may have measured it again
                found, _ = await asyncio.to_thread(_read, [given[_GIVEN].path])
                given[_GIVEN] = next(iter(found.values()), given[_GIVEN])
            self._files = given | saved

    async def of_saved_game(self, note: ConsoleNote | None) -> str:
        """The name of its table. A file that `--table` named then is read again."""
        if note is None:
            return self.names[0]
        if note.table not in self.names and note.table_file:
            found, _ = await asyncio.to_thread(_read, [Path(note.table_file)])
            for table in found.values():
                self._files[_GIVEN] = table
        if note.table not in self.names:
            raise RuleError(Phrase("The table of that game is gone. Choose another."), "table")
        return note.table

    def given_file(self, name: str) -> str | None:
        return str(self._files[name].path.absolute()) if name == _GIVEN else None

    def prefer(self, name: str) -> None:
        """Make it the default until the console closes."""
        self._check(name)
        self._default = name

    def choose(self, name: str) -> None:
        """Make it the default, next week too."""
        self.prefer(name)
        if name != _GIVEN:
            table_store.note_use(name)

    def note_game(self, name: str, plan: GameFile) -> None:
        """Note the board that is laid. A saved table also becomes the default; no other does."""
        if name.startswith(_SAVED):
            self.choose(name)
        if (table := self._files.get(name)) or name == FLOOR:
            board, takes_kit = GameBoard.of(plan.setup), table is not None and table.is_real
            table_boards.note_game(board, table.note_name if table else FLOOR, takes_kit=takes_kit)
            self._notes = table_boards.read_notes()

    def note_print(self, name: str | None, plan: GameFile) -> None:
        """Note a printed board for that table, or else for any with a mat of its size."""
        board = GameBoard.of(plan.setup)
        if not board.is_laid_out:
            return
        table_boards.note_print(board, name and self.file(name).note_name)
        given = self._files.get(self.names[0])
        if name is None and given and given.printed_for and given.size == board.size:
            table_boards.note_print(board, given.note_name)  # a kit's table looks at no other kit

    def note_set_up(self, name: str) -> None:
        """People print first, so a table that was just saved has the kits that were printed."""
        self.pieces_left.pop(name, None)
        if (table := self.file(name)).is_real:
            table_boards.give_kits(table.note_name, table.size)
            self._notes = table_boards.read_notes()

    def remove(self, title: str) -> None:
        """Raises RuleError."""
        if path := table_store.find(title):
            table_store.remove(path)
            if table := self._files.get(saved_as(path)):
                table_boards.forget(table.note_name)

    def clear_of_tags(self, name: str, plan: GameFile) -> GameFile:
        """With no chair or platform that the seed has laid on one of that table's floor tags."""
        return plan.avoiding(self._files[name].tagged_cells) if name in self._files else plan

    def table(self, name: str, plan: GameFile) -> AnyTable:
        """Set up for that game, and not yet open. Raises RuleError if the game does not fit.

        Call it on a thread: the first table takes a second or two to import.
        """
        self._check(name)
        if name == "screen":
            return Screen()
        from controller.table.table import Table

        config, assignment = _config_for(plan, name, self._files.get(name))
        table = Table(config, own_thread=True)
        table.set_game(plan.game, assignment)
        return table

    def for_queue(self, name: str) -> tuple[AnyTable, Size]:
        """With all of its robots, and the size of its mat. Otherwise it is as `table`."""
        self._check(name)
        if name in ("screen", FLOOR):
            return Screen(), _QUEUES_MAT
        from controller.table.assignment import EmptyMat, every_robot, simulated_empty_table
        from controller.table.table import Table

        config = self._files.get(name) or simulated_empty_table()
        try:
            assignment = every_robot(config)
        except FileError as error:
            raise RuleError(error.cause) from error
        if not assignment:
            return Screen(), _QUEUES_MAT
        _check_links(config, assignment)
        table = Table(config, own_thread=True)
        table.set_game(EmptyMat(config.size), assignment)
        return table, config.size

    def file(self, name: str) -> "TableConfig":
        if name not in self._files:
            reason = Phrase("There is no saved table called {name}. Choose another.", name=name)
            raise RuleError(reason, "table")
        return self._files[name]

    def robots(self, name: str) -> list[str]:
        """A built-in table has no robots until there is a game."""
        return list(self._files[name].robots) if name in self._files else []

    def watched(self, name: str) -> "TableConfig | None":
        """That table, if real cameras watch it."""
        self._check(name)
        table = self._files.get(name)
        return table if table and table.has_real_cameras else None

    def _check(self, name: str) -> None:
        if name not in self.names:
            raise RuleError(unknown(name, "a table", self.names), "table")

    def _about(self, name: str) -> dict[str, Any]:
        if (table := self._files.get(name)) is None:
            return self._boards_json(None) if name == FLOOR else {}
        return {
            "robots": [{"name": robot, "model": it.model} for robot, it in table.robots.items()],
            "size": f"{table.mat.columns}x{table.mat.rows}",
            "file": table.path.name,
            "loose_pieces": table.has_loose_pieces,
            **({"can_be_tapped": True} if table.can_be_tapped else {}),
            **self._boards_json(table),
            **({} if name == _GIVEN else {"title": name_of(table.path)}),
        }

    def _boards_json(self, table: "TableConfig | None") -> dict[str, Any]:
        """`real`, `boards` and `laid`, as docs/reference/api.md describes them."""
        name, printed_for = table.note_name if table else FLOOR, table and table.printed_for
        fitting = [it for it in self._notes if table is None or _fits(it.board, table)]
        # A table file that came with a kit is for that kit, whatever else has been printed since.
        spare = [
            it
            for it in fitting
            if it.table is None and not (printed_for and printed_for.game == it.board.game)
        ]
        own = [
            it
            for it in fitting
            if it.table == name or (it in spare and (table is None or it.board.size == table.size))
        ]
        boards = [it.board for it in own] + ([printed_for] if printed_for else [])
        boards += [it.board for it in spare if it not in own]
        laid = next((it.board for it in own if it.played), boards[0] if boards else None)
        return {
            "real": table is None or table.is_real,
            "boards": [asdict(it) for it in boards],
            "laid": laid and asdict(laid),
        }


def _fits(board: GameBoard, table: "TableConfig") -> bool:
    return board.size.columns <= table.size.columns and board.size.rows <= table.size.rows


def _config_for(
    plan: GameFile, name: str, config: "TableConfig | None"
) -> tuple["TableConfig", Mapping[str, str]]:
    """The table's config and each player's robot. A built-in table has no `config` yet."""
    from controller.table.assignment import assign_robots, built_in_table, on_foot_table

    if name == FLOOR:
        return on_foot_table(plan.game)
    if config is None and len(set(filter(None, plan.robots.values()))) > len(SEAT_COLOURS):
        raise RuleError(
            Phrase(
                "There are {most} pretend robots at most. Let some players share one.",
                most=len(SEAT_COLOURS),
            )
        )
    try:
        config = config or built_in_table(plan)
        assignment = assign_robots(plan, config)
    except FileError as error:
        raise RuleError(error.cause) from error
    _check_links(config, assignment)
    return config, assignment


def _check_links(config: "TableConfig", assignment: Mapping[str, str]) -> None:
    from controller.table.backend import check_link

    try:
        for robot in assignment.values():
            check_link(config, robot)
    except FileError as error:
        raise RuleError(error.cause, "table", "links") from error


def _read(paths: list[Path]) -> tuple[dict[str, "TableConfig"], list[dict[str, Any]]]:
    tables, damaged = {}, []
    for path in paths:
        from controller.storage.table_file import load_table  # slow, so only if there is one

        try:
            tables[saved_as(path)] = load_table(path)
        except FileError as error:
            where = {"title": name_of(path), "path": str(path), "line": error.line}
            damaged.append(where | {"say": phrase_json(explained(error))})
    return tables, damaged

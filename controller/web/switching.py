"""Giving the robots to the wizard, a game or the queue. Only one has them at a time."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from controller.core.errors import RuleError, not_awaited, not_offered
from controller.core.notation import as_json
from controller.core.phrase import Phrase
from controller.core.tasks import cancel_all
from controller.session.pieces import LoosePieces
from controller.session.screen import AnyTable
from controller.session.session import Session
from controller.storage.archive import games_folder
from controller.storage.errors import FileError
from controller.storage.game_file import GameFile
from controller.storage.journal import Journal
from controller.web.console import Console, Playing
from controller.web.interrupted import ConsoleNote, Interrupted
from controller.web.lesson_note import QueueNote
from controller.web.listener import CannotListen
from controller.web.memory import give_back_memory
from controller.web.secrecy import Secrecy

if TYPE_CHECKING:
    from controller.storage.room_choice import RoomChoice

_SILENT_AFTER_S = 6  # a page promises each ping within 5 s, so one that has gone is then overdue


async def start(
    console: Console,
    plan: GameFile,
    table_name: str,
    table: AnyTable,
    stops: int,
    *,
    lay_out: bool,
    wall_clock: bool,
) -> None:
    """The game before goes on if this one cannot be saved. See `_play` and `_switching_to`."""
    async with console.changing:
        id = secrets.token_hex(4)
        note = as_json(console.note(id, table_name, console.classroom.lesson.school_class.name))
        journal = Journal.create(games_folder(), plan.setup, console=note)
        async with _switching_to(console, table, stops, left=True) as chosen:
            session = Session(plan, chosen, journal, console.game_changed)
            session.clocks.by_wall_clock = wall_clock
            _play(console, session, table_name, id, lay_out)


async def resume(
    console: Console, path: Path, table_name: str | None, lay_out: bool = False
) -> None:
    """On that table, or else its own. Raises FileError or RuleError, and loses nothing then."""
    stops = console.stops
    await console.read_tables()
    journal, saved = await asyncio.to_thread(Journal.reopen, path)
    with ExitStack() as on_failure:
        on_failure.enter_context(journal)
        game = await asyncio.to_thread(Interrupted.read, saved)
        note = game.console
        name = table_name or await console.tables.of_saved_game(note)
        robots = saved.robots_among(console.tables.robots(name))
        as_it_stands = replace(saved.plan, game=game.checkpoint.game, robots=robots)
        table = await asyncio.to_thread(console.tables.table, name, as_it_stands)
        if (note or console).settings.entry == "camera":
            await console.cards.load()
        async with console.changing:
            game.checkpoint.rewind(journal)
            if note and note.school_class:
                await console.classroom.reopen_class(note.school_class)
            async with _switching_to(console, table, stops, left=True) as chosen:
                session = Session(saved.plan, chosen, journal, console.game_changed)
                game.checkpoint.open_in(session)
                id = note.id if note else secrets.token_hex(4)
                _play(console, session, name, id, lay_out, note)
                console.cards.resume(saved)
                on_failure.pop_all()
    if note and note.lan:
        with suppress(CannotListen):  # the switch in the settings says why
            await console.set_lan(True)
        console.changed()
    console.classroom.interrupted = None


async def close_game(console: Console, *, left: bool, keep_table: bool = False) -> None:
    """One that was not `left` on purpose is offered again at the next start."""
    async with console.changing:
        await _stop_playing(console, left=left, keep_table=keep_table)
        console.changed()


async def close_for_now(console: Console) -> None:
    """The game and the lesson are offered again at the next start, as they are now."""
    try:
        console.classroom.interrupted = console.classroom.note(*console.way_in())
    finally:
        await close_game(console, left=False)
    await console.classroom.save(*console.way_in())


async def open_queue(
    console: Console, table_name: str | None, note: QueueNote | None = None
) -> None:
    """In place of the wizard, or of a game, which can be continued. A `note` restores it."""
    stops = console.stops
    await console.read_tables()
    name = table_name or console.tables.names[0]
    table, mat = await asyncio.to_thread(console.tables.for_queue, name)
    async with console.changing:
        before = console.classroom.queue
        async with _switching_to(console, table, stops, left=False) as chosen:
            console.tables.pieces_left.pop(name, None)  # the mat is cleared for the queue
            queue = console.classroom.start_queue(name, chosen, mat)
            queue.waiting = before.waiting if before else []
            if note:
                queue.waiting = note.runs(console.classroom.lesson)
                queue.controls.paused = note.paused
            console.classroom.interrupted = console.classroom.spotlight = None
            console.apply_settings()
            if note and note.stopped:
                console.stop()
    console.classroom.changed()


async def close_queue(console: Console) -> None:
    async with console.changing:
        await console.classroom.close_queue()
    await console.look_for_interrupted()


async def continue_lesson(console: Console) -> None:
    """Let its tablets in again, and open its queue as it was."""
    if (note := console.classroom.interrupted) is None:
        raise not_awaited()
    await console.read_tables()
    if note.lan:
        with suppress(CannotListen):  # the switch in the settings says why
            await console.set_lan(True)
    if note.queue:
        is_known = note.queue.table in console.tables.names
        await open_queue(console, note.queue.table if is_known else None, note.queue)
    console.classroom.interrupted = None
    console.classroom.changed()


async def open_wizard(
    console: Console, use: str | None = None, choice: "RoomChoice | None" = None
) -> None:
    """`use` answers its first question, and `choice` fills the pretend room."""
    async with console.changing:
        if console.playing:
            raise RuleError(Phrase("A game is being played. Leave it first."))
        await _stop_playing(console, left=False)
        await (console.wizard.begin(use, choice) if use else console.wizard.open())


async def mend_table(console: Console, name: str) -> None:
    """Open the wizard only to measure that table's grid again. A game waits for Continue."""
    async with console.changing:
        if not (table := console.tables.file(name)).can_be_tapped:
            raise not_offered()
        await _stop_playing(console, left=False)
        await console.wizard.mend(table)
    await console.look_for_interrupted()


async def close_wizard(console: Console) -> None:
    async with console.changing:
        await console.wizard.close(console.kept)


@asynccontextmanager
async def _switching_to(
    console: Console, table: AnyTable, stops: int, *, left: bool
) -> AsyncIterator[AnyTable]:
    """From the wizard, a game or the queue. Gives the table that is open, if it is the same.

    Starting takes seconds, and robots then drive unasked. So any STOP since there were so
    many `stops` holds for the next user too.
    """
    await console.wizard.close(console.kept)
    await _stop_playing(console, left=left, keep_table=True)
    try:
        yield (chosen := await console.kept.instead_of(table))
        if console.stops != stops:
            console.stop()
        if chosen is not table:
            await asyncio.sleep(0)  # for its next user to open it
    finally:
        await console.kept.release()


def _play(
    console: Console,
    session: Session,
    table_name: str,
    id: str,
    lay_out: bool,
    note: ConsoleNote | None = None,
) -> None:
    """Nothing else may be using its table. Only a resumed game has a `note`.

    With `lay_out`, robots on a table with loose pieces wait until those have been laid.
    """
    if note:
        console.settings = note.settings
        console.cards.choose_again(note.cards_camera, note.given_camera)
    if session.table.has_loose_pieces:
        console.pieces = LoosePieces(session)
        if lay_out and console.settings.pieces:
            console.pieces.lay_out(console.tables.pieces_left.get(table_name))
    journal = session.history.journal
    assert journal is not None
    school_class = note.school_class if note else console.classroom.lesson.school_class.name
    task = asyncio.create_task(session.run())
    console.playing = Playing(session, journal, table_name, id, school_class, task)
    console.interrupted = console.classroom.spotlight = None
    console.tables.note_game(table_name, session.plan)
    console.seating.carry_over(session.people, note.seats if note else {})
    asyncio.get_running_loop().call_later(_SILENT_AFTER_S, console.changed)
    console.secrecy = Secrecy(note.who_may_read if note else {})
    console.paper_cards = note is not None and note.paper_cards
    console.apply_settings()


def _leave_pieces(console: Console, table_name: str) -> None:
    pieces, console.pieces = console.pieces, None
    if pieces and not console.settings.pieces:
        console.tables.pieces_left.pop(table_name, None)
    elif pieces and (left := pieces.left_behind(time.monotonic())):
        console.tables.pieces_left[table_name] = left


async def _stop_playing(console: Console, *, left: bool, keep_table: bool = False) -> None:
    """Free the table of its game or its queue."""
    if not keep_table:
        await console.kept.release()
    elif console.playing or console.classroom.queue:
        console.table_user.controls.stop()
        await console.kept.keep(console.table_user.table)
    await console.classroom.close_queue()
    if console.playing:
        console.playing.session.controls.stop()
        _leave_pieces(console, console.playing.table_name)
        console.cards.leave()
        await cancel_all([console.playing.task])
        await console.cards.until_cameras_are_free()
        with console.playing.journal as journal, suppress(FileError):
            if left:
                journal.note_over()
        had_table, console.playing = bool(console.session.table.assignment), None
        if left and had_table:  # not at once: the call that woke us still holds the game
            asyncio.get_running_loop().call_soon(give_back_memory)
    for client in console.clients:
        client.sitting_for = None

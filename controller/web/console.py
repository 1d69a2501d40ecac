"""All that the console knows: its settings, who is connected, and the game being played."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import segno

from controller.classroom.robot_queue import RobotQueue
from controller.classroom.school_class import SchoolClass
from controller.core.errors import RuleError, not_awaited, not_offered
from controller.core.notation import as_json
from controller.core.phrase import Phrase, phrase_json
from controller.core.tasks import cancel_all
from controller.doctor.addresses import lan_addresses
from controller.session.checkpoint import notes_of
from controller.session.pieces import LoosePieces
from controller.session.screen import AnyTable
from controller.session.session import Session
from controller.storage.archive import games_folder
from controller.storage.errors import FileError
from controller.storage.game_file import GameFile
from controller.storage.journal import Journal
from controller.web.card_reading import CardReading
from controller.web.classroom import Classroom
from controller.web.client import Client, Role
from controller.web.interrupted import ConsoleNote, Interrupted, last_interrupted
from controller.web.kept_table import KeptTable
from controller.web.lesson_note import QueueNote
from controller.web.listener import CannotListen, Listener
from controller.web.memory import give_back_memory
from controller.web.seating import Seating, digest_of
from controller.web.secrecy import Secrecy
from controller.web.setting_up import SettingUp
from controller.web.settings import Settings
from controller.web.tables import Tables

if TYPE_CHECKING:
    from controller.storage.room_choice import RoomChoice
    from controller.storage.table_file import TableConfig

_SILENT_AFTER_S = 6  # a page promises each ping within 5 s, so one that has gone is then overdue


@dataclass(frozen=True)
class Playing:
    session: Session
    journal: Journal
    table_name: str
    id: str
    school_class: str | None
    task: asyncio.Task[None]


class Console:
    def __init__(self, table: "TableConfig | None", cards_camera: str | None = None) -> None:
        self.tables = Tables(table)
        self.settings = Settings()
        self.seating = Seating()
        self.secrecy = Secrecy({})
        self.pieces: LoosePieces | None = None
        """Of the game being played, if its table has loose pieces."""
        self.paper_cards = False
        """Whether this game has been switched to paper cards, which the class deals itself."""
        self.listener = Listener()
        self.clients: set[Client] = set()
        self.playing: Playing | None = None
        self.interrupted: Interrupted | None = None
        """The game that can be continued, while none is being played."""
        self.wizard = SettingUp(self.changed, self._has_facilitator)
        self.cards = CardReading(cards_camera, self.changed)
        self.classroom = Classroom(self.changed)
        self.edition = 0
        """Rises with every change."""
        self.stops = 0
        """Rises with every STOP."""
        self.addresses: list[str] = []
        self.quitting = asyncio.Event()
        self.taking_command = asyncio.Lock()
        self._changing = asyncio.Lock()
        self._kept = KeptTable()

    @property
    def session(self) -> Session:
        if self.playing is None:
            raise RuleError(Phrase("There is no game yet."))
        return self.playing.session

    @property
    def table_user(self) -> Session | RobotQueue:
        """The game or the queue. Only one of them is open at a time."""
        return self.classroom.queue or self.session

    def changed(self) -> None:
        self.edition += 1
        self.classroom.is_unsaved.set()
        self.seating.follow(it.token for it in self.clients if not it.is_silent)
        if self.playing:
            being_entered = {it.sitting_for for it in self.clients}
            self.secrecy.follow(self.session, self.cards.round, self.seating.holders, being_entered)
        if self.pieces:
            if self.cards.scanner and self.cards.scanner.entry.read_from_mat is self.session.game:
                self.pieces.take_as_laid()
            self.pieces.follow(time.monotonic(), switched_on=self.settings.pieces)
        for client in self.clients:
            client.has_news.set()
        if self.playing and not self.playing.task.cancelling():
            self._keep_notes(self.playing)

    def tell_device(self, client: Client) -> None:
        """Of a change that concerns nobody else, which spares a whole class a look at the state."""
        self.classroom.is_unsaved.set()
        for tab in self.clients:
            if tab.token == client.token:
                tab.has_news.set()

    def knows(self, token: str) -> bool:
        return self.seating.knows(token) or digest_of(token) in self.classroom.lesson.workplaces

    def devices_online(self) -> set[str]:
        """By the digest of each one's token."""
        return {digest_of(it.token) for it in self.clients if it.token and not it.is_silent}

    def is_sealed_for(self, client: Client) -> bool:
        """Whether its seat has a secret programme that this device may not read."""
        seat = self.seating.seat_of(client.token)
        return seat is not None and self.secrecy.is_sealed(seat)

    def stop(self) -> None:
        self.stops += 1
        self.wizard.stop()
        if self.playing or self.classroom.queue:
            self.table_user.controls.stop()
            self.table_user.wake()

    async def read_tables(self) -> None:
        await self.tables.refresh()
        self.changed()

    async def start(
        self,
        plan: GameFile,
        table_name: str,
        table: AnyTable,
        stops: int,
        *,
        lay_out: bool,
        wall_clock: bool,
    ) -> None:
        """The game before goes on if this one cannot be saved. See `_play` and `_switching_to`."""
        async with self._changing:
            id = secrets.token_hex(4)
            note = as_json(self._note(id, table_name, self.classroom.lesson.school_class.name))
            journal = Journal.create(games_folder(), plan.setup, console=note)
            async with self._switching_to(table, stops, left=True) as chosen:
                session = Session(plan, chosen, journal, self._game_changed)
                session.clocks.by_wall_clock = wall_clock
                self._play(session, table_name, id, lay_out)

    async def resume(self, path: Path, table_name: str | None, lay_out: bool = False) -> None:
        """On that table, or else its own. Raises FileError or RuleError, and loses nothing then."""
        stops = self.stops
        await self.read_tables()
        journal, saved = await asyncio.to_thread(Journal.reopen, path)
        with ExitStack() as on_failure:
            on_failure.enter_context(journal)
            game = await asyncio.to_thread(Interrupted.read, saved)
            note = game.console
            name = table_name or await self.tables.of_saved_game(note)
            robots = saved.robots_among(self.tables.robots(name))
            as_it_stands = replace(saved.plan, game=game.checkpoint.game, robots=robots)
            table = await asyncio.to_thread(self.tables.table, name, as_it_stands)
            if (note or self).settings.entry == "camera":
                await self.cards.load()
            async with self._changing:
                if note and note.school_class:
                    await self.classroom.reopen_class(note.school_class)
                async with self._switching_to(table, stops, left=True) as chosen:
                    session = Session(saved.plan, chosen, journal, self._game_changed)
                    game.checkpoint.open_in(session)
                    id = note.id if note else secrets.token_hex(4)
                    self._play(session, name, id, lay_out, note)
                    self.cards.resume(saved)
            on_failure.pop_all()
        if note and note.lan:
            with suppress(CannotListen):  # the switch in the settings says why
                await self.set_lan(True)
            self.changed()
        self.classroom.interrupted = None

    async def close_game(self, *, left: bool, keep_table: bool = False) -> None:
        """One that was not `left` on purpose is offered again at the next start."""
        async with self._changing:
            await self._stop_playing(left=left, keep_table=keep_table)
            self.changed()

    async def close_for_now(self) -> None:
        """The game and the lesson are offered again at the next start, as they are now."""
        try:
            self.classroom.interrupted = self.classroom.note(*self.way_in())
        finally:
            await self.close_game(left=False)
        await self.classroom.save(*self.way_in())

    def way_in(self) -> tuple[str, bool]:
        """The room's code, and whether tablets may join."""
        return self.seating.code, self.listener.lan

    def open_class(self, school_class: SchoolClass) -> None:
        """Whoever had a seat or a mission has gone. The table, board and settings stay."""
        if self.classroom.lesson.school_class.name is not None:
            self.seating.free_all()
        self.classroom.open_class(school_class)

    async def open_queue(self, table_name: str | None, note: QueueNote | None = None) -> None:
        """In place of the wizard, or of a game, which can be continued. A `note` restores it."""
        stops = self.stops
        await self.read_tables()
        name = table_name or self.tables.names[0]
        table, mat = await asyncio.to_thread(self.tables.for_queue, name)
        async with self._changing:
            before = self.classroom.queue
            async with self._switching_to(table, stops, left=False) as chosen:
                queue = self.classroom.start_queue(name, chosen, mat)
                queue.waiting = before.waiting if before else []
                if note:
                    queue.waiting = note.runs(self.classroom.lesson)
                    queue.controls.paused = note.paused
                self.classroom.interrupted = self.classroom.spotlight = None
                self.apply_settings()
                if note and note.stopped:
                    self.stop()
        self.classroom.changed()

    async def close_queue(self) -> None:
        async with self._changing:
            await self.classroom.close_queue()
        await self.look_for_interrupted()

    async def continue_lesson(self) -> None:
        """Let its tablets in again, and open its queue as it was."""
        if (note := self.classroom.interrupted) is None:
            raise not_awaited()
        await self.read_tables()
        if note.lan:
            with suppress(CannotListen):  # the switch in the settings says why
                await self.set_lan(True)
        if note.queue:
            is_known = note.queue.table in self.tables.names
            await self.open_queue(note.queue.table if is_known else None, note.queue)
        self.classroom.interrupted = None
        self.classroom.changed()

    async def look_for_interrupted(self) -> None:
        found = await asyncio.to_thread(last_interrupted)
        self.interrupted = None if self.playing else found
        self.changed()

    async def open_wizard(self, use: str | None = None, choice: "RoomChoice | None" = None) -> None:
        """`use` answers its first question, and `choice` fills the pretend room."""
        async with self._changing:
            if self.playing:
                raise RuleError(Phrase("A game is being played. Leave it first."))
            await self._stop_playing(left=False)
            await (self.wizard.begin(use, choice) if use else self.wizard.open())

    async def mend_table(self, name: str) -> None:
        """Open the wizard only to measure that table's grid again. A game waits for Continue."""
        async with self._changing:
            if not (table := self.tables.file(name)).can_be_tapped:
                raise not_offered()
            await self._stop_playing(left=False)
            await self.wizard.mend(table)
        await self.look_for_interrupted()

    async def close_wizard(self) -> None:
        async with self._changing:
            await self.wizard.close(self._kept)

    def apply_settings(self) -> None:
        if self.classroom.queue:
            self.classroom.queue.controls.set_speed(self.settings.speed)
        if self.playing:
            session = self.playing.session
            session.controls.set_speed(self.settings.speed)
            session.controls.pace = self.settings.pace
            session.clocks.call_s = self.settings.call_s
            with_tablets = self.settings.entry == "devices"
            session.clocks.use_tablets(self.seats_online if with_tablets else None)
            if self.settings.entry == "camera" and not self.playing.task.cancelling():
                self.cards.attend(session)
            else:
                self.cards.leave()
            session.wake()

    async def set_lan(self, lan: bool) -> None:
        async with self._changing:
            if lan != self.listener.lan:
                await self.listener.set_lan(lan)
        self.look_for_network()
        for client in self.clients:
            if not (lan or client.local):
                client.is_dismissed.set()

    def look_for_network(self) -> None:
        addresses = lan_addresses() if self.listener.lan else []
        if addresses != self.addresses:
            self.addresses = addresses
            self.changed()

    def invitation(self) -> dict[str, Any]:
        """With no network it still serves other windows, and scripts, on this computer."""
        address, code = (self.addresses or ["127.0.0.1"])[0], self.seating.code
        url, problem = f"http://{address}:{self.listener.port}/join#{code}", None
        if self.listener.lan and not self.addresses:
            problem = Phrase("This laptop is on no network. Join the tablets' Wi-Fi.")
        return {
            "url": url,
            "code": code,
            "qr": _qr_code(url),
            "problem": problem and phrase_json(problem),
        }

    def _has_facilitator(self) -> bool:
        return any(it.role is Role.FACILITATOR for it in self.clients)

    def seats_online(self) -> set[str]:
        return {it.seat for it in self.clients if it.role is Role.PLAYER and it.seat}

    def _game_changed(self) -> None:
        self._switch_to_paper()
        self.cards.follow()
        if self.playing and self.playing.school_class == self.classroom.lesson.school_class.name:
            self.classroom.note_turns(self.playing.id, self.session)
        self.changed()

    def _switch_to_paper(self) -> None:
        """Switch when programmes are next written, and again if an undo takes the switch back."""
        if not self.paper_cards or not self.playing or self.playing.task.cancelling():
            return
        session = self.session
        if (switch := session.game.switch_to_paper()) and session.unready and not session.fault:
            try:
                session.prepare(switch)
            except FileError as error:
                session.halt(error)

    @asynccontextmanager
    async def _switching_to(
        self, table: AnyTable, stops: int, *, left: bool
    ) -> AsyncIterator[AnyTable]:
        """From the wizard, a game or the queue. Gives the table that is open, if it is the same.

        Starting takes seconds, and robots then drive unasked. So any STOP since there were so
        many `stops` holds for the next user too.
        """
        await self.wizard.close(self._kept)
        await self._stop_playing(left=left, keep_table=True)
        try:
            yield (chosen := await self._kept.instead_of(table))
            if self.stops != stops:
                self.stop()
            if chosen is not table:
                await asyncio.sleep(0)  # for its next user to open it
        finally:
            await self._kept.release()

    def _play(
        self,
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
            self.settings = note.settings
            self.cards.choose_again(note.cards_camera, note.given_camera)
        if session.table.has_loose_pieces:
            self.pieces = LoosePieces(session)
            if lay_out and self.settings.pieces:
                self.pieces.lay_out(self.tables.pieces_left.get(table_name))
        journal = session.history.journal
        assert journal is not None
        school_class = note.school_class if note else self.classroom.lesson.school_class.name
        task = asyncio.create_task(session.run())
        self.playing = Playing(session, journal, table_name, id, school_class, task)
        self.interrupted = self.classroom.spotlight = None
        self.tables.note_game(table_name, session.plan)
        self.seating.carry_over(session.people, note.seats if note else {})
        asyncio.get_running_loop().call_later(_SILENT_AFTER_S, self.changed)
        self.secrecy = Secrecy(note.who_may_read if note else {})
        self.paper_cards = note is not None and note.paper_cards
        self.apply_settings()

    def _keep_notes(self, playing: Playing) -> None:
        """Save a change before any page is told of it. A game that cannot be saved halts."""
        session, cards = playing.session, self.cards.round
        own = self._note(playing.id, playing.table_name, playing.school_class)
        notes = {"console": own, **notes_of(session)}
        try:
            playing.journal.note(**as_json(notes | {"cards": cards and cards.note()}))
        except FileError as error:
            if not session.fault:
                session.halt(error)

    def _note(self, id: str, table_name: str, school_class: str | None) -> ConsoleNote:
        return ConsoleNote(
            id=id,
            table=table_name,
            table_file=self.tables.given_file(table_name),
            settings=self.settings,
            lan=self.listener.lan,
            port=self.listener.port,
            code=self.seating.code,
            seats=self.seating.seats,
            cards_camera=self.cards.chosen,
            given_camera=self.cards.given,
            readers=self.secrecy.readers,
            paper_cards=self.paper_cards,
            school_class=school_class,
        )

    def _leave_pieces(self, table_name: str) -> None:
        pieces, self.pieces = self.pieces, None
        if pieces and not self.settings.pieces:
            self.tables.pieces_left.pop(table_name, None)
        elif pieces and (left := pieces.left_behind(time.monotonic())):
            self.tables.pieces_left[table_name] = left

    async def _stop_playing(self, *, left: bool, keep_table: bool = False) -> None:
        """Free the table of its game or its queue."""
        if not keep_table:
            await self._kept.release()
        elif self.playing or self.classroom.queue:
            self.table_user.controls.stop()
            await self._kept.keep(self.table_user.table)
        await self.classroom.close_queue()
        if self.playing:
            self.playing.session.controls.stop()
            self._leave_pieces(self.playing.table_name)
            self.cards.leave()
            await cancel_all([self.playing.task])
            await self.cards.until_cameras_are_free()
            with self.playing.journal as journal, suppress(FileError):
                if left:
                    journal.note_over()
            had_table, self.playing = bool(self.session.table.assignment), None
            if left and had_table:  # not at once: the call that woke us still holds the game
                asyncio.get_running_loop().call_soon(give_back_memory)
        for client in self.clients:
            client.sitting_for = None


@lru_cache(maxsize=1)
def _qr_code(url: str) -> str:
    return segno.make_qr(url).svg_data_uri(light="white", omitsize=True)

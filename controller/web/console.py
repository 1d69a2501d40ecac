"""All that the console knows: its settings, who is connected, and the game being played.

`switching` starts and ends its games.
"""

import asyncio
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import segno

from controller.classroom.robot_queue import RobotQueue
from controller.classroom.school_class import SchoolClass
from controller.core.errors import RuleError
from controller.core.notation import as_json
from controller.core.phrase import Phrase, phrase_json
from controller.doctor.addresses import lan_addresses
from controller.session.checkpoint import notes_of
from controller.session.pieces import LoosePieces
from controller.session.session import Session
from controller.storage.errors import FileError
from controller.storage.journal import Journal
from controller.web.card_reading import CardReading
from controller.web.classroom import Classroom
from controller.web.client import Client, Role
from controller.web.interrupted import ConsoleNote, Interrupted, last_interrupted
from controller.web.kept_table import KeptTable
from controller.web.listener import Listener
from controller.web.seating import Seating, digest_of
from controller.web.secrecy import Secrecy
from controller.web.setting_up import SettingUp
from controller.web.settings import Settings
from controller.web.tables import Tables

if TYPE_CHECKING:
    from controller.storage.table_file import TableConfig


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
        self.changing = asyncio.Lock()
        """Held while the robots change hands, or the network is switched."""
        self.kept = KeptTable()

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

    def way_in(self) -> tuple[str, bool]:
        """The room's code, and whether tablets may join."""
        return self.seating.code, self.listener.lan

    def open_class(self, school_class: SchoolClass) -> None:
        """Whoever had a seat or a mission has gone. The table, board and settings stay."""
        if self.classroom.lesson.school_class.name is not None:
            self.seating.free_all()
        self.classroom.open_class(school_class)

    async def look_for_interrupted(self) -> None:
        found = await asyncio.to_thread(last_interrupted)
        self.interrupted = None if self.playing else found
        self.changed()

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
        async with self.changing:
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

    def game_changed(self) -> None:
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

    def _keep_notes(self, playing: Playing) -> None:
        """Save a change before any page is told of it. A game that cannot be saved halts."""
        session, cards = playing.session, self.cards.round
        own = self.note(playing.id, playing.table_name, playing.school_class)
        notes = {"console": own, **notes_of(session)}
        try:
            playing.journal.note(**as_json(notes | {"cards": cards and cards.note()}))
        except FileError as error:
            if not session.fault:
                session.halt(error)

    def note(self, id: str, table_name: str, school_class: str | None) -> ConsoleNote:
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


@lru_cache(maxsize=1)
def _qr_code(url: str) -> str:
    return segno.make_qr(url).svg_data_uri(light="white", omitsize=True)

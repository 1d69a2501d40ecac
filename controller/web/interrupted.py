"""A game that the console can continue, and what the console notes in its journal for that."""

import logging
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import Field

from controller.cards import CameraName
from controller.session.checkpoint import Checkpoint
from controller.storage.archive import interrupted_games
from controller.storage.errors import FileError
from controller.storage.saved_game import RUN, SavedGame
from controller.web.settings import Settings

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ConsoleNote:
    id: str
    table: str
    table_file: str | None
    """Of the table that `--table` named."""
    settings: Settings
    lan: bool
    port: Annotated[int, Field(ge=0, le=65535)]
    code: str
    seats: dict[str, str]
    """By the digest of each device's token."""
    cards_camera: CameraName | None
    given_camera: int | str | None
    readers: dict[str, str] | None = None
    """By seat, the digest that may read its secret programme. The first release noted none."""
    paper_cards: bool = False
    school_class: str | None = None
    """The class that was open when the game began."""

    @property
    def who_may_read(self) -> dict[str, str]:
        holders = {seat: digest for digest, seat in self.seats.items()}
        return holders if self.readers is None else self.readers


@dataclass(frozen=True)
class Interrupted:
    saved: SavedGame
    checkpoint: Checkpoint
    console: ConsoleNote | None
    """None if it was not played in a console that kept notes."""
    played: datetime

    @classmethod
    def read(cls, saved: SavedGame) -> "Interrupted":
        """Raises FileError."""
        played = datetime.fromtimestamp(saved.path.stat().st_mtime).astimezone()
        return cls(saved, Checkpoint(saved), saved.note("console", ConsoleNote), played)


def last_interrupted() -> Interrupted | None:
    """An interrupted `run` is left to the terminal, which has its rounds to play."""
    try:
        saved = next((it for it in interrupted_games() if RUN not in it.notes), None)
        return Interrupted.read(saved) if saved else None
    except (FileError, OSError) as error:
        log.warning("The last game cannot be continued. %s", error)
        return None

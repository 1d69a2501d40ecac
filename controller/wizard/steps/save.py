"""Saving what was found as an ordinary table file."""

from dataclasses import replace
from pathlib import Path

from calibration.tags import CROWN_IDS, ROBOT_IDS
from controller.core.grid import Size
from controller.core.seat_colours import SEAT_COLOURS
from controller.storage import table_store
from controller.storage.table_file import load_table
from controller.storage.table_robots import PERSON, Entry, RobotEntry, WalkerEntry
from controller.storage.table_writer import table_text
from controller.table.assignment import bare_floor
from controller.wizard.draft import TableDraft, colour_of
from controller.wizard.steps.base import WizardStep

_HEADING = "Saved by the floorbots set-up wizard. You may edit it: see docs/reference/files.md."


class SaveStep(WizardStep):
    name = "save"

    def __init__(self, draft: TableDraft) -> None:
        super().__init__(draft)
        self._saved: Path | None = None

    def ready(self, busy: bool) -> bool:
        return self._saved is not None

    def save(self, name: str, replace_older: bool) -> Path:
        """Raises RuleError."""
        self._saved = table_store.save(name, text_of(self.draft), replace_older)
        self.draft.saved = load_table(self._saved)
        return self._saved


class PlayStep(WizardStep):
    """The page offers the games. Starting one closes the wizard, but keeps its robots."""

    name = "play"

    def ready(self, busy: bool) -> bool:
        return False


def text_of(draft: TableDraft) -> str:
    assert draft.mat is not None
    table = replace(
        bare_floor(Size(draft.mat.columns, draft.mat.rows)),
        mat=draft.mat,
        cameras=tuple(it.source for it in draft.feeds),
        robots=_entries(draft),
        practice_room=draft.table.config.practice_room,
        room_choice=draft.table.config.room_choice,
        hold_cards_up=draft.cards is not None and not draft.cards.beside,
    )
    return table_text(table, _HEADING, with_secrets=True)


def _entries(draft: TableDraft) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for tag, robot in sorted(draft.robots.items()):
        found = robot.found
        radio_name = found.name if found.address not in (None, found.name) else None
        entries[_name(ROBOT_IDS.index(tag))] = RobotEntry(
            found.model,
            found.port,
            found.address,
            False,
            robot.tag,
            found.usb,
            radio_name,
            found.unit,
            robot.settings,
        )
    for crown in draft.crowns:
        index = CROWN_IDS.index(crown.tags[0]) // len(crown.tags)
        entries[_name(index)] = WalkerEntry(PERSON, simulated=False, tag=crown)
    return entries


def _name(index: int) -> str:
    """A robot that is named after a colour shines in it."""
    return colour_of(index) if index < len(SEAT_COLOURS) else f"{colour_of(index)} {index + 1}"

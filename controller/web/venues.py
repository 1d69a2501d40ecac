"""The tables that a game can be played on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from controller.files.game_file import GameFile
from controller.games.errors import RuleError, unknown
from controller.match.live.screen import Screen
from controller.match.venue import Venue

if TYPE_CHECKING:
    from controller.files.table_file import Table


def table_choices(table: "Table | None") -> list[dict[str, Any]]:
    """The first is the default."""
    choices = [{"name": name} for name in ("simulated", "screen", "floor")]
    if table is None:
        return choices
    robots = [{"name": name, "model": entry.model} for name, entry in table.robots.items()]
    size = f"{table.mat.columns}x{table.mat.rows}"
    return [{"name": "file", "robots": robots, "size": size, "file": table.path.name}, *choices]


def make_venue(kind: str, plan: GameFile, table: "Table | None") -> Venue:
    """Call it on a thread: the first table takes a second or two to import."""
    names: Sequence[str] = [choice["name"] for choice in table_choices(table)]
    if kind not in names:
        raise RuleError(unknown(kind, "a table", names), "table")
    if kind == "screen":
        return Screen()
    from controller.match.table_venue import venue_for

    return venue_for(kind, plan, table)

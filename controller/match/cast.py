"""Fitting a game to a table: who has which robot, and whether the mat will do."""

from collections.abc import Mapping
from itertools import cycle
from pathlib import Path

from controller.files.document import Document
from controller.files.game_file import GameFile
from controller.files.table_file import Table, read_table
from controller.games.engine import Game
from controller.games.errors import unknown
from drivers.base import Colour
from drivers.registry import MODELS

COLOURS: Mapping[str, Colour] = {
    "red": (230, 40, 40),
    "blue": (40, 100, 240),
    "green": (30, 170, 70),
    "gold": (240, 180, 0),
    "purple": (150, 60, 210),
    "orange": (245, 120, 20),
    "pink": (245, 100, 180),
    "yellow": (240, 220, 0),
}
_SIM_MODELS = ("mbot", "root")
_SIM_CELL_MM = 250.0


def built_in_table(game_file: GameFile) -> Table:
    """A simulated table to fit the game, with the robots that it names."""
    game = game_file.game
    named = list(dict.fromkeys(name for name in game_file.robots.values() if name))
    spare = (name for name in COLOURS if name not in named)
    names = named + [next(spare) for _ in game.players[len(named) :]]
    robots = {name: {"model": model} for name, model in zip(names, cycle(_SIM_MODELS))}
    mat = {"size": str(game.size), "cell_mm": _SIM_CELL_MM}
    content = {"simulated": True, "mat": mat, "robots": robots}
    return read_table(Document.of(content, Path("sim"), line=1))


def cast_robots(game_file: GameFile, table: Table) -> dict[str, str]:
    """Each player's robot: the one named in the game file, or the table's next free one."""
    players = game_file.game.players
    chosen: dict[str, str] = {}
    for index, player in enumerate(players):
        if (wanted := game_file.robots[player]) is None:
            continue
        name = find_robot(wanted, table)
        if name is None:
            cause = unknown(wanted, "a robot on this table", table.robots)
            game_file.fail("players", index, "robot", cause=cause)
        if name in chosen.values():
            cause = f"Another player already has {name}. Give {player} a different robot."
            game_file.fail("players", index, "robot", cause=cause)
        chosen[player] = name
    if len(table.robots) < len(players):
        table.fail(
            "robots",
            cause=f"The game needs {len(players)} robots, one for each player, and this table has "
            f"{len(table.robots)}. Add more; with 'simulated: true' they need no hardware.",
        )
    spare = (name for name in table.robots if name not in chosen.values())
    cast = {player: chosen.get(player) or next(spare) for player in players}
    _check_mat(game_file.game, table, cast)
    return cast


def find_robot(written: str, table: Table) -> str | None:
    """Letter case matters only where it tells two robots apart."""
    alike = [name for name in table.robots if name.casefold() == written.casefold()]
    return written if written in alike else alike[0] if len(alike) == 1 else None


def colours_of(table: Table) -> dict[str, Colour]:
    """A robot named after a colour has that colour; the others share out the rest."""
    taken = {name.casefold() for name in table.robots}
    spare = [colour for name, colour in COLOURS.items() if name not in taken] or [(255, 255, 255)]
    return {
        name: COLOURS.get(name.casefold(), spare[index % len(spare)])
        for index, name in enumerate(table.robots)
    }


def _check_mat(game: Game, table: Table, cast: Mapping[str, str]) -> None:
    mat = table.mat
    if game.size.columns > mat.columns or game.size.rows > mat.rows:
        table.fail(
            "mat",
            "size",
            cause=f"This mat has {mat.columns}x{mat.rows} cells, and the game's board needs "
            f"{game.size}. Use a larger mat, or choose a smaller board in the game file.",
        )
    circles_mm = sorted(
        MODELS[table.robots[n].model].profile.turning_circle_mm for n in cast.values()
    )
    if len(cast) > 1 and mat.cell_mm <= (needed_mm := sum(circles_mm[-2:]) / 2):
        table.fail(
            "mat",
            "cell_mm",
            cause=f"These robots would hit each other when they turn on {mat.cell_mm:g} mm cells. "
            f"Use a mat with cells of {needed_mm + 25:g} mm or more.",
        )

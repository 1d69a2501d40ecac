"""Fitting a game to a table: who has which robot, and whether the mat will do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, cycle
from pathlib import Path

from calibration.label import CELLS_MM
from controller.core.errors import unknown
from controller.core.grid import Cell, Facing, Place, Size
from controller.core.notation import find_name
from controller.core.phrase import Phrase
from controller.core.seat_colours import SEAT_COLOURS, share_out
from controller.engine.game import Game, Playfield
from controller.motion.space import touching_mm
from controller.storage.document import Document
from controller.storage.game_file import GameFile
from controller.storage.table_file import TableConfig, read_table
from controller.storage.table_robots import PERSON, TOY, RobotEntry, WalkerEntry
from drivers.base import Colour, Profile
from drivers.registry import MODELS

Assignment = Mapping[str, str]
"""Each player's robot, by its name in the table file."""

_THE_TOY: str = Phrase("the toy")  # as its name, so that prompts to move it are translated
_SIM_MODELS = ("mbot", "root")
_SIM_CELL_MM, _SIM_TILE_MM = 250.0, 305.0
_CLEARANCE_MM = 35.0  # two neighbours may each stand 17 mm out (docs/developers/measurements.md)
_CLEARANCE_SHARE = 0.25  # of a small robot, which is seen from nearer and so stops more finely
_SMALLEST_FLOOR = 10  # tiles a side; anything smaller fits on a mat
_MOST_WAITING_ROBOTS = 3  # with more, those that wait their turn crowd a mat with no apron


@dataclass(frozen=True)
class EmptyMat:
    """In place of a game: robots may drive anywhere, and none has a place yet."""

    size: Size
    obstacles: frozenset[Cell] = frozenset()
    places: Mapping[str, Place] = field(default_factory=dict)
    has_facing: bool = True


def built_in_table(game_file: GameFile) -> TableConfig:
    """A simulated table to fit the game, with the robots that it names."""
    game = game_file.game
    named = list(dict.fromkeys(name for name in game_file.robots.values() if name))
    wanted = len(named) + sum(name is None for name in game_file.robots.values())
    if game.one_at_a_time and wanted > _MOST_WAITING_ROBOTS:
        wanted = max(len(named), 1)
    names = [*named, *(name for name in SEAT_COLOURS if name not in named)][:wanted]
    on_foot = game.played_on_foot and max(game.size) >= _SMALLEST_FLOOR
    return simulated_config(game.size, names, on_foot=on_foot)


def simulated_empty_table() -> TableConfig:
    """For the robots' queue and for scripts, which have no game to fit."""
    return simulated_config(Size(6, 6), list(SEAT_COLOURS)[:4])


def simulated_config(size: Size, names: Iterable[str], *, on_foot: bool = False) -> TableConfig:
    models = [PERSON] if on_foot else _SIM_MODELS
    content = {
        "simulated": True,
        "mat": {"size": str(size), "cell_mm": _SIM_TILE_MM if on_foot else _SIM_CELL_MM},
        "robots": {name: {"model": model} for name, model in zip(names, cycle(models))},
    }
    return read_table(Document.of(content, Path("sim"), line=1))


def bare_floor(size: Size) -> TableConfig:
    """Tiles with no camera, and nobody on them yet."""
    content = {"mat": {"size": str(size), "cell_mm": _SIM_TILE_MM}}
    return read_table(Document.of(content, Path("floor"), line=1))


def on_foot_table(game: Game) -> tuple[TableConfig, Assignment]:
    """Children, or one toy, on a bare floor. With no camera, none of them needs a tag."""
    if game.one_at_a_time:
        model, assignment = TOY, dict.fromkeys(game.players, _THE_TOY)
    else:
        model, assignment = PERSON, {player: player for player in game.players}
    walkers = dict.fromkeys(assignment.values(), WalkerEntry(model, simulated=False, tag=None))
    return replace(bare_floor(game.size), robots=walkers), assignment


def assign_robots(game_file: GameFile, config: TableConfig) -> dict[str, str]:
    """Each player's robot: the one named in the game file, or the table's next free one.

    Players who are on the board one at a time share robots when there are too few.
    """
    game = game_file.game
    needed = 1 if game.one_at_a_time else len(game.players)
    if len(config.robots) < needed:
        config.fail("robots", cause=_too_few(needed, len(config.robots)))
    chosen: dict[str, str] = {}
    for index, player in enumerate(game.players):
        if (wanted := game_file.robots[player]) is None:
            continue
        name = find_name(wanted, config.robots)
        if name is None:
            cause = unknown(wanted, Phrase("a robot on this table"), config.robots)
            game_file.fail("players", index, "robot", cause=cause)
        if name in chosen.values() and not game.one_at_a_time:
            cause = Phrase(
                "Another player already has {robot}. Give {player} a different robot.",
                robot=name,
                player=player,
            )
            game_file.fail("players", index, "robot", cause=cause)
        chosen[player] = name
    spare = chain((it for it in config.robots if it not in chosen.values()), cycle(config.robots))
    assignment = {player: chosen.get(player) or next(spare) for player in game.players}
    _check_mat(game, config, assignment)
    return assignment


def every_robot(config: TableConfig) -> dict[str, str]:
    """For an `EmptyMat`: all that drive by themselves, each as a player of its own name."""
    assignment = {name: name for name, it in config.robots.items() if isinstance(it, RobotEntry)}
    _check_mat(EmptyMat(config.size), config, assignment)
    return assignment


def players_of(assignment: Assignment, robot: str) -> tuple[str, ...]:
    return tuple(player for player, name in assignment.items() if name == robot)


def sole_player(assignment: Assignment, robot: str) -> str | None:
    """None if several share that robot."""
    players = players_of(assignment, robot)
    return players[0] if len(players) == 1 else None


def homes(game: Playfield, assignment: Assignment) -> dict[str, Place]:
    """Where each robot begins if somebody has to choose: its start, or else any free cell."""
    places = {assignment[player]: place for player, place in game.places.items()}
    taken = game.obstacles | {place.cell for place in places.values()}
    free = [cell for cell in game.size.cells() if cell not in taken]
    waiting = [name for name in dict.fromkeys(assignment.values()) if name not in places]
    return places | {
        name: Place(cell, Facing.NORTH) for name, cell in zip(waiting, free, strict=False)
    }


def profiles(config: TableConfig, assignment: Assignment) -> list[Profile]:
    """Of the playing robots that drive by themselves."""
    models = (config.robots[name].model for name in dict.fromkeys(assignment.values()))
    return [MODELS[model].profile for model in models if model in MODELS]


def roomy_mm(turning_circle_mm: float) -> float:
    """The least distance between cells at which such robots turn side by side without brushing."""
    return turning_circle_mm + min(_CLEARANCE_MM, _CLEARANCE_SHARE * turning_circle_mm)


def spares_for(
    config: TableConfig, assignment: Assignment, robots: Mapping[str, RobotEntry]
) -> list[str]:
    """Those of these robots that do not play, and could turn beside the widest that does."""
    circles_mm = [it.turning_circle_mm for it in profiles(config, assignment)]

    def fits(entry: RobotEntry) -> bool:
        own_mm = MODELS[entry.model].profile.turning_circle_mm
        if len(circles_mm) < 2 or own_mm <= min(circles_mm):
            return True
        return roomy_mm((own_mm + max(circles_mm)) / 2) <= config.mat.cell_mm

    return [name for name, it in robots.items() if name not in assignment.values() and fits(it)]


def printed_cell_mm(least_mm: float) -> int:
    """The smallest cell that a mat can be printed with, of at least this size if there is one."""
    return next((size for size in CELLS_MM if size >= least_mm), CELLS_MM[-1])


def crowding(cell_mm: float, robots: Iterable[Profile]) -> Phrase | None:
    """Why these robots cannot all play on such cells, if they cannot."""
    robots = list(robots)
    if len(robots) > 1 and cell_mm <= (needed_mm := touching_mm(robots)):
        return Phrase(
            "These robots would hit each other when they turn on {cell_mm} mm cells. "
            "Use a mat with cells of {needed_mm} mm or more.",
            cell_mm=f"{cell_mm:g}",
            needed_mm=printed_cell_mm(roomy_mm(needed_mm)),
        )
    return None


def colour_names(config: TableConfig) -> dict[str, str]:
    """A robot named after a colour has that colour; the others share out the rest."""
    own = {name: name.casefold() for name in config.robots if name.casefold() in SEAT_COLOURS}
    return share_out(config.robots, own)


def colours_of(config: TableConfig) -> dict[str, Colour]:
    return {name: SEAT_COLOURS[colour].lamp for name, colour in colour_names(config).items()}


def _too_few(needed: int, there: int) -> Phrase:
    if needed == 1:
        lack = Phrase("The game needs 1 robot, and this table has 0.")
    else:
        lack = Phrase(
            "The game needs {needed} robots, and this table has {there}.",
            needed=needed,
            there=there,
        )
    words = Phrase("{lack} Set up more robots, or play with pretend robots.", lack=lack)
    return words.at_terminal(f"{lack} Add more; with 'simulated: true' they need no hardware.")


def _check_mat(game: Playfield, config: TableConfig, assignment: Assignment) -> None:
    mat = config.mat
    if game.size.columns > mat.columns or game.size.rows > mat.rows:
        config.fail(
            "mat",
            "size",
            cause=Phrase(
                "This mat has {mat} cells, and the game's board needs {board}. Use a larger mat, "
                "or choose a smaller board.",
                mat=config.size,
                board=game.size,
            ),
        )
    if len(homes(game, assignment)) < len(set(assignment.values())):
        config.fail(
            "robots", cause=Phrase("The board has no room for all these robots. List fewer.")
        )
    if cause := crowding(mat.cell_mm, profiles(config, assignment)):
        config.fail("mat", "cell_mm", cause=cause)

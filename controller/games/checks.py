"""Checks on names and cells that every game makes. Each raises RuleError."""

from collections.abc import Collection, Mapping

from controller.games.errors import RuleError, quoted, unknown
from controller.games.grid import Cell, Place, Size


def check_known(name: str, names: Collection[str], noun: str) -> None:
    if name not in names:
        raise RuleError(unknown(name, f"a {noun}", names))


def check_new_name(name: str, earlier: Collection[str], noun: str) -> None:
    if name in earlier:
        raise RuleError(f"Two {noun}s are called {quoted(name)}. Rename one.", "name")


def check_new_start(name: str, start: Place, earlier: Mapping[str, Place], noun: str) -> None:
    for other, taken in earlier.items():
        if taken.cell == start.cell:
            reason = f"{other} already starts on {start.cell}. Give {name} another {noun}."
            raise RuleError(reason, "start")


def check_inside(cell: Cell, size: Size, noun: str) -> None:
    if not size.holds(cell):
        last = Cell(size.columns - 1, size.rows - 1)
        raise RuleError(f"{cell} is off this {size} {noun}. Choose from A1 to {last}.")


def check_open_cell(cell: Cell, size: Size, obstacles: Collection[Cell]) -> None:
    check_inside(cell, size, "board")
    if cell in obstacles:
        raise RuleError(f"There is an obstacle on {cell}. Choose another cell.")

"""What a robot can tell of the cells beside it, by the names that pupils' Python uses."""

from controller.core.grid import Facing, Place
from controller.engine.game import Game


def surroundings(game: Game, place: Place) -> dict[str, bool]:
    """The edge of the board counts as an obstacle."""
    cell, facing = place

    def is_closed(way: Facing) -> bool:
        return not game.size.holds(cell.towards(way)) or cell.towards(way) in game.obstacles

    return {
        "obstacle_ahead": is_closed(facing),
        "obstacle_left": is_closed(facing.left),
        "obstacle_right": is_closed(facing.right),
        "edge_ahead": not game.size.holds(cell.towards(facing)),
    }

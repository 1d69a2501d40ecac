"""The game in a terminal: a sentence for each event, and the board as it stands."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Self

from rich import box
from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from controller.cli.output import printable
from controller.core.grid import Cell, Facing
from controller.engine.events import Event, GameEnded, Ready, RoundBegan, RoundEnded, TurnBegan
from controller.engine.game import Feature, Game
from controller.engine.looks import Looks

_ARROWS = {Facing.NORTH: "^", Facing.EAST: ">", Facing.SOUTH: "v", Facing.WEST: "<"}
_SEAT_STYLES = ("red", "blue", "green", "yellow", "magenta")
_WIDEST_CELL = 9


class BoardView:
    """On a terminal the board stays below the story; in a log it is printed once a round.

    `typing` is whether people will be pressing keys, whose echo would tear a board that stays.
    A game that is `instant` waits for nothing, so a terminal gets only its last board.
    """

    def __init__(
        self,
        game: Game,
        looks: Looks,
        styles: Mapping[str, str] | None,
        *,
        typing: bool,
        instant: bool,
    ) -> None:
        self._console = Console(highlight=False)
        self._stays = self._console.is_terminal and not typing
        self._only_last = self._stays and instant
        self._styles = styles or dict(zip(game.players, cycle(_SEAT_STYLES)))
        self._game = game
        self._looks = looks
        self._live = Live(console=self._console, auto_refresh=False)

    def __enter__(self) -> Self:
        if self._stays and not self._only_last:
            self._live.start()
        self._draw(in_log=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()
        if self._only_last:
            self._console.print(self._board())

    def show(self, game: Game, events: Sequence[Event]) -> None:
        self._game = game
        line = Text()
        for event in events:
            sentence = printable(event.sentence())
            if isinstance(event, RoundBegan | GameEnded):
                self._say(line)
                self._say(Text(f"\n{sentence}", "bold"))
                line = Text()
            elif isinstance(event, TurnBegan):
                line.append(f"  {sentence}.", self._styles.get(event.player))
            elif not isinstance(event, Ready | RoundEnded):
                line.append(f" {sentence}." if line else f"  {sentence}.")
        self._say(line)
        self._draw(in_log=any(isinstance(event, RoundEnded | GameEnded) for event in events))

    def _say(self, line: Text) -> None:
        if line:
            self._console.print(line, soft_wrap=not self._console.is_terminal)

    def _draw(self, in_log: bool) -> None:
        if self._only_last:
            return
        if self._stays:
            self._live.update(self._board(), refresh=True)
        elif in_log:
            self._console.print(self._board())

    def _board(self) -> Group:
        game, features = self._game, self._game.features()
        robots = {place.cell: (name, place.facing) for name, place in game.places.items()}
        columns, rows = game.size
        width = max(3, min(_WIDEST_CELL, (self._console.width - 5) // columns - 1))
        grid = Table(box=box.SQUARE, padding=0, border_style="dim")
        grid.add_column(width=2, justify="right")
        for column in range(columns):
            name = str(Cell(column, 0))[0]
            grid.add_column(name, width=width, justify="center", no_wrap=True, overflow="crop")
        for row in reversed(range(rows)):
            cells = []
            for cell in (Cell(column, row) for column in range(columns)):
                if cell in robots:
                    name, facing = robots[cell]
                    arrow = f" {_ARROWS[facing]}" if game.has_facing else ""
                    label = printable(name)[: width - len(arrow)] + arrow
                    cells.append(Text(label, f"bold reverse {self._styles.get(name, '')}"))
                else:
                    cells.append(_scenery(features.get(cell, ()), width, self._looks))
            grid.add_row(str(row + 1), *cells)
        players = (
            Text.assemble(
                (printable(name), f"bold {self._styles.get(name, '')}"),
                _whereabouts(game, name),
                printable(game.status(name)),
            )
            for name in game.players
        )
        return Group(grid, *players)


def _whereabouts(game: Game, player: str) -> str:
    if (place := game.places.get(player)) is None:
        return ": "
    return f" on {place if game.has_facing else place.cell}: "


def _scenery(features: Sequence[Feature], width: int, looks: Looks) -> Text:
    if not features:
        return Text(".", "dim")
    if features[-1].kind == "obstacle":
        return Text("#" * width, "dim")
    label = looks.label(features)
    text = printable(label.text)
    if text.endswith("]"):  # a narrow cell still shows both brackets
        text = text[:-1][: width - 1] + "]"
    return Text(text, label.style)

"""The game as everyone sees it, which can stand in the middle of a turn.

The rules play a whole turn at once, but robots may take several seconds to act it. Each event
changes the shown board when it is told, and the rules' own state replaces it when the turn is over.
"""

from collections import defaultdict, deque
from collections.abc import Sequence

from controller.engine.events import Event, Moved, PlayerEvent, TurnBegan
from controller.engine.game import Game


class RunningBlock:
    """The block that is being played, in enough detail for a class to follow it."""

    def __init__(self, began: TurnBegan, turn: Sequence[Event]) -> None:
        self.began = began
        self.failure = next((it for it in turn if isinstance(it, PlayerEvent) and it.in_vain), None)
        """Known from the start, since a child must be told before taking a step."""
        self.moves = sum(isinstance(event, Moved) for event in turn)
        self.inner: tuple[str, int] | None = None
        """The name of the list of blocks that is running inside this one, and the slot in it."""
        self._inner_to_come: deque[tuple[str, int]] = deque()

    def follow(self, event: PlayerEvent) -> None:
        if event.is_a_block and event.player == self.began.player:
            self.inner = self._inner_to_come.popleft() if self._inner_to_come else None

    def call(self, name: str, blocks: int) -> None:
        """A list of so many blocks, such as a function, runs before anything else."""
        self._inner_to_come.extendleft((name, slot) for slot in range(blocks, 0, -1))


class ShownBoard:
    def __init__(self, game: Game) -> None:
        self.view = game.view()
        self.players = self.view.pop("players")
        """Each player's part of the view, as JSON."""
        self.programmes = {name: it.pop("programme", None) for name, it in self.players.items()}
        self.places = dict(game.places)
        self.left_over = game.left_over
        self.features = defaultdict(list, {cell: list(on) for cell, on in game.features().items()})
        self.running: RunningBlock | None = None

    def merge_runs(self, game: Game) -> None:
        """Those whose run repeats an earlier player's fare as that one does, and stay unseen."""
        for name, own in self.players.items():
            if (first := game.same_run(name)[0]) != name:
                own.update(self.players[first], score=own["score"])
                self.left_over |= {name}

    def show(self, event: Event, turn: Sequence[Event] = ()) -> None:
        """`turn` is all of the events that the rules gave with this one."""
        if isinstance(event, TurnBegan):
            self.running = RunningBlock(event, turn)
        elif self.running and isinstance(event, PlayerEvent):
            self.running.follow(event)
        event.show_on(self)

"""The steps that a game has taken, in memory and in its journal."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from controller.engine.events import Event, RoundBegan
from controller.engine.game import (
    EndNow,
    Game,
    Input,
    NextTurn,
    PlaceCorrection,
    ScoreCorrection,
    TimeUp,
)
from controller.storage.journal import Journal
from controller.storage.saved_game import Step

UNDONE_AS_TURNS = (NextTurn, PlaceCorrection, ScoreCorrection, EndNow)


class History:
    """Nothing changes unless the rules allow it and the journal, if there is one, has it."""

    def __init__(
        self, first: Game, steps: Iterable[Step] = (), journal: Journal | None = None
    ) -> None:
        self.first = first
        self.steps: list[Step] = []
        self.journal = journal
        self._undo_points: list[int] = []
        self.extend(steps)

    @property
    def game(self) -> Game:
        return self.game_after(len(self.steps))

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step.events]

    @property
    def ended_by_clock(self) -> bool:
        return self.game.finished and self.steps[-1].input == TimeUp()

    def game_after(self, steps: int) -> Game:
        return self.steps[steps - 1].after if steps else self.first

    def is_a_repeat(self, step: int) -> bool:
        """Whether the step of this index is a turn that robots have acted for an earlier player."""
        return self.steps[step].input == NextTurn() and self.game_after(step).next_turn_is_a_repeat

    def opening_of(self, round: int) -> Game:
        """The state in which that round's programming began."""
        first = bisect_left(self.steps, round, key=lambda step: step.after.round)
        return self.game_after(first + 1 if round > 1 else 0)

    def undo_points(self, steps: int) -> Iterator[int]:
        """The indexes of turns and of rounds' beginnings in the first so many steps, last first."""
        points = self._undo_points
        return (points[n] for n in reversed(range(bisect_left(points, steps))))

    def can_undo(self, steps: int) -> bool:
        """Whether the first so many steps hold a turn or a round."""
        return next(self.undo_points(steps), None) is not None

    def extend(self, steps: Iterable[Step]) -> None:
        """With steps that the journal has already."""
        for step in steps:
            if isinstance(step.input, UNDONE_AS_TURNS) or step.has(RoundBegan):
                self._undo_points.append(len(self.steps))
            self.steps.append(step)

    def add(self, input: Input) -> Step:
        game, events = self.game.step(input)
        if self.journal:
            self.journal.append(input, events)
        self.extend([Step(input, events, game)])
        return self.steps[-1]

    def rewind(self, steps: int) -> None:
        """Keep only the first so many steps."""
        if self.journal and steps < len(self.steps):
            self.journal.rewind(steps)
        del self.steps[steps:]
        del self._undo_points[bisect_left(self._undo_points, steps) :]

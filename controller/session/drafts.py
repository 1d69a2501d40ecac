"""Each seat's half-written programme."""

from collections.abc import Mapping, Sequence

from controller.core.errors import RuleError
from controller.engine.game import Draft, Game


class Drafts:
    """Drafts are kept by round, so that undoing one gives everybody theirs back."""

    def __init__(self) -> None:
        self.written: dict[tuple[int, str], tuple[str, ...]] = {}
        self._last_round = 0

    def keep(self, written: Mapping[tuple[int, str], tuple[str, ...]]) -> None:
        self.written |= written
        self._last_round = max([self._last_round, *(round for round, _ in written)])

    def write(self, game: Game, seat: str, words: Sequence[str]) -> None:
        self.keep({(game.round, seat): game.draft(seat, words).blocks})

    def later(self, game: Game, seat: str) -> tuple[tuple[str, ...], ...]:
        """Those of later rounds, which an undo has left waiting."""
        rounds = range(game.round + 1, self._last_round + 1)
        return tuple(it for round in rounds if (it := self.written.get((round, seat))))

    def blocks(self, game: Game, seat: str) -> tuple[str, ...]:
        return self.draft(game, seat).blocks if self.written.get((game.round, seat)) else ()

    def draft(self, game: Game, seat: str) -> Draft:
        """It leaves out blocks that the seat no longer has, after an undo or a new function."""
        blocks = list(self.written.get((game.round, seat), ()))
        while blocks:
            try:
                return game.draft(seat, blocks)
            except RuleError as refusal:
                index = refusal.where[-1] if refusal.where else None
                blocks.pop(index if isinstance(index, int) and index < len(blocks) else -1)
        return game.draft(seat, ())

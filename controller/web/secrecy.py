"""Which device may read each seat's secret programme.

A device that takes a seat must not be sent what somebody else has already written there. That work
stays in the game, and is sealed until the round begins or the facilitator unseals it.
"""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

from controller.engine.game import AwaitingTurn, Game
from controller.session.session import Session

if TYPE_CHECKING:
    from controller.cards.round import CardRound


class _Work(NamedTuple):
    """What is secret in one seat. Each part is empty if there is none."""

    blocks: tuple[str, ...] = ()
    later_blocks: tuple[tuple[str, ...], ...] = ()
    """Of later rounds, which an undo has left waiting."""
    equipment: tuple[object, ...] = ()
    paper_slots: tuple[object, ...] = ()


class Secrecy:
    """For one game. A device is named by the digest of its token."""

    def __init__(self, readers: Mapping[str, str]) -> None:
        self.readers = dict(readers)
        """By seat, the device that may read its work."""
        self._holders: Mapping[str, str] = {}
        self._work: dict[str, _Work] = {}
        self._begun: set[str] = set()
        """The seats for which somebody has begun a programme in this round."""
        self._moment: tuple[int, bool] | None = None

    def follow(
        self,
        session: Session,
        cards: "CardRound | None",
        holders: Mapping[str, str],
        being_entered: Collection[str | None],
    ) -> None:
        """Call it after every change, before any device is told."""
        self._holders = holders
        if (moment := (session.game.round, _is_revealed(session.game))) != self._moment:
            # What an undo brings back was not written just now.
            self._moment, self._begun, self._work = moment, set(), {}
        for seat in session.people:
            work = _secret_work(session, cards, seat)
            if any(work) or seat in being_entered:
                self._begun.add(seat)
            if seat not in self._begun:
                self.unseal(seat)
            elif work != self._work.get(seat, work) and not self._holder_may_read(seat):
                self.readers.pop(seat, None)  # a device that has left did not write this
            self._work[seat] = work

    def is_sealed(self, seat: str) -> bool:
        return any(self._work.get(seat, ())) and not self._holder_may_read(seat)

    def unseal(self, seat: str) -> None:
        """For the device that has the seat now."""
        if seat in self._holders:
            self.readers[seat] = self._holders[seat]

    def blocks_replaced(self, seat: str) -> None:
        """By the seat's device, which may read them if nothing else is secret there."""
        if not any(self._work[seat]._replace(blocks=())):
            self.unseal(seat)

    def _holder_may_read(self, seat: str) -> bool:
        return seat in self._holders and self._holders[seat] == self.readers.get(seat)


def _is_revealed(game: Game) -> bool:
    return isinstance(game.awaiting, AwaitingTurn)


def _secret_work(session: Session, cards: "CardRound | None", seat: str) -> _Work:
    game, written = session.game, session.drafts.written
    if game.face_up or game.finished or len(session.people) == 1 or (cards and not cards.secret):
        return _Work()
    later = session.drafts.later(game, seat)
    if _is_revealed(game):
        return _Work(later_blocks=later)
    equipment = game.equipment(seat)
    is_new = equipment != session.history.opening_of(game.round).equipment(seat)
    return _Work(
        written.get((game.round, seat), ()),
        later,
        (equipment,) if is_new else (),
        cards.panel(seat).reading.slots if cards else (),
    )

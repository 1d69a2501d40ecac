"""Robots that count their own moves, and tell of them only in a stream of reports.

A report does not say which move it means. For a while after a command, those on their way still
describe what went before, and a tiny move may begin and end between two of them.
"""

import math
from dataclasses import dataclass
from typing import ClassVar

from drivers.base import Alarm, DistanceDriver
from drivers.links.timing import now_s
from drivers.unacknowledged import REPLY_S, TRIES, UnacknowledgedDriver

STALE_S = 0.5  # BirdBrain's apps distrust reports for this long
_NEVER_BEGAN_S = 1.5  # a guess
_AFTER_STOP_S = 0.1  # three reports; a Dash lets a command overwrite one that it has not reported
_NEAR_TICKS = 1.5  # a command and a count are both rounded
_STILL_S = 0.15  # a guess: at the slowest speed, a dozen encoder ticks


@dataclass(eq=False)
class _Move:
    least_s: float
    sent_s: float = math.inf
    seen_busy: bool = False
    ticks_left: tuple[float, float] = (math.inf, math.inf)


class ReportingDriver(UnacknowledgedDriver, DistanceDriver):
    """A model passes what its reports say to `_see_wheels` and `_see_progress`."""

    _stall_s: ClassVar[float] = math.inf
    """A busy robot has stalled if a wheel stands for this long."""

    _move: _Move | None = None
    _ticks: tuple[int, int] | None = None
    _turned_s = (-math.inf, -math.inf)  # when each wheel was last seen to turn
    _cut_s = -math.inf  # when a move was last stopped short
    _stops_left = 0  # while the last stop is not known to have worked
    _reports = 0
    _busy = False

    async def _run(
        self, packet: bytes | None, *, least_s: float, most_s: float, ticks: float = math.inf
    ) -> None:
        """`packet` is None if the move rounds to nothing. It is sent once, whatever happens.

        If each wheel is to turn by so many `ticks`, they show the end of even a tiny move.
        """
        self._require_link()
        if self._move is not None:
            self._halt()
        if packet is None:
            return
        move = self._move = _Move(least_s)
        try:
            if (wait_s := self._cut_s + _AFTER_STOP_S - now_s()) > 0 and await self._until(
                lambda: self._move is not move, wait_s
            ):
                return
            self._outbox.put(packet)
            move.sent_s, self._stops_left = now_s(), 0
            if move.sent_s > self._cut_s + STALE_S:  # or they may be of the move before
                move.ticks_left = ticks, ticks
            ended = await self._until(lambda: self._move is not move, most_s)
        finally:
            if self._move is move:  # cancelled, or overdue
                self._halt()
        if not ended:
            await self._next_report(None)  # or the loss of a silent robot

    async def _next_report(self, within_s: float | None = REPLY_S) -> bool:
        reports = self._reports
        return await self._until(lambda: self._reports > reports, within_s)

    def _see_wheels(self, left_ticks: int, right_ticks: int) -> None:
        time_s, before = now_s(), self._ticks or (left_ticks, right_ticks)
        self._reports += 1
        self._ticks = left_ticks, right_ticks
        self._turned_s = (
            self._turned_s[0] if left_ticks == before[0] else time_s,
            self._turned_s[1] if right_ticks == before[1] else time_s,
        )
        if move := self._move:
            move.ticks_left = (
                move.ticks_left[0] - abs(left_ticks - before[0]),
                move.ticks_left[1] - abs(right_ticks - before[1]),
            )
        if self._stops_left and time_s > self._cut_s + STALE_S:
            self._check_stop(failed=self._busy or time_s - max(self._turned_s) < _STILL_S)

    def _see_progress(self, *, busy: bool) -> None:
        move, time_s, self._busy = self._move, now_s(), busy
        if move is None or time_s < move.sent_s:
            return
        if busy:
            move.seen_busy |= time_s > self._cut_s + STALE_S  # or it may be the move before
            if time_s - max(move.sent_s + STALE_S, min(self._turned_s)) > self._stall_s:
                self._alarm(Alarm.STALL)
            return
        if move.seen_busy or max(move.ticks_left) < _NEAR_TICKS:
            doubt_s = 0.0
        else:
            doubt_s = STALE_S if max(self._turned_s) > move.sent_s else _NEVER_BEGAN_S
        if time_s >= move.sent_s + move.least_s + doubt_s:
            self._move = None

    def _check_stop(self, *, failed: bool) -> None:
        self._stops_left = self._stops_left - 1 if failed else 0
        if failed:
            self._cut_s = now_s()
            super()._halt()

    def _halt(self) -> None:
        super()._halt()
        if self._move is not None or not self.connected:
            self._move, self._cut_s, self._stops_left = None, now_s(), TRIES
            self._wake()

    async def _confirm_halt(self) -> None:
        await super()._confirm_halt()
        await self._until(lambda: not self._stops_left)

    def _forget(self) -> None:
        super()._forget()
        self._move = self._ticks = None
        self._busy = False

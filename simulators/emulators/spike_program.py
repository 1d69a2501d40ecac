"""How floorbots' program on a SPIKE Prime behaves. A test holds this to the program itself."""

import asyncio
import re
from dataclasses import dataclass

from simulators.emulators.spike_parts import Parts

_WATCH_S = 0.02
_SILENCE_S = 1.0
_REPORT_S = 0.4
_SETTLE_S = 0.1
_STALL_S = 0.5
_NEAR_DEG = 9
_RAMPS_DEG_S2 = 4000, 4000


class Program:
    """A pupil's, which has nothing to say to us."""

    def hear(self, data: bytes) -> None:
        """A tunnel message."""

    def press(self) -> None:
        """The left or the right button."""

    def end(self, *, warned: bool) -> None:
        """`warned` is whether it gets to run its last words."""


def recognise(source: bytes, parts: Parts) -> Program:
    call = re.search(rb"\nstart\((\d), (\d), (\d+)\)\n$", source)
    return Driven(parts, *map(int, call.groups())) if call else Program()


@dataclass
class _Aim:
    goal_deg: int
    nearest_deg: int
    nearest_at_s: float


class Driven(Program):
    def __init__(self, parts: Parts, left_port: int, right_port: int, speed_deg_s: int) -> None:
        self._parts = parts
        self._ports = (left_port, right_port)
        self._speed_deg_s = speed_deg_s
        self._loop = asyncio.get_running_loop()
        self._numbers = {b"m": 0, b"b": 0, b"l": 0}
        self._aims: dict[int, _Aim] = {}
        self._presses = 0
        self._said = b""
        self._heard_s = self._report_due_s = self._loop.time()
        self._brake(b"done")
        self._timer = self._loop.call_later(0, self._watch)

    def hear(self, data: bytes) -> None:
        try:
            kind, *words = data.split()
            number, first, second, *speeds = map(int, words)
            self._heard_s = self._loop.time()
            if number != self._numbers[kind]:
                self._numbers[kind] = number
                self._obey(kind, first, second, [*speeds, self._speed_deg_s][0])
        except (ValueError, KeyError, OSError):
            self._brake(b"error")
        self._watch()

    def press(self) -> None:
        self._presses += 1
        self._brake(b"done")
        self._watch()

    def end(self, *, warned: bool) -> None:
        if warned:
            self._brake(b"ended")
            self._watch()
        self._timer.cancel()

    def _obey(self, kind: bytes, first: int, second: int, speed_deg_s: int) -> None:
        if kind == b"l":
            self._parts.light(first)
        elif kind == b"b":
            self._parts.beep(first, second)
        elif first == second == 0:
            self._brake(b"done")
        else:
            self._state = b"busy"
            for port, way_deg in zip(self._ports, (-first, second), strict=True):
                goal_deg = self._parts.motors.position_deg(port) + way_deg
                self._aims[port] = _Aim(goal_deg, abs(way_deg), self._loop.time())
                self._parts.motors.run_to(port, goal_deg, speed_deg_s, *_RAMPS_DEG_S2)

    def _brake(self, state: bytes) -> None:
        self._state = state
        self._aims.clear()
        for port in self._ports:
            try:
                self._parts.motors.stop(port)
            except OSError:
                self._state = b"unplugged"

    def _outcome(self, now_s: float) -> bytes | None:
        arrived = True
        for port, aim in self._aims.items():
            try:
                gap_deg = abs(aim.goal_deg - self._parts.motors.position_deg(port))
            except OSError:
                return b"error"
            if gap_deg < aim.nearest_deg:
                aim.nearest_deg, aim.nearest_at_s = gap_deg, now_s
            if gap_deg > _NEAR_DEG and now_s - aim.nearest_at_s >= _STALL_S:
                return b"stall"
            arrived &= gap_deg <= _NEAR_DEG and now_s - aim.nearest_at_s >= _SETTLE_S
        return b"done" if arrived or now_s - self._heard_s >= _SILENCE_S else None

    def _watch(self) -> None:
        now_s = self._loop.time()
        if self._aims and (outcome := self._outcome(now_s)):
            self._brake(outcome)
        move, beep, light = self._numbers.values()
        report = b"%d %d %d %s %d" % (move, beep, light, self._state, self._presses)
        if report != self._said or now_s >= self._report_due_s - 1e-6:
            self._said, self._report_due_s = report, now_s + _REPORT_S
            self._parts.tunnel(report)
        self._timer.cancel()
        next_s = now_s + _WATCH_S if self._aims else self._report_due_s
        self._timer = self._loop.call_at(next_s, self._watch)

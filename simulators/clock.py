"""Event loops whose clocks jump to the next timer instead of waiting for it."""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_SLACK_S = 0.05  # lateness that may be made up: Windows oversleeps by up to 16 ms
_GIVE_WAY_EVERY_S = 0.001  # or other threads would wait 5 ms for each turn at the interpreter


class Deadlock(RuntimeError):
    """Every task is waiting and no timer is set, so the wait would last for ever."""


class VirtualTimeLoop(asyncio.BaseEventLoop):
    """It has no sockets and must not wait for threads: they would not follow its clock."""

    def __init__(self) -> None:
        super().__init__()
        self._now_s = 0.0
        self._selector = self  # BaseEventLoop idles in `_selector.select(timeout)`
        self._clock_resolution = 1e-9  # the system's is 16 ms on Windows

    def time(self) -> float:
        return self._now_s

    def select(self, timeout_s: float | None) -> list[object]:
        if timeout_s is None:
            raise Deadlock
        self._now_s += timeout_s
        return []

    def _process_events(self, events: list[object]) -> None:
        """There is no I/O to dispatch."""

    def _write_to_self(self) -> None:
        """The loop never sleeps, so nothing needs to wake it."""


class PacedLoop(VirtualTimeLoop):
    """Virtual time for people to watch. On a slow computer it falls behind, and nothing is late.

    `rate` is given the loop's time, and says how many of its seconds may pass in a real one: 0
    stops the clock, and infinity runs it flat out. Other threads may call into this loop.
    """

    def __init__(self, rate: Callable[[float], float]) -> None:
        super().__init__()
        self._rate = rate
        self._woken = threading.Event()
        self._gave_way_s = 0.0
        self._spent_s = 0.0
        """The real time up to which the clock has had its due."""

    def select(self, timeout_s: float | None) -> list[object]:
        rate = self._rate(self._now_s)
        if timeout_s == 0:
            return []
        if timeout_s is None or rate == 0:
            self._sleep(None)
            return []
        step_s, real_s = min(timeout_s, _SLACK_S * rate), time.monotonic()
        due_s = max(self._spent_s, real_s - _SLACK_S) + step_s / rate
        if self._sleep(due_s - real_s):
            self._now_s += step_s
            self._spent_s = due_s
        return []

    def _sleep(self, for_s: float | None) -> bool:
        """False if another thread called meanwhile."""
        if time.perf_counter() - self._gave_way_s > _GIVE_WAY_EVERY_S:
            time.sleep(0)
            self._gave_way_s = time.perf_counter()
        if woken := self._woken.wait(for_s):
            self._woken.clear()
        return not woken

    def _write_to_self(self) -> None:
        self._woken.set()


def run_in_virtual_time(main: Coroutine[Any, Any, T]) -> T:
    with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
        return runner.run(main)

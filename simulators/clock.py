"""An asyncio event loop whose clock jumps to the next timer instead of waiting for it."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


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


def run_in_virtual_time(main: Coroutine[Any, Any, T]) -> T:
    with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
        return runner.run(main)

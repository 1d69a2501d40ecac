"""Waiting in ordinary code for jobs on an event loop, in such a way that wheels stop first."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from typing import Any, TypeVar

from controller.cli.windows_ending import before_windows_ends_us

T = TypeVar("T")

_GLANCE_S = 0.02  # on Windows, Ctrl-C does not interrupt a wait
_ENDING_SIGNALS = [
    getattr(signal, it) for it in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, it)
]


class BackgroundLoop:
    """It has a thread of its own, since a notebook's thread is already running a loop."""

    def __init__(self, stop_wheels: Callable[[], None]) -> None:
        self._stop_wheels = stop_wheels
        self._loop: asyncio.AbstractEventLoop | None = None
        started = threading.Event()

        async def serve() -> None:
            self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
            started.set()
            await self._closing.wait()

        self._thread = threading.Thread(
            target=lambda: asyncio.run(serve()), name="library", daemon=True
        )
        self._thread.start()
        started.wait()

    @property
    def is_open(self) -> bool:
        return self._loop is not None

    def run(self, job: Coroutine[Any, Any, T]) -> T:
        """Anything that interrupts the wait, such as Ctrl-C, stops the wheels and the job."""
        assert self._loop is not None
        future = asyncio.run_coroutine_threadsafe(job, self._loop)
        try:
            with _signals_as_exits(), before_windows_ends_us(self._stop_wheels):
                while not wait([future], _GLANCE_S).done:
                    pass
        except BaseException:
            self._stop_wheels()
            future.cancel()
            raise
        return future.result()

    def close(self) -> None:
        if loop := self._loop:
            self._loop = None
            loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """These would end the process on the spot. A handler of the script's own is left alone."""
    may_handle = threading.current_thread() is threading.main_thread()
    unhandled = [it for it in _ENDING_SIGNALS if signal.getsignal(it) is signal.SIG_DFL]
    for number in unhandled if may_handle else ():
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in unhandled if may_handle else ():
            signal.signal(number, signal.SIG_DFL)

"""How a command ends: one message, and an exit status that scripts can rely on."""

import asyncio
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import click

from controller.cli.output import tell
from controller.files.errors import FileError
from controller.files.fault_report import save_fault_report

T = TypeVar("T")

OUR_FAULT, BAD_INPUT, NEEDS_PERSON = 1, 2, 3
# Ctrl-Z is among them: a suspended process cannot stop a robot that has no watchdog.
_STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK")
    if hasattr(signal, name)
]


class Failure(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def reporting_errors() -> Iterator[None]:
    try:
        yield
    except click.ClickException as error:
        error.show()
        sys.exit(BAD_INPUT)
    except FileError as error:
        tell(str(error))
        sys.exit(BAD_INPUT)
    except Failure as error:
        tell(str(error))
        sys.exit(error.status)
    except (KeyboardInterrupt, click.Abort):
        tell("Stopped.")
        sys.exit(128 + signal.SIGINT)
    except Exception as error:
        report = save_fault_report(error)
        plea = f"Please send us {report}." if report else "Please tell us what you did."
        tell(f"floorbots has a fault of its own ({type(error).__name__}: {error}). {plea}")
        sys.exit(OUR_FAULT)


async def interruptible(job: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C and its kin cancel the job, whose clean-up stops the robots and is left to finish."""
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(job)
    received: list[int] = []

    def interrupt(number: int) -> None:
        if not received:
            received.append(number)
            task.cancel()

    before = {number: signal.getsignal(number) for number in _STOP_SIGNALS}
    for number in before:
        try:  # this way wakes the loop at once, whichever thread the signal lands on
            loop.add_signal_handler(number, interrupt, number)
        except NotImplementedError:
            signal.signal(number, lambda number, _: loop.call_soon_threadsafe(interrupt, number))
    try:
        return await task
    except asyncio.CancelledError:
        if not received:
            raise
        raise Failure(128 + received[0], "Stopped.") from None
    finally:
        for number, handler in before.items():
            with suppress(NotImplementedError):
                loop.remove_signal_handler(number)
            signal.signal(number, handler)

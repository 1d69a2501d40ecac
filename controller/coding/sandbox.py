"""What callers share with `worker`, which they import only when there is Python to run."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from controller.coding.complaints import Complaint
from controller.core.phrase import Phrase

WORKERS = 4  # with the limits in `worker`, enough for a class
THREADS = ThreadPoolExecutor(WORKERS, "sandbox")
"""For an event loop to call `worker.run` on. They mostly wait for the workers."""

Function = Callable[[int, tuple[object, ...]], object]
"""Something that the code may call. It is given the line of the call, and the arguments."""


class BadCall(Exception):
    """A Function raises it to end the code with this complaint."""

    def __init__(self, say: Phrase) -> None:
        self.say = say


class NothingLeftToDo(Exception):
    """A Function raises it to end the code with no complaint."""


@dataclass
class Result:
    value: object = None
    printed: str = ""
    complaint: Complaint | None = None

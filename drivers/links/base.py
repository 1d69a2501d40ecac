"""The byte pipe that a driver talks through."""

from collections.abc import Callable
from typing import Protocol


class Link(Protocol):
    """Bytes arrive in order, but split and merged anywhere. A closed link can be opened again."""

    async def open(self, on_data: Callable[[bytes], None], on_lost: Callable[[], None]) -> None:
        """Raises LinkUnavailable. Both callbacks run on the event loop; `close` is not a loss."""

    async def write(self, data: bytes) -> None:
        """Raises LinkLost."""

    async def close(self) -> None:
        """Safe to call at any time, and more than once."""

"""One PDF of a print kit, described before it is drawn."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Document:
    file_name: str
    title: str
    """A Phrase."""
    pages: int
    render: Callable[[], bytes]

"""`floorbots bench`: each speed target, measured beside a baseline in the same run."""

PARTS = (
    "tracking",
    "commands",
    "moves",
    "paces",
    "starts",
    "journeys",
    "console",
    "stopping",
    "flooding",
    "missions",
    "coding",
    "process",
    "session",
    "growth",
)
"""Modules of this package. Each has a `measure(*, quick)`, plain or async, that gives `Figure`s."""

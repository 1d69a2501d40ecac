"""The venue that is a table of robots, children or toys, real or simulated."""

from controller.match.table_venue.kinds import venue_for

__all__ = ["venue_for"]

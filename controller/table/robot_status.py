"""Each robot's link, battery and tracking, for the console to show."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from controller.core.tasks import run_all
from controller.storage.table_file import TableConfig
from controller.storage.table_robots import Entry, RobotEntry
from controller.table.assignment import Assignment, players_of
from controller.table.events import RobotStatus
from controller.table.fleet import Fleet, drives_on
from drivers.base import Driver
from drivers.errors import RobotError

_LOST_AFTER_S = 2.0  # a hand that passes over a tag is no news; a guess


def first_statuses(config: TableConfig, assignment: Assignment) -> tuple[RobotStatus, ...]:
    """Before anything has been heard of them."""
    names = dict.fromkeys(assignment.values())
    return tuple(_first_status(name, config.robots[name], assignment) for name in names)


def _first_status(name: str, entry: Entry, assignment: Assignment) -> RobotStatus:
    status = RobotStatus(name, players_of(assignment, name), entry.model, entry.simulated, None)
    if isinstance(entry, RobotEntry):
        return replace(status, link="connecting", drives_on=drives_on(entry))
    return status


class StatusReader:
    def __init__(self, fleet: Fleet, assignment: Assignment) -> None:
        self._fleet = fleet
        self._assignment = assignment
        self._clock = asyncio.get_running_loop().time
        self._began_s = self._clock()
        self._batteries: dict[Driver, int | None] = {}
        """By driver, since a spare has a battery of its own."""

    def statuses(self, tried: Collection[str]) -> tuple[RobotStatus, ...]:
        """A link counts as down only once it has been `tried`."""
        names = dict.fromkeys(self._assignment.values())
        return tuple(self._status(name, name in tried) for name in names)

    async def read_batteries(self) -> None:
        async def read(driver: Driver) -> None:
            with suppress(RobotError):  # it shows as a link that is down
                self._batteries[driver] = await driver.battery_percent()

        await run_all(map(read, self._fleet.drivers.values()))

    def _status(self, name: str, tried: bool) -> RobotStatus:
        fleet = self._fleet
        entry = fleet.entries.get(name) or fleet.config.robots[name]
        status = _first_status(name, entry, self._assignment)
        if driver := fleet.drivers.get(name):
            is_down = tried and not driver.connecting
            status = replace(
                status,
                link="up" if driver.connected else "down" if is_down else "connecting",
                battery_percent=self._batteries.get(driver),
                drifts=name in fleet.unseen,
                seen_late=fleet.is_seen_late(name),
            )
        return replace(status, tracking=self._tracking(name))

    def _tracking(self, name: str) -> Literal["seen", "lost"] | None:
        if (track := self._fleet.tracks.get(name)) is None:
            return None
        recently_s = self._clock() - _LOST_AFTER_S
        if track.latest and track.latest.time_s > recently_s:
            return "seen"
        return "lost" if self._began_s < recently_s and not track.hidden_pose else None

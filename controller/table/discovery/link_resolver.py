"""Where a table's robots are today, though ports and addresses may have changed since it was saved.

No link opens until its robot is known, so no driver can command the wrong one.
"""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import Self

from controller.core.tasks import run_all, to_the_end
from controller.storage.table_robots import RobotEntry
from controller.table.devices import Devices, Found
from controller.table.discovery.candidates import Sign, sign_of
from controller.table.discovery.lamp_watch import LampWatch
from controller.table.discovery.search import Confirm, Search, asking_about_each_tag
from controller.table.discovery.survey import behind
from drivers.errors import LinkLost, LinkUnavailable, Reason, RobotError
from drivers.links.base import Link
from drivers.registry import MODELS
from drivers.scan import has_serial_number

Watching = Callable[[], AbstractContextManager[LampWatch | None]]
"""Have the cameras watch for lamps, if there are any."""

_ADDRESS = re.compile(r"[0-9A-F]{2}(:[0-9A-F]{2}){5}", re.IGNORECASE)
_WAIT_FOR_TAGS_S = 5.0


class LinkResolver:
    """`entries` are all the table's real robots; only those given a `link` are looked for."""

    def __init__(
        self,
        devices: Devices,
        entries: Mapping[str, RobotEntry],
        watching: Watching,
    ) -> None:
        self._devices = devices
        self._entries = entries
        self._watching = watching
        self._sought: list[str] = []
        self._places: dict[str, Found] = {}
        self._were: dict[str, Found | None] = {}
        """Of those whose link has ended. None once that port has been seen to go."""
        self._listed: set[Found] = set()
        """At the last look."""
        self._confirm: Confirm | None = None
        self._failures: dict[str, RobotError] = {}
        self._resolving = asyncio.Lock()

    def link(self, name: str) -> Link:
        entry = self._entries[name]
        if not _may_have_moved(entry):
            return self._devices.link(_as_saved(name, entry))
        self._sought.append(name)
        return MovableLink(self._devices, partial(self.reach, name), partial(self.doubt, name))

    def adopt(self, name: str, link: "MovableLink") -> None:
        """One that the wizard opened. Once it ends, its robot is looked for like any other."""
        if _may_have_moved(self._entries[name]):
            self._sought.append(name)
            link.reach, link.doubt = partial(self.reach, name), partial(self.doubt, name)
            if link.place:
                self._places[name] = link.place

    @property
    def may_search(self) -> bool:
        """Whether some robot may have to blink for the cameras before it can be connected."""
        return not self._places.keys() >= set(self._sought)

    def dismiss(self, name: str) -> None:
        if name in self._sought:
            self._sought.remove(name)

    async def resolve(self, confirm: Confirm | None = None) -> None:
        """Look for all that have no place. Whoever is not found fails when its link is opened.

        `confirm` is also asked later, about a cable that comes back.
        """
        async with self._resolving:
            self._confirm = confirm
            await self._resolve(confirm)

    async def reach(self, name: str) -> Found:
        """Raises RobotError."""
        async with self._resolving:
            if name not in self._places and name not in self._failures:
                await self._resolve(self._confirm)
            if name not in self._places:
                raise self._failures.pop(name, LinkLost(f"{name} is no longer playing."))
            return self._places[name]

    def doubt(self, name: str) -> None:
        """Its link has ended, and a cable may come back under another name."""
        if self._entries[name].usb and name in self._places:
            self._were[name] = self._places.pop(name)

    async def _resolve(self, confirm: Confirm | None) -> None:
        self._failures.clear()
        kinds: dict[tuple[str, str | None, str | None, str | None], list[str]] = {}
        for name in self._sought:
            if name not in self._places:
                entry = self._entries[name]
                kind = entry.model, entry.usb, entry.unit, entry.radio_name
                kinds.setdefault(kind, []).append(name)
        if not kinds:
            return
        by_radio = any(usb is None for _, usb, _, _ in kinds)
        heard = (await self._devices.scan()).robots if by_radio else await self._devices.ports()
        for (model, usb, unit, radio_name), names in kinds.items():
            free = [it for it in heard if it.model == model and not self._taken(it, names)]
            if usb and unit:
                await self._behind_hubs(names, await self._holders(usb, unit, free), confirm)
            elif usb:
                await self._on_cables(names, [it for it in free if it.usb == usb], confirm)
            else:
                namesakes = [it for it in free if it.address and it.name == radio_name]
                await self._on_the_air(names, free, namesakes, confirm)
        self._listed = set(heard)

    def _taken(self, robot: Found, names: Collection[str]) -> bool:
        others = [
            self._places.get(name) or _as_saved(name, entry)
            for name, entry in self._entries.items()
            if name not in names and (name in self._places or not entry.usb)
        ]
        return any(it.place == robot.place for it in others)

    async def _holders(self, usb: str, unit: str, ports: Sequence[Found]) -> list[Found]:
        """A unit may have moved to another bridge or dongle, so those are asked for it."""
        own = [it for it in ports if it.usb == usb]
        if len(own) == 1:
            return [replace(own[0], name=unit, unit=unit)]
        holders = []
        for port in own or ports:
            with suppress(RobotError):
                robots = await behind(self._devices, port)
                holders += [it for it in robots if (it.model, it.unit) == (port.model, unit)]
        return holders

    async def _behind_hubs(
        self, names: Sequence[str], holders: Sequence[Found], confirm: Confirm | None
    ) -> None:
        """A unit names its robot, unless it is met twice: robots on cables may share one."""
        free = [it for it in holders if not self._taken(it, names)]
        entry = self._entries[names[0]]
        alike = sum(
            (it.model, it.unit) == (entry.model, entry.unit) for it in self._entries.values()
        )
        if alike == len(free) == 1:
            self._places[names[0]] = free[0]
        else:
            await self._on_cables(names, free, confirm)

    async def _on_cables(
        self, names: Sequence[str], ports: Sequence[Found], confirm: Confirm | None
    ) -> None:
        self._were |= {it: None for it in names if it in self._were and self._were[it] not in ports}
        if len(names) == 1 and (port := self._beyond_doubt(names[0], ports)):
            self._places[names[0]] = port
            return
        if not self._were.keys().isdisjoint(names):
            await run_all(self._stop_runaway(it) for it in ports if it not in self._listed)
        errors = await self._search(names, ports, confirm)
        for name in names:
            if name not in self._places:
                enough = len(ports) >= len(names)
                self._failures[name] = errors[0] if errors else self._not_found(name, enough)

    def _beyond_doubt(self, name: str, ports: Sequence[Found]) -> Found | None:
        """A port that has just appeared may be anybody's, unless there is no way to tell."""
        if self._were.get(name) in ports:
            return self._were[name]
        usb = self._entries[name].usb or ""
        if len(ports) == 1 and has_serial_number(usb):
            return ports[0]
        with self._watching() as watch:
            if watch:
                return None
        if name in self._were:
            ports = [] if self._confirm else [it for it in ports if it not in self._listed]
        elif sum(entry.usb == usb for entry in self._entries.values()) > 1:
            return None
        return ports[0] if len(ports) == 1 else None

    async def _stop_runaway(self, port: Found) -> None:
        """Ours may be driving on, and cannot wait for a blink. No other class's is on our cable."""
        model = MODELS[port.model]
        if not model.profile.stops_without_link:
            driver = model(self._devices.link(port))
            try:
                with suppress(RobotError):
                    await driver.connect()  # which only stops it
            finally:
                await to_the_end(driver.close())

    async def _on_the_air(
        self,
        names: Sequence[str],
        heard: Sequence[Found],
        namesakes: Sequence[Found],
        confirm: Confirm | None,
    ) -> None:
        """A name proves nothing: every robot of a make may have left the factory with it."""
        saved = {name: self._entries[name].address for name in names}
        unheard = [name for name in names if all(it.address != saved[name] for it in heard)]
        strangers = [it for it in namesakes if it.address not in saved.values()]
        await self._search(unheard, strangers, confirm)
        for name, address in saved.items():
            self._places.setdefault(name, Found(self._entries[name].model, name, address=address))

    async def _search(
        self, names: Sequence[str], robots: Sequence[Found], confirm: Confirm | None
    ) -> list[RobotError]:
        """Returns why some robots could not be made to blink."""
        if not (names and robots):
            return []
        wearers = {self._entries[name].tag.tag: name for name in names}
        search = Search(self._devices, robots, wearers)
        with self._watching() as watch:
            lit = any(sign_of(it) is Sign.LAMP for it in robots)
            seen = lit and watch and await watch.wait_for(wearers, _WAIT_FOR_TAGS_S)
            await search.run(watch if seen else None, asking_about_each_tag(confirm, wearers))
        self._places |= {wearers[tag]: robot for tag, robot in search.matched.items()}
        return [error for robot, error in search.failures.items() if robot.port]

    def _not_found(self, name: str, enough_ports: bool) -> RobotError:
        if enough_ports:
            return LinkUnavailable(
                Reason.WHICH_CABLE,
                f"Several cables look alike, and {name}'s light was not seen to blink. Put it on "
                "the mat with its light uncovered. With no camera, use a terminal or the console, "
                "which can ask you.",
            )
        port = self._entries[name].port or ""
        message = f"{name} is not on {port}, or on any port like it. Plug it in and switch it on."
        return LinkUnavailable(Reason.PORT_MISSING, message, port=port)


def _as_saved(name: str, entry: RobotEntry) -> Found:
    return Found(entry.model, name, entry.port, entry.address, entry.usb, unit=entry.unit)


def _may_have_moved(entry: RobotEntry) -> bool:
    """A Mac hides Bluetooth addresses behind ones of its own, which no other computer knows."""
    portable = sys.platform != "darwin" and _ADDRESS.fullmatch(entry.address or "")
    return bool(entry.usb or (entry.radio_name and not portable))


class MovableLink:
    """A link that asks `reach` where to go each time it is opened, and calls `doubt` as it ends."""

    def __init__(
        self, devices: Devices, reach: Callable[[], Awaitable[Found]], doubt: Callable[[], None]
    ) -> None:
        self.reach = reach
        self.doubt = doubt
        self.place: Found | None = None
        """While it is open."""
        self._devices = devices
        self._link: Link | None = None

    @classmethod
    def to(cls, devices: Devices, robot: Found) -> Self:
        """It goes only there, until a resolver adopts it."""
        return cls(devices, lambda: asyncio.sleep(0, robot), lambda: None)

    async def open(self, on_data: Callable[[bytes], None], on_lost: Callable[[], None]) -> None:
        def lost() -> None:
            self._end()
            on_lost()

        await self.close()
        place = await self.reach()
        self._link = self._devices.link(place)
        await self._link.open(on_data, lost)
        self.place = place

    async def write(self, data: bytes) -> None:
        if self._link is None:
            raise LinkLost()
        await self._link.write(data)

    async def close(self) -> None:
        link, self._link = self._link, None
        if link:
            self._end()
            await link.close()

    def _end(self) -> None:
        self.place = None
        self.doubt()

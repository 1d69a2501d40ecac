"""A scan that also asks each likely port what is on it. Nothing on the air is connected to."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from controller.core.phrase import Phrase
from controller.core.tasks import run_all
from controller.motion.causes import link_words
from controller.motion.faults import NeedsPerson
from controller.table.devices import Devices, Found, Scan
from controller.table.discovery.candidates import candidates
from drivers.errors import Reason, RobotError
from drivers.lamp import Lamp
from drivers.registry import MODELS

_MICROBIT = "0d28:0204"
_HOW_TO_FLASH = "'floorbots flash' prepares them."


class NeedsFlashing(NeedsPerson):
    """A micro:bit may lack our program."""


async def survey(devices: Devices, but_for: Collection[Found] = ()) -> Scan:
    """A cable's robot is listed once, as its true model, and a hub as the robots behind it.

    `but_for` are connected, and are left alone.
    """
    taken = {it.place for it in but_for}
    ports: dict[str, list[Found]] = {}
    for robot in await devices.ports():
        if robot.port and robot.place not in taken:
            ports.setdefault(robot.port, []).append(robot)
    answers: dict[str | None, Scan] = {}

    async def ask(port: str) -> None:
        answers[port] = await _on_port(devices, ports[port])

    async def listen() -> None:
        answers[None] = await devices.scan()

    await run_all([listen(), *map(ask, ports)])
    scan, wired = answers[None], [robot for port in ports for robot in answers[port].robots]
    robots = [*wired, *(it for it in scan.robots if not it.port)]
    return Scan(
        [it for it in robots if it.place not in taken],
        [*scan.problems, *(problem for port in ports for problem in answers[port].problems)],
    )


async def behind(devices: Devices, port: Found) -> list[Found]:
    """The robots that answer through the bridge or dongle on that port. Raises RobotError."""
    return [
        replace(port, model=it.model, name=it.unit, unit=it.unit)
        for it in await devices.hub(port).units()
        if it.model in MODELS
    ]


async def _on_port(devices: Devices, guesses: Sequence[Found]) -> Scan:
    hubs = {hub: it for it in reversed(guesses) if (hub := MODELS[it.model].hub)}
    direct = [it for it in guesses if not MODELS[it.model].hub]
    problems = []
    for port in hubs.values():
        try:
            robots = await behind(devices, port)
            return Scan(robots, [] if robots else [_nobody_behind(port)])
        except RobotError as error:
            problems.append(_no_hub(port, error))
    if len(guesses) > 1 and (robot := await _answering(devices, direct)):
        return Scan([robot])
    # A silent robot may only be switched off, so the likeliest model stands.
    return Scan([] if hubs else [it.found for it in candidates(direct)], problems)


async def _answering(devices: Devices, guesses: Sequence[Found]) -> Found | None:
    for candidate in candidates(guesses):
        if words := candidate.words:
            try:
                async with Lamp(devices.link(candidate.found), words):
                    return candidate.found
            except RobotError:
                continue
    return None


def _is_microbit(port: Found) -> bool:
    return (port.usb or "").startswith(_MICROBIT)


def _no_hub(port: Found, error: RobotError) -> NeedsPerson:
    if error.reason is Reason.NOT_FLASHED:
        words = Phrase(
            "The micro:bit at {port} is not a radio bridge. Plug in the bridge, or prepare one. "
            "Four buggies need five micro:bits.",
            port=port.port,
        )
        return NeedsFlashing(words.with_terminal_hint(_HOW_TO_FLASH))
    if error.reason is Reason.TWINS:
        words = Phrase(
            "Two buggies show the same name. Swap the micro:bit of one with the bridge's, and "
            "flash both again."
        )
    else:
        title = "micro:bit" if _is_microbit(port) else MODELS[port.model].profile.title
        words = link_words(title, error)
    return NeedsPerson(words, detail=str(error))


def _nobody_behind(port: Found) -> NeedsPerson:
    if _is_microbit(port):
        words = Phrase(
            "No buggy answers the bridge at {port}. Switch them on. Each needs a prepared "
            "micro:bit of its own. If one shows nothing, take it out of the buggy and put it back.",
            port=port.port,
        )
        return NeedsFlashing(words.with_terminal_hint(_HOW_TO_FLASH))
    words = Phrase(
        "No robot answers at {port}. Switch them on, and check that they are paired with that "
        "dongle.",
        port=port.port,
    )
    return NeedsPerson(words)

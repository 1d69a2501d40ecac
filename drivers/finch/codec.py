"""Finch 2's packets, after BirdBrain's protocol notes and micro:bit V2 firmware.

Each begins with its channel. Integers are big-endian, and only its length says what a reply is.
"""

import bisect
import math
import struct
from dataclasses import dataclass

from drivers.base import Colour

COMMANDS, REPLIES = 2, 3

TICKS_PER_MM = 4.97
TICKS_PER_DEG = 4.335
_MOST_TICKS = 0xFFFFFF
_FORWARD = 0x80
_LAMPS = 5  # the beak, and four in the tail
_SHORTEST_TONE_MS = 11  # V2 firmware ignores anything shorter
_V2_MARK = b"\x22"
_NOT_A_FINCH = (0x00, 0x03, 0xFF)  # a Hummingbird gives 3, and a lone micro:bit either other
_BATTERY_STEPS = (40, 55, 100)  # at which V2 firmware turns the raw reading into a level
_BOTH_BUTTONS = 0x30
_TAIL_SLOPE = math.radians(40)
_HALF_G = 32

_MOTORS = bytes((COMMANDS, 0xD2, 0x40))
STOP_WHEELS = _MOTORS + bytes(8)
GET_VERSION = bytes((COMMANDS, 0xD4))
STOP_REPORTS = bytes((COMMANDS, 0x62, 0x73))


@dataclass(frozen=True)
class Version:
    v2: bool
    """Which micro:bit is in the tail."""
    in_a_finch: bool


@dataclass(frozen=True)
class Report:
    busy: bool
    ticks: tuple[int, int]
    battery_level: int
    """From 0, "charge it now", to 3, full."""
    button: bool
    tilted: bool
    """By over 60 degrees."""


def start_reports(*, v2: bool) -> bytes:
    return bytes((COMMANDS, 0x62, 0x70 if v2 else 0x67))


def drive(distance_mm: float, speed: int) -> bytes | None:
    return _move(distance_mm * TICKS_PER_MM, speed, distance_mm > 0, distance_mm > 0)


def rotate(left_deg: float, speed: int) -> bytes | None:
    return _move(left_deg * TICKS_PER_DEG, speed, left_deg < 0, left_deg > 0)


def light(colour: Colour) -> bytes:
    return _lamps(colour) + bytes(4)


def tone(colour: Colour, pitch_hz: int, duration_s: float) -> bytes:
    """The one command for the buzzer also sets every lamp."""
    period_us = min(max(round(1e6 / max(pitch_hz, 1)), 1), 0xFFFF)
    duration_ms = min(max(round(1000 * duration_s), _SHORTEST_TONE_MS), 0xFFFF)
    return _lamps(colour) + struct.pack(">HH", period_us, duration_ms)


def decode(packet: bytes, *, v2: bool) -> Version | Report | None:
    """`v2` is the layout that was asked for."""
    channel, data = packet[:1], packet[1:]
    if channel != bytes((REPLIES,)):
        return None
    if len(data) >= 3 and data[3:] in (b"", _V2_MARK):
        return Version(v2=len(data) == 4, in_a_finch=data[2] not in _NOT_A_FINCH)
    if len(data) != 20:
        return None
    y, z = struct.unpack_from("bb", data, 14)
    return Report(
        busy=bool(data[4] & 0x80),
        ticks=(int.from_bytes(data[7:10], signed=True), int.from_bytes(data[10:13], signed=True)),
        battery_level=data[6] & 3 if v2 else bisect.bisect(_BATTERY_STEPS, data[6]),
        button=data[16] & _BOTH_BUTTONS != _BOTH_BUTTONS,
        tilted=abs(y * math.sin(_TAIL_SLOPE) + z * math.cos(_TAIL_SLOPE)) < _HALF_G,
    )


def _lamps(colour: Colour) -> bytes:
    return bytes((COMMANDS, 0xD0, *_LAMPS * colour))


def _move(exact_ticks: float, speed: int, *forward: bool) -> bytes | None:
    """None if it rounds to no ticks, which a Finch would take for "for ever"."""
    if not abs(exact_ticks) <= _MOST_TICKS:
        raise ValueError(f"A Finch cannot count {exact_ticks} ticks in one move")
    ticks = round(abs(exact_ticks))
    if ticks == 0:
        return None
    return _MOTORS + b"".join(bytes((speed | _FORWARD * it,)) + ticks.to_bytes(3) for it in forward)

"""Dash's packets, as the compiled codec in Wonder Workshop's WonderPy makes and reads them.

Each begins with its channel. A write holds several commands, each an opcode and data of a fixed
size, and the maker fills it up with zeros.
"""

import math
import struct
from dataclasses import dataclass

from drivers.base import Colour

COMMANDS, STATUS, WHEELS = 2, 3, 6
PACKET_BYTES = 21

_FROM_MEASURED_POSE = 0x80  # and not eased, as morseapi sends it: easing is faster in the middle
_BACKWARD, _EITHER_WAY = 1, 2
_MOST_MM, _MOST_CENTIRADIANS, _MOST_MS = 0x1FFF, 0x7FF, 0xFFFF
_USUAL_TURN_RAMP = 245  # 900 degrees a second each second
_CHEST, _LEFT_EAR, _RIGHT_EAR = 0x03, 0x0B, 0x0C
_QUEUE_SLOT, _BATTERY_SLOT = 1, 2
_ALL_DONE = 255

RESET_ORIGIN = b"\x17" + bytes(8)
CENTRE_HEAD = b"\x06\x00\x00\x07\x00\x00"
HUSH = b"\x1a"
QUICKEN_LINK = b"\xc9\x0c\x0c"  # asks for a connection interval of 12 ms


@dataclass(frozen=True)
class Status:
    """The last two are None in a report that has no slot for them."""

    button: bool
    picked_up: bool
    bumped: bool
    busy: bool | None
    battery: int | None


@dataclass(frozen=True)
class Wheels:
    ticks: tuple[int, int]


def packet(*commands: bytes) -> bytes:
    return b"".join((bytes((COMMANDS,)), *commands)).ljust(PACKET_BYTES, b"\0")


def drive(distance_mm: float, duration_s: float, aim_deg: float = 0.0) -> bytes | None:
    """Told nothing else, a Dash might turn round to reach a place behind it."""
    aim, travel = math.radians(aim_deg), _BACKWARD if distance_mm < 0 else _EITHER_WAY
    return _pose(distance_mm * math.cos(aim), distance_mm * math.sin(aim), aim, duration_s, travel)


def rotate(left_deg: float, duration_s: float) -> bytes | None:
    """The maker says that anticlockwise is positive; morseapi says the opposite."""
    return _pose(0, 0, math.radians(left_deg), duration_s, _EITHER_WAY)


def stand_still(braking_cm_s2: int) -> bytes:
    """A velocity of nothing, which takes effect at once. A pose of nothing would be queued."""
    return bytes((0x25, 0, 0, 0, braking_cm_s2 & 0xFF, _USUAL_TURN_RAMP, braking_cm_s2 >> 8))


def light(colour: Colour) -> bytes:
    return b"".join(bytes((lamp, *colour)) for lamp in (_CHEST, _LEFT_EAR, _RIGHT_EAR))


def sound(clip: str, volume_percent: int) -> bytes:
    return struct.pack("B14sBB", 0x18, clip.encode("ascii"), 0x0E, volume_percent)


def decode(packet: bytes) -> Status | Wheels | None:
    if len(packet) != PACKET_BYTES:
        return None
    channel, data = packet[0], packet[1:]
    if channel == WHEELS:
        return Wheels(struct.unpack_from("<HH", data, 14))
    if channel != STATUS:
        return None
    slots = {data[start + 3]: data[start : start + 3] for start in (12, 16)}
    queue, battery = slots.get(_QUEUE_SLOT), slots.get(_BATTERY_SLOT)
    return Status(
        button=bool(data[8] & 0xF0),
        picked_up=bool(data[11] & 0x04),
        bumped=bool(data[11] & 0x08),
        busy=None if queue is None else queue[0] != _ALL_DONE,
        battery=None if battery is None else int.from_bytes(battery[1:], "little"),
    )


def _pose(
    ahead_mm: float, left_mm: float, radians: float, duration_s: float, travel: int
) -> bytes | None:
    """None if it rounds to no move. Values out of range would wrap round to another move."""
    if not (math.hypot(ahead_mm, left_mm) <= _MOST_MM and abs(100 * radians) <= _MOST_CENTIRADIANS):
        raise ValueError("A Dash goes at most 8191 mm, or turns 1172 degrees, in one move")
    x, y, theta = round(ahead_mm) & 0x3FFF, round(left_mm) & 0x3FFF, round(100 * radians) & 0xFFF
    if not (x or y or theta):
        return None
    return struct.pack(
        ">BBBBHBBB",
        0x23,
        x & 0xFF,
        y & 0xFF,
        theta & 0xFF,
        min(round(1000 * duration_s), _MOST_MS),
        x >> 8 | (theta >> 8 & 3) << 6,
        y >> 8 | theta >> 10 << 6,
        _FROM_MEASURED_POSE | travel,
    )

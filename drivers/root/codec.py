"""Root's packets, after iRobot's root-robot-ble-protocol.

Always 20 bytes: device, command, id, 16 bytes of big-endian payload, CRC-8.
"""

import struct
from enum import Enum
from typing import NamedTuple

from drivers.base import Alarm, Colour

PACKET_BYTES = 20
_MAIN_BOARD = b"\xa5"


class Topic(Enum):
    """Device and command. A reply has its request's topic and id."""

    VERSIONS = (0, 0)
    STOP_AND_RESET = (0, 3)
    BUTTON_EVENT = (0, 4)
    DISABLE_EVENTS = (0, 9)
    OLD_STALL_EVENT = (0, 29)  # early Create 3 firmware
    DRIVE = (1, 8)
    ROTATE = (1, 12)
    STALL_EVENT = (1, 29)
    LIGHT = (3, 2)
    COLOUR_EVENT = (4, 2)
    NOTE = (5, 0)
    BUMPER_EVENT = (12, 0)
    BATTERY_EVENT = (14, 0)
    BATTERY = (14, 1)
    TOUCH_EVENT = (17, 0)
    CLIFF_EVENT = (20, 0)


_TOPICS = {bytes(topic.value): topic for topic in Topic}


class Command(NamedTuple):
    topic: Topic
    payload: bytes = b""


class Packet(NamedTuple):
    topic: Topic
    id: int
    payload: bytes


STOP_AND_RESET = Command(Topic.STOP_AND_RESET)
GET_VERSIONS = Command(Topic.VERSIONS, _MAIN_BOARD)
GET_BATTERY = Command(Topic.BATTERY)
SILENCE_COLOUR_SENSOR = Command(Topic.DISABLE_EVENTS, bytes(15) + b"\x10")


def drive(distance_mm: float) -> Command:
    return Command(Topic.DRIVE, struct.pack(">i", round(distance_mm)))


def rotate(left_deg: float) -> Command:
    """On the wire, clockwise is positive."""
    return Command(Topic.ROTATE, struct.pack(">i", round(-10 * left_deg)))


def light(colour: Colour) -> Command:
    return Command(Topic.LIGHT, bytes((any(colour), *colour)))


def note(pitch_hz: int, duration_s: float) -> Command:
    duration_ms = min(max(round(1000 * duration_s), 1), 0xFFFF)  # 0 would mean "cancel"
    return Command(Topic.NOTE, struct.pack(">IH", pitch_hz, duration_ms))


def crc8(data: bytes | bytearray) -> int:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1) ^ 0x107 if crc & 0x80 else crc << 1
    return crc


def encode(command: Command, packet_id: int) -> bytes:
    body = struct.pack("BBB16s", *command.topic.value, packet_id, command.payload)
    return body + bytes([crc8(body)])


def battery_percent(packet: Packet) -> int:
    return packet.payload[6]


def alarm(packet: Packet) -> Alarm | None:
    """Bumper, cliff and stall events also come when the trouble ends; those are no alarm."""
    state, cause = packet.payload[4:6]
    match packet.topic:
        case Topic.BUTTON_EVENT:
            return Alarm.BUTTON
        case Topic.BUMPER_EVENT if state:
            return Alarm.BUMP
        case Topic.CLIFF_EVENT if state:
            return Alarm.CLIFF
        case Topic.STALL_EVENT | Topic.OLD_STALL_EVENT if cause and state in (0, 1):  # 2: marker
            return Alarm.STALL
    return None


class Decoder:
    """Packets have no start marker, so after noise it slides on until one fits."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[Packet]:
        self._buffer += data
        packets = []
        while len(self._buffer) >= PACKET_BYTES:
            packet = _parse(bytes(self._buffer[:PACKET_BYTES]))
            if packet:
                packets.append(packet)
            del self._buffer[: PACKET_BYTES if packet else 1]
        return packets


def _parse(raw: bytes) -> Packet | None:
    # The CRC alone would pass one window of noise in 256, and every run of zeros.
    topic = _TOPICS.get(raw[:2])
    if topic is None or (topic is Topic.VERSIONS and raw[3:4] != _MAIN_BOARD):
        return None
    return Packet(topic, raw[2], raw[3:-1]) if crc8(raw[:-1]) == raw[-1] else None

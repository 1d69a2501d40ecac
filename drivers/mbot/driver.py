"""A stock mBot keeps its last speeds for ever, so this driver is its only watchdog.

Acknowledgements do not say what they acknowledge, so they are counted against the commands in
flight. When one is overdue the count means nothing, and the robot's parser may be stuck in a cut
frame. The driver then resynchronises: it flushes the parser, stops the wheels and asks for the
version, whose reply carries an index and so marks the point from which counting is sound again.
Connecting is the same procedure with more patience.
"""

import asyncio
import itertools
from collections import deque
from dataclasses import dataclass

from drivers.base import Colour, Profile, WheelDriver
from drivers.lamp import LampWords
from drivers.linked import LinkedDriver
from drivers.links.base import Link
from drivers.links.ble import Advert, BleUart
from drivers.links.timing import cancel, now_s
from drivers.mbot import codec
from drivers.settings import Settings

_STOPPED = (0, 0)
_STOP = codec.wheels(*_STOPPED)
_REPLY_S = 0.6  # a guess: over twice a slow BLE round trip
_TRIES = 3
_CONNECT_TRIES = 9  # opening a port can restart the board: 2.1 s, plus its bootloader
_REPEAT_S = 0.5  # unchanged speeds are sent again only to notice a dead link
_TONE_STRETCH = 1.5  # a 500 ms tone blocked the firmware for 645 ms in an AVR emulator


@dataclass(eq=False)
class _Sent:
    due_s: float
    holds_wheels: bool
    """New speeds wait until this is acknowledged."""
    acknowledged: bool = False


class MBot(LinkedDriver, WheelDriver):
    profile = Profile(
        model="mbot",
        title="Makeblock mBot",
        turning_circle_mm=215,  # an estimate from its 170 x 130 mm outline
        track_mm=115,
        top_speed_mm_s=450,  # a guess
        tag_mm=80,
        tag_height_mm=95,
        stops_without_link=False,
        motors_plug_in=True,
        flat_top=False,
        tag_mount="On the printed stand.",
        if_link_drops="It keeps driving: use it on the floor only.",
        verified="Vectors recorded from the maker's firmware in an AVR emulator; our emulator.",
    )
    baud = 115200
    usb_ids = ((0x1A86, 0x7523),)  # a CH340, as on many other boards
    advert = Advert(name_prefix="Makeblock")
    lamp = LampWords(
        question=codec.FLUSH + codec.get_version(codec.QUERY_INDEXES[0]),
        is_answer=lambda heard: any(
            not isinstance(reply, codec.Ack) and isinstance(reply.value, str)
            for reply in codec.Decoder().feed(heard)
        ),
        light=codec.light,
        resting=(10, 10, 10),
    )
    ble = BleUart(
        service="0000ffe1-0000-1000-8000-00805f9b34fb",
        write="0000ffe3-0000-1000-8000-00805f9b34fb",
        notify="0000ffe2-0000-1000-8000-00805f9b34fb",
        prefers_response=False,  # commands are acknowledged anyway, and a stop must not wait
    )

    def __init__(self, link: Link, settings: Settings | None = None) -> None:
        super().__init__(link, settings)
        self._decoder = codec.Decoder()
        self._wanted = self._told = _STOPPED
        self._told_at_s = 0.0
        self._last_wheels: _Sent | None = None
        self._in_flight: deque[_Sent] = deque()
        self._expiry: asyncio.TimerHandle | None = None
        self._overdue: asyncio.TimerHandle | None = None
        self._indexes = itertools.cycle(codec.QUERY_INDEXES)
        self._resync_index: int | None = None
        self._resync_stop_acknowledged = False
        self._tries_left = 0

    def set_wheels(self, left: float, right: float, for_s: float) -> None:
        self._require_link()
        left, right, for_s = self._within_limits(left, right, for_s)
        cancel(self._expiry)
        self._wanted = (_duty(left), _duty(right)) if for_s > 0 else _STOPPED
        if self._wanted == _STOPPED:
            if self._told != _STOPPED:
                self._halt()
            return
        self._expiry = asyncio.get_running_loop().call_later(for_s, self._halt)
        self._update_wheels()

    async def light(self, colour: Colour) -> None:
        self._require_link()
        frame = codec.light(colour)
        for _ in range(_TRIES):
            await self._until(self._only_wheels_in_flight)
            if await self._exchange(frame, holds_wheels=False):
                return
        self._give_up()
        raise self._lost_error()

    async def beep(self, pitch_hz: int, duration_s: float) -> None:
        """Stays silent while the wheels run, because a tone makes the firmware deaf to a stop."""
        self._require_link()
        await self._until(lambda: self._wanted != _STOPPED or self._idle())
        if self._wanted == _STOPPED:
            frame = codec.tone(pitch_hz, duration_s)
            await self._exchange(frame, holds_wheels=True, busy_s=duration_s * _TONE_STRETCH)

    async def battery_percent(self) -> None:
        self._require_link()

    def _may_drive_on(self) -> bool:
        return self._told != _STOPPED or not self._idle()

    def _idle(self) -> bool:
        return not self._in_flight and self._resync_index is None

    def _only_wheels_in_flight(self) -> bool:
        """A pilot that steers on every frame never leaves the line idle."""
        return self._resync_index is None and set(self._in_flight) <= {self._last_wheels}

    def _update_wheels(self) -> None:
        if self._wanted == _STOPPED or self._resync_index is not None:
            return
        if self._wanted != self._told:
            if not any(sent.holds_wheels for sent in self._in_flight):
                self._send_wheels(holds_wheels=True)
        elif self._idle() and now_s() - self._told_at_s >= _REPEAT_S:
            self._send_wheels(holds_wheels=False)

    def _send_wheels(self, *, holds_wheels: bool) -> None:
        self._told, self._told_at_s = self._wanted, now_s()
        self._last_wheels = self._send(codec.wheels(*self._wanted), holds_wheels)

    def _halt(self) -> None:
        cancel(self._expiry)
        self._wanted = _STOPPED
        if self._resync_index is not None:
            return  # that sends stops until one is acknowledged
        if not self.connected:
            self._outbox.put(codec.FLUSH + _STOP)
        elif self._told != _STOPPED or self._last_wheels not in self._in_flight:
            # One stop in flight is enough. A pile of them behind a tone would overflow the
            # robot's buffer, and a cut stop frame turns the next header into full speed.
            self._send_wheels(holds_wheels=self._told != _STOPPED)

    async def _confirm_halt(self) -> None:
        await self._until(self._idle)

    async def _exchange(self, frame: bytes, *, holds_wheels: bool, busy_s: float = 0.0) -> bool:
        """Whether the command was acknowledged."""
        sent = self._send(frame, holds_wheels, busy_s)
        await self._until(lambda: sent not in self._in_flight)
        return sent.acknowledged

    def _send(self, frame: bytes, holds_wheels: bool, busy_s: float = 0.0) -> _Sent:
        due_s = now_s() + busy_s + _REPLY_S
        sent = _Sent(max([due_s, *(ahead.due_s for ahead in self._in_flight)]), holds_wheels)
        self._in_flight.append(sent)
        self._outbox.put(frame)
        self._watch(self._in_flight[0].due_s)
        return sent

    def _watch(self, due_s: float) -> None:
        cancel(self._overdue)
        self._overdue = asyncio.get_running_loop().call_at(due_s, self._resync)

    def _resync(self) -> None:
        if self._tries_left == 0:
            self._stop_resyncing()
            return
        self._tries_left -= 1
        self._in_flight.clear()
        self._told = _STOPPED
        self._resync_index = next(self._indexes)
        self._resync_stop_acknowledged = False
        self._outbox.clear()
        self._outbox.put(codec.FLUSH + _STOP + codec.get_version(self._resync_index))
        self._watch(now_s() + _REPLY_S)
        self._wake()

    def _stop_resyncing(self) -> None:
        if self.connected:
            self._lose()
        else:
            self._overdue = None
            self._wake()

    def _receive(self, data: bytes) -> None:
        for reply in self._decoder.feed(data):
            if self._resync_index is not None:
                self._continue_resync(reply)
            elif isinstance(reply, codec.Ack) and self._in_flight:
                self._in_flight.popleft().acknowledged = True
                cancel(self._overdue)
                if self._in_flight:
                    self._watch(self._in_flight[0].due_s)
        self._update_wheels()

    def _continue_resync(self, reply: codec.Reply) -> None:
        if isinstance(reply, codec.Ack):
            self._resync_stop_acknowledged = True
        elif reply.index != self._resync_index:
            self._resync_stop_acknowledged = False  # that belonged to an earlier try
        elif self._resync_stop_acknowledged and isinstance(reply.value, str):
            self._resync_index = None
            self._tries_left = _TRIES
            cancel(self._overdue)

    async def _greet(self) -> bool:
        self._decoder = codec.Decoder()
        self._tries_left = _CONNECT_TRIES
        self._resync()
        await self._until(lambda: self._idle() or self._overdue is None)
        return self._idle()

    def _no_answer_message(self) -> str:
        return (
            "The device does not answer like an mBot. Check that this is the mBot's port or "
            "address and that it is switched on. If it runs a pupil's program, restore the "
            "factory firmware with mBlock. The mBot2 and the Ranger are not supported."
        )

    def _forget(self) -> None:
        cancel(self._expiry)
        cancel(self._overdue)
        self._wanted = self._told = _STOPPED
        self._in_flight.clear()
        self._resync_index = None


def _duty(effort: float) -> int:
    return round(codec.FULL_DUTY * effort)

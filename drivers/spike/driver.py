"""The stock firmware has no message for a motor, so we upload a program and give that orders.

A tunnel message can crash a hub on which no program runs. So orders go out only while the
program's reports keep coming, and at any other time a stop is the hub's own "stop program".
"""

import asyncio
import itertools
import math
from contextlib import suppress

from drivers.base import AimingDriver, Alarm, Colour, Profile, Sentence
from drivers.errors import LinkLost, LinkUnavailable, Reason, RobotError
from drivers.linked import LinkedDriver, LookAlike
from drivers.links.base import Link
from drivers.links.ble import WRITE_BYTES, Advert, BleUart
from drivers.links.tasks import spawn
from drivers.settings import Amount, Choice, Settings
from drivers.spike import codec, orders
from drivers.spike.codec import Kind, Message
from drivers.spike.orders import Job, Order, Report, State

# Guesses, unless a line gives another origin.
_REPLY_S = 1.0
_STORE_S = 3.0  # a chunk's writes, 27 at most, on a slow link, then the hub's flash memory
_BOOT_S = 4.0  # the hub compiles the program
_TRIES = 3
_CHUNK_BYTES = 512  # writes get no response, so only a chunk's answer holds us back
_REPEAT_S = 0.25  # a quarter of the silence that stops the program's wheels
_SILENT_REPEATS = 10  # six of its reports
_TELEMETRY_MS = 1000
_MOVE_GRACE_S = 3.0
_AIM_S = 0.09  # what the program's ramps add to any move
_FASTEST_DEG_S = 600  # LEGO's slowest motor makes 660
_SERVICE = "0000fd02-0000-1000-8000-00805f9b34fb"
_MOTOR_OR_SENSOR = rb"\x97\x03\x02"  # LEGO's company id, then their product group


class Spike(LinkedDriver, AimingDriver):
    profile = Profile(
        model="spike",
        title="LEGO SPIKE Prime",
        turning_circle_mm=210,  # an estimate for a base of about 140 x 155 mm
        track_mm=112,  # an estimate: 14 studs
        top_speed_mm_s=170,  # our choice
        tag_mm=80,
        tag_height_mm=110,  # an estimate
        stops_without_link=True,
        motors_plug_in=True,
        tag_mount="On a level plate of bricks above the axle, clear of the hub's buttons.",
        if_link_drops="Our program on the hub stops the wheels after a second of silence.",
        verified="Frames match LEGO's sample code; our program ran in MicroPython on a faked hub.",
    )
    advert = Advert(_SERVICE, not_maker_data=_MOTOR_OR_SENSOR)  # names are the owner's choice
    look_alike = LookAlike(
        advert.fits_relative,
        Sentence(
            "A LEGO Education motor, sensor or controller with its own Bluetooth is in range. "
            "floorbots cannot drive it. A LEGO robot needs a SPIKE Prime hub."
        ),
    )
    ble = BleUart(
        service=_SERVICE,
        write="0000fd02-0001-1000-8000-00805f9b34fb",
        notify="0000fd02-0002-1000-8000-00805f9b34fb",
        prefers_response=False,
        long_writes=True,
    )
    speeds = (0.5, 1.6)
    lamp = None  # only a program can light it, and that would cost a stranger a slot
    settings = (
        Choice("left_motor", orders.PORTS),
        Choice("right_motor", orders.PORTS, unlike="left_motor"),
        Amount("wheel_mm", 20, 200, default=56),  # the kit's
        Amount("track_mm", 50, 200, default=profile.track_mm),
        Amount("slot", 0, 19, whole=True),  # no default: giving it is the leave to overwrite it
    )
    cure_for_no_answer = (
        "LEGO Education's motors and sensors that have their own Bluetooth cannot play. If it is "
        "a hub, switch it off and on, then try again."
    )

    def __init__(self, link: Link, settings: Settings | None = None) -> None:
        super().__init__(link, settings)
        self._ports = str(self._settings["left_motor"]), str(self._settings["right_motor"])
        self._slot = int(self._settings["slot"])
        self._deg_per_mm = 360 / (math.pi * float(self._settings["wheel_mm"]))
        self._speed_deg_s = min(
            round(self.profile.top_speed_mm_s * self._deg_per_mm), _FASTEST_DEG_S
        )
        self._decoder = codec.Decoder()
        self._chunk_bytes = _CHUNK_BYTES
        self._packet_bytes = WRITE_BYTES
        self._request = codec.GET_INFO
        self._reply: Message | None = None
        self._numbers = itertools.count(1)
        self._orders: dict[Job, Order] = {}  # the latest of each job
        self._started = False  # whether a report can be from the program that we uploaded
        self._report: Report | None = None  # None unless that program is running
        self._silent_repeats = 0
        self._battery_percent: int | None = None
        self._keeper: asyncio.Task[None] | None = None

    async def drive(self, distance_mm: float, aim_deg: float = 0.0) -> None:
        if not aim_deg or await self._aim(aim_deg):
            await self._move(distance_mm, distance_mm)

    async def turn(self, angle_deg: float) -> None:
        await self._move(*self._spin_mm(angle_deg))

    async def light(self, colour: Colour) -> None:
        self._require_link()
        self._order(Job.LIGHT, orders.colour_number(colour))
        await self._outbox.flush(_REPLY_S)
        self._require_link()

    async def beep(self, pitch_hz: int, duration_s: float) -> None:
        self._require_link()
        order = self._order(Job.BEEP, pitch_hz, max(1, round(1000 * duration_s)))
        await self._until(lambda: self._is_over(order), _TRIES * _REPLY_S)
        await self._until(lambda: False, duration_s)

    async def battery_percent(self) -> int | None:
        self._require_link()
        await self._until(lambda: self._battery_percent is not None, _TRIES * _TELEMETRY_MS / 1000)
        return self._battery_percent

    def _spin_mm(self, angle_deg: float) -> tuple[float, float]:
        arc_mm = math.radians(angle_deg) * float(self._settings["track_mm"]) / 2
        return -arc_mm, arc_mm

    def _order_move(self, left_mm: float, right_mm: float) -> Order:
        self._require_link()
        left_deg, right_deg = (round(mm * self._deg_per_mm) for mm in (left_mm, right_mm))
        speed_deg_s = min(round(self.speed * self._speed_deg_s), _FASTEST_DEG_S)
        return self._order(Job.MOVE, left_deg, right_deg, None if self.speed == 1 else speed_deg_s)

    def _lasts_s(self, move: Order) -> float:
        return abs(move.first) / (move.speed_deg_s or self._speed_deg_s)

    async def _aim(self, angle_deg: float) -> bool:
        """Allow a small turn its time, rather than await its report. False if it was stopped."""
        order = self._order_move(*self._spin_mm(angle_deg))
        for_s = _AIM_S + self._lasts_s(order)
        try:
            return not await self._until(lambda: self._orders.get(Job.MOVE) != order, for_s)
        except asyncio.CancelledError:
            self._halt()
            raise

    async def _move(self, left_mm: float, right_mm: float) -> None:
        order = self._order_move(left_mm, right_mm)
        try:
            within_s = _MOVE_GRACE_S + 2 * self._lasts_s(order)
            await self._until(lambda: self._is_over(order), within_s)
        finally:
            if not self._is_over(order):  # cancelled, or overdue
                self._halt()
        if self._report and self._report.has_begun(order):
            self._raise_fault(self._report.state, RobotError)

    def _order(
        self, job: Job, first: int, second: int = 0, speed_deg_s: int | None = None
    ) -> Order:
        order = self._orders[job] = Order(job, next(self._numbers), first, second, speed_deg_s)
        self._tunnel(order)
        self._wake()
        return order

    def _is_over(self, order: Order) -> bool:
        replaced = self._orders.get(order.job) != order
        return replaced or (self._report is not None and self._report.has_finished(order))

    def _tunnel(self, order: Order) -> None:
        if self._report is not None:
            self._send(codec.tunnel(order.encode()))

    def _send(self, message: Message) -> None:
        """Only a chunk is long. The rest are queued whole, so that a stop cannot cut one short."""
        frame = codec.encode(message)
        size = self._packet_bytes if message.kind == Kind.CHUNK else len(frame)
        for start in range(0, len(frame), size):
            self._outbox.put(frame[start : start + size])

    async def _ask(self, request: Message, within_s: float, tries: int = 1) -> Message | None:
        self._request, self._reply = request, None
        for _ in range(tries):
            self._send(request)
            if await self._until(lambda: self._reply is not None, within_s):
                break
        return self._reply

    async def _greet(self) -> bool:
        self._decoder = codec.Decoder()
        info = await self._ask(codec.GET_INFO, _REPLY_S, _TRIES)
        if info is None:
            return False
        self._chunk_bytes = min(_CHUNK_BYTES, codec.largest_chunk_bytes(info))
        self._packet_bytes = max(WRITE_BYTES, codec.largest_packet_bytes(info))
        self._raise_fault(await self._launch(), LinkUnavailable)
        await self._ask(codec.telemetry_every(_TELEMETRY_MS), _REPLY_S, _TRIES)
        self._keeper = spawn(self._keep_running())
        return True

    async def _launch(self) -> State:
        """Always uploads: since last time, a pupil may have put a program of theirs in the slot."""
        program = orders.program(*self._ports, self._speed_deg_s)
        steps = [
            *codec.upload(program, self._slot, self._chunk_bytes),
            codec.start_program(self._slot),
        ]
        for _ in range(_TRIES):  # from the top, since a chunk sent twice would be stored twice
            self._note_end()
            # A refusal of these two may only mean that there was nothing to stop or to clear.
            await self._ask(codec.stop_program(self._slot), _REPLY_S, _TRIES)
            await self._ask(codec.clear_slot(self._slot), _STORE_S)
            for step in steps:
                if not codec.accepted(await self._ask(step, _STORE_S)):
                    break
            else:
                self._started = True
                await self._until(lambda: self._report is not None, _BOOT_S)
                if self._report is not None:
                    return self._report.state
        return State.ERROR

    def _raise_fault(self, state: State, error: type[RobotError]) -> None:
        if state is State.UNPLUGGED:
            ports = f"They should be in ports {' and '.join(self._ports)}."
            raise error(Reason.NO_MOTOR, ports, model=self.profile.title)
        if state is State.ERROR:
            cure = "Update the hub in the LEGO SPIKE app, then switch it off and on."
            raise error(Reason.PROGRAM_FAILED, model=self.profile.title, cure=cure)

    async def _keep_running(self) -> None:
        """Repeating an order makes up for a lost one, and tells a moving robot that we are here.

        Silence is counted in repeats, so that a laptop that froze does not blame the robot.
        """
        with suppress(LinkLost):
            while self._silent_repeats < _SILENT_REPEATS:
                if self._report is None:
                    await self._launch()  # rather than hang up: it may not advertise again
                    if self._report is None:
                        break
                for order in self._orders.values():
                    if not self._is_over(order):
                        self._tunnel(order)
                await asyncio.sleep(_REPEAT_S)
                self._silent_repeats += 1
            self._lose()
            self._halt()

    def _halt(self) -> None:
        if self._report is not None:
            self._outbox.clear()
        if self.connected:  # a program that is still being launched will begin at rest
            self._order(Job.MOVE, 0)
        else:
            self._send(codec.stop_program(self._slot))

    async def _confirm_halt(self) -> None:
        """Also ends the program, which gives the hub back to its owner."""
        await self._until(lambda: not self._report or self._is_over(self._orders[Job.MOVE]))
        self._forget()
        await self._ask(codec.stop_program(self._slot), _REPLY_S, _TRIES)

    def _receive(self, data: bytes) -> None:
        for message in self._decoder.feed(data):
            if codec.answers(message, self._request):
                self._reply = message
            elif (percent := codec.battery_percent(message)) is not None:
                self._battery_percent = percent
            elif message == codec.PROGRAM_ENDED:
                self._on_end()
            elif report := orders.parse_report(codec.payload(message, Kind.TUNNEL)):
                self._on_report(report)

    def _on_report(self, report: Report) -> None:
        if report.state is State.ENDED:
            self._on_end()
        elif self._started:
            before, self._report = self._report or report, report
            self._silent_repeats = 0
            if report.presses > before.presses:
                self._raise_alarm(Alarm.BUTTON)
            elif report.state is State.STALL and before.state is not State.STALL:
                self._raise_alarm(Alarm.STALL)

    def _on_end(self) -> None:
        """The hub's centre button ends a program."""
        if self._report is not None:
            self._note_end()
            self._orders.pop(Job.BEEP, None)  # or the next program would play it again
            self._raise_alarm(Alarm.BUTTON)

    def _raise_alarm(self, alarm: Alarm) -> None:
        self._halt()  # a move may have been on its way
        self.on_alarm(alarm)

    def _note_end(self) -> None:
        if self._report is not None:
            self._outbox.clear()
        self._started, self._report = False, None

    def _forget(self) -> None:
        self._note_end()
        self._orders.clear()
        self._battery_percent = None
        if self._keeper is not None:
            self._keeper.cancel()
            self._keeper = None

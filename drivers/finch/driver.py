"""A Finch counts encoder ticks, and a flag in its reports shows while it is doing so."""

from drivers.base import Alarm, Colour, Profile, Sentence, Stand
from drivers.finch import codec
from drivers.finch.speedometer import Speedometer
from drivers.lamp import LampWords
from drivers.linked import LookAlike
from drivers.links.base import Link
from drivers.links.ble import Advert, BlePackets
from drivers.links.timing import now_s
from drivers.reporting import ReportingDriver
from drivers.settings import Settings
from drivers.unacknowledged import DARK, TRIES

_DRIVE_MM_S, _TURN_MM_S = 170.0, 145.0  # our choice; the second is 166 degrees a second
_SLOWEST_PER_S = 30.0  # millimetres or degrees, so that the guess may be five times out
_MOVE_GRACE_S = 3.0
_TILTED_REPORTS = 5  # a guess: longer than a jolt
_BATTERY_PERCENT = (5, 20, 60, 100)  # guesses at the maker's four levels
_UART = "6e40000{}-b5a3-f393-e0a9-e50e24dcca9e"


class Finch(ReportingDriver):
    profile = Profile(
        model="finch",
        title="BirdBrain Finch 2",
        turning_circle_mm=175,  # an estimate from a rounded outline of about 130 x 150 mm
        track_mm=100,
        top_speed_mm_s=_DRIVE_MM_S,
        tag_mm=80,
        tag_height_mm=85,  # an estimate
        stops_without_link=True,
        tag_mount="On a flat plate over the pen hole, with the beak or tail lights in view.",
        stand=Stand(),
        if_link_drops="Stops at the end of its move, or within 4 s with a V2 micro:bit.",
        verified="Bytes match BirdBrain's app and V2 firmware source; run on our emulator only.",
    )
    advert = Advert(service=_UART.format(1), name_prefix="FN", needs_both=True)
    # A micro:bit with BirdBrain's firmware calls itself FN only while it finds a Finch around it.
    # With any other program it is not on the air at all.
    look_alike = LookAlike(
        Advert(service=_UART.format(1), name_prefix="MB", needs_both=True).fits,
        Sentence(
            "A Finch's micro:bit is on, but finds no Finch. Push it fully into the tail, and "
            "switch the Finch on."
        ),
    )
    lamp = LampWords(
        question=codec.GET_VERSION,
        is_answer=lambda heard: len(heard) > 3,
        light=codec.light,
        resting=DARK,
    )
    ble = BlePackets(
        _UART.format(1),
        {it: _UART.format(it) for it in (codec.COMMANDS, codec.REPLIES)},
        listens=frozenset({codec.REPLIES}),
        prefers_response=False,  # as the maker's app does
    )
    _stop_packet = codec.STOP_WHEELS  # "stop everything" would put out its colour
    _stall_s = 0.7  # a guess
    speeds = (0.5, 1.5)  # within those that the speedometer gives

    _version = codec.Version(v2=False, in_a_finch=False)
    _battery_level = _tilted_reports = 0
    cure_for_no_answer = (
        "Push the micro:bit right into the tail and switch the Finch on. If it runs a pupil's "
        "program, put BirdBrain's Bluetooth file back on the micro:bit."
    )

    def __init__(self, link: Link, settings: Settings | None = None) -> None:
        super().__init__(link, settings)
        self._speedometer = Speedometer()

    async def drive(self, distance_mm: float) -> None:
        packet = codec.drive(distance_mm, self._speedometer.begin(self.speed * _DRIVE_MM_S))
        await self._count(packet, distance_mm, codec.TICKS_PER_MM)

    async def turn(self, angle_deg: float) -> None:
        packet = codec.rotate(angle_deg, self._speedometer.begin(self.speed * _TURN_MM_S))
        await self._count(packet, angle_deg, codec.TICKS_PER_DEG)

    async def battery_percent(self) -> int:
        self._require_link()
        return _BATTERY_PERCENT[self._battery_level]

    async def _count(self, packet: bytes | None, size: float, ticks_each: float) -> None:
        most_s = _MOVE_GRACE_S + abs(size) / _SLOWEST_PER_S
        await self._run(packet, least_s=0.0, most_s=most_s, ticks=abs(size) * ticks_each)

    def _light_packet(self, colour: Colour) -> bytes:
        return codec.light(colour)

    def _tone_packet(self, pitch_hz: int, duration_s: float) -> bytes:
        return codec.tone(self._colour, pitch_hz, duration_s)

    async def _handshake(self) -> bool:
        self._outbox.put(codec.STOP_REPORTS)  # each start would add another stream of them
        if await self._round_trip() and self._version.in_a_finch:
            for _ in range(TRIES):
                self._outbox.put(codec.start_reports(v2=self._version.v2))
                if await self._next_report():
                    return True
        return False

    async def _round_trip(self) -> bool:
        return await self._ask(codec.GET_VERSION)

    def _understand(self, packet: bytes) -> bool:
        """Only a report is a sign of life: without them no move would be seen to end."""
        match codec.decode(packet, v2=self._version.v2):
            case codec.Version() as version:
                self._answered += 1
                if not self.connected:
                    self._version = version
            case codec.Report() as report:
                self._battery_level = report.battery_level
                signs = {Alarm.BUTTON: report.button, Alarm.CLIFF: self._is_lifted(report)}
                self._notice({alarm for alarm, shown in signs.items() if shown})
                self._see_wheels(*report.ticks)
                self._see_progress(busy=report.busy)
                if report.busy and self._move is not None and self._move.seen_busy:
                    self._speedometer.see(now_s(), report.ticks[0] / codec.TICKS_PER_MM)
                return True
        return False

    def _is_lifted(self, report: codec.Report) -> bool:
        """How it stands on connecting is believed at once, and so raises no alarm later."""
        weight = 1 if self.connected else _TILTED_REPORTS
        self._tilted_reports = self._tilted_reports + weight if report.tilted else 0
        return self._tilted_reports >= _TILTED_REPORTS

    def _forget(self) -> None:
        super()._forget()
        self._speedometer = Speedometer()  # the next to answer may be another Finch

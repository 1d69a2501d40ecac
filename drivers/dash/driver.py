"""A Dash queues its moves, so it is never given a second until the first has ended or is stopped.

The maker's SDK takes both a velocity and a new origin to empty the queue, and no document says
that either does. A stop is therefore both.
"""

from drivers.base import AimingDriver, Alarm, Colour, Profile, Sentence, Stand
from drivers.dash import codec
from drivers.lamp import LampWords
from drivers.linked import LookAlike
from drivers.links.ble import Advert, BlePackets
from drivers.reporting import ReportingDriver
from drivers.unacknowledged import DARK, REPLY_S, TRIES

_DRIVE_MM_S, _TURN_DEG_S = 170.0, 190.0  # our choice
_SHORTEST_S = 0.1  # a guess; a move's time counts from its receipt
_BRAKING_CM_S2 = 200  # the maker's usual 50 would take 0.3 s and over 20 mm
_MOVE_GRACE_S = 3.0  # a guess
_ARRIVAL_S = 0.3  # a guess: over twice what a slow link takes one way
_ARRIVAL_REPORTS = 18  # as many as come in that time
_CLIP, _VOLUME_PERCENT = "SYSTBOT_CUTE_0", 60  # "weird beeps"; it has no plain tone
_EMPTY_MV, _FULL_MV = 3400, 4200  # a guess: one lithium cell
_LIKELY_MV = range(2800, 4500)  # the maker does not give the unit
_UUID = "af23{:04x}-879d-6186-1f49-deca0e85d9c1"
_SERVICE = _UUID.format(0x7777)
_DOT = rb".\x02"  # where a company id belongs, the maker has a mode and then the model


def _light(colour: Colour) -> bytes:
    return codec.packet(codec.light(colour))


class Dash(ReportingDriver, AimingDriver):
    profile = Profile(
        model="dash",
        title="Wonder Workshop Dash",
        turning_circle_mm=210,  # an estimate from three balls in about 170 x 170 mm
        track_mm=96,
        top_speed_mm_s=_DRIVE_MM_S,
        tag_mm=80,
        tag_height_mm=165,  # an estimate
        stops_without_link=True,
        tag_mount="On a flat plate above the head, best fixed to the body.",
        stand=Stand(),
        if_link_drops="Stops at the end of its move.",
        verified="Bytes match the maker's compiled codec; run on our emulator only.",
    )
    advert = Advert(service=_SERVICE, not_maker_data=_DOT)  # names are the owner's choice
    look_alike = LookAlike(
        advert.fits_relative,
        Sentence("A Wonder Workshop Dot is in range. It has no wheels, so it cannot play."),
    )
    lamp = LampWords(  # it answers nothing, but reports all the time
        question=codec.packet(codec.QUICKEN_LINK),
        is_answer=lambda heard: len(heard) >= _ARRIVAL_REPORTS * codec.PACKET_BYTES,
        light=_light,
        resting=DARK,
    )
    ble = BlePackets(
        _SERVICE,
        {it: _UUID.format(it) for it in (codec.COMMANDS, codec.STATUS, codec.WHEELS)},
        listens=frozenset({codec.STATUS, codec.WHEELS}),
        prefers_response=False,  # a stop must not wait
    )
    _stop_packet = codec.packet(codec.stand_still(_BRAKING_CM_S2), codec.RESET_ORIGIN)
    speeds = (0.5, 1.7)  # its maker advertises about 1 m/s

    _battery: int | None = None
    cure_for_no_answer = (
        "A Dot, which has no wheels, cannot play. If it is a Dash, switch it off and on, then try "
        "again."
    )

    async def drive(self, distance_mm: float, aim_deg: float = 0.0) -> None:
        duration_s = max(_SHORTEST_S, abs(distance_mm) / (self.speed * _DRIVE_MM_S))
        await self._pose(codec.drive(distance_mm, duration_s, aim_deg), duration_s)

    async def turn(self, angle_deg: float) -> None:
        duration_s = max(_SHORTEST_S, abs(angle_deg) / (self.speed * _TURN_DEG_S))
        await self._pose(codec.rotate(angle_deg, duration_s), duration_s)

    async def beep(self, pitch_hz: int, duration_s: float) -> None:
        """The beginning of a clip, whatever the pitch."""
        await super().beep(pitch_hz, duration_s)
        self._outbox.put(codec.packet(codec.HUSH))

    async def battery_percent(self) -> int | None:
        self._require_link()
        await self._until(lambda: self._battery is not None, TRIES * REPLY_S)
        if self._battery is None or self._battery not in _LIKELY_MV:
            return None
        return min(max(round(100 * (self._battery - _EMPTY_MV) / (_FULL_MV - _EMPTY_MV)), 0), 100)

    async def _pose(self, command: bytes | None, duration_s: float) -> None:
        packet = None if command is None else codec.packet(command)
        await self._run(packet, least_s=duration_s, most_s=duration_s + _MOVE_GRACE_S)

    def _light_packet(self, colour: Colour) -> bytes:
        return _light(colour)

    def _tone_packet(self, pitch_hz: int, duration_s: float) -> bytes:
        return codec.packet(codec.sound(_CLIP, _VOLUME_PERCENT))

    async def _handshake(self) -> bool:
        self._outbox.put(codec.packet(codec.QUICKEN_LINK))
        answered = await self._round_trip()
        if answered:
            self._outbox.put(codec.packet(codec.CENTRE_HEAD))
        return answered

    async def _round_trip(self) -> bool:
        """No command is answered, so this can only allow time, and see that the link is alive."""
        await self._outbox.flush(REPLY_S)
        await self._until(lambda: False, _ARRIVAL_S)
        return await self._next_report(TRIES * REPLY_S)

    def _understand(self, packet: bytes) -> bool:
        match codec.decode(packet):
            case None:
                return False
            case codec.Wheels(ticks):
                self._see_wheels(*ticks)
            case codec.Status() as status:
                signs = {
                    Alarm.BUTTON: status.button,
                    Alarm.CLIFF: status.picked_up,
                    Alarm.BUMP: status.bumped and self._move is not None,  # or stalled: one bit
                }
                self._notice({alarm for alarm, shown in signs.items() if shown})
                if status.battery is not None:
                    self._battery = status.battery
                # It may report its queue only on a change, so the last state holds until the next.
                self._see_progress(busy=self._busy if status.busy is None else status.busy)
        return True

    def _forget(self) -> None:
        super()._forget()
        self._battery = None

"""What a program on a SPIKE Prime hub can reach: two motors, buttons, a lamp and the tunnel."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from simulators.body import Body

_STEP_S = 0.02
_FASTEST_DEG_S = 660.0  # its smallest motor


@dataclass
class _Motor:
    position_deg: float
    speed_deg_s: float = 0.0
    """Clockwise is positive."""
    goal_deg: float | None = None
    limit_deg_s: float = 0.0
    ramps_deg_s2: tuple[int, int] = (0, 0)
    """Up and down."""


class Motors:
    """Mounted back to back, so the left one drives forward anticlockwise.

    Each ramps up and down, and stops within `sloppy_deg` of its goal. An empty port is an OSError.
    """

    def __init__(
        self, body: Body, ports: tuple[int, int], wheel_mm: float, sloppy_deg: float, rng: Random
    ) -> None:
        self.log: list[str] = []
        self.jammed: set[int] = set()
        self.unplugged: set[int] = set()
        self._body = body
        self._motors = {port: _Motor(rng.randrange(-180, 180)) for port in ports}
        self._mm_per_deg = math.pi * wheel_mm / 360
        self._sloppy_deg = sloppy_deg
        self._rng = rng
        self._loop = asyncio.get_running_loop()
        self._counted_until_s = self._loop.time()
        self._timer: asyncio.TimerHandle | None = None

    def position_deg(self, port: int) -> int:
        return round(self._at(port).position_deg)

    def run_to(self, port: int, goal_deg: int, speed_deg_s: int, up: int, down: int) -> None:
        """`up` and `down` are the motor module's `acceleration` and `deceleration`."""
        motor = self._at(port)
        way_deg = goal_deg - round(motor.position_deg)
        self.log.append(f"run {port} {way_deg} {speed_deg_s}")
        miss_deg = min(self._sloppy_deg, abs(way_deg) / 2) * self._rng.uniform(-1, 1)
        motor.goal_deg = goal_deg + miss_deg
        motor.limit_deg_s = min(abs(speed_deg_s), _FASTEST_DEG_S)
        motor.ramps_deg_s2 = up, down
        if self._timer is None:
            self._timer = self._loop.call_later(0, self._regulate)

    def stop(self, port: int) -> None:
        self.log.append(f"stop {port}")
        motor = self._at(port)
        motor.goal_deg, motor.speed_deg_s = None, 0.0
        self._drive_body()

    def stop_all(self) -> None:
        for port in sorted(self._motors.keys() - self.unplugged):
            self.stop(port)

    def _at(self, port: int) -> _Motor:
        if port not in self._motors or port in self.unplugged:
            raise OSError(19, "ENODEV")
        self._count()
        return self._motors[port]

    def _count(self) -> None:
        now_s = self._loop.time()
        for motor in self._motors.values():
            if motor.goal_deg is not None:  # a late timer must not carry it past its goal
                most_deg = abs(motor.goal_deg - motor.position_deg)
                turned_deg = motor.speed_deg_s * (now_s - self._counted_until_s)
                motor.position_deg += max(-most_deg, min(turned_deg, most_deg))
        self._counted_until_s = now_s

    def _regulate(self) -> None:
        self._count()
        for port, motor in self._motors.items():
            way_deg = 0.0 if motor.goal_deg is None else motor.goal_deg - motor.position_deg
            if abs(way_deg) < 1e-6 or port in self.unplugged:
                motor.goal_deg, way_deg = None, 0.0
            up_deg_s2, down_deg_s2 = motor.ramps_deg_s2
            speed_deg_s = min(
                0.0 if port in self.jammed else motor.limit_deg_s,
                abs(motor.speed_deg_s) + up_deg_s2 * _STEP_S,
                math.sqrt(2 * down_deg_s2 * abs(way_deg)),
                abs(way_deg) / _STEP_S,
            )
            motor.speed_deg_s = math.copysign(speed_deg_s, way_deg)
        self._drive_body()
        running = any(motor.goal_deg is not None for motor in self._motors.values())
        self._timer = self._loop.call_later(_STEP_S, self._regulate) if running else None

    def _drive_body(self) -> None:
        left, right = (motor.speed_deg_s * self._mm_per_deg for motor in self._motors.values())
        self._body.set_speeds(-left, right)


@dataclass(frozen=True)
class Parts:
    motors: Motors
    light: Callable[[int], None]
    beep: Callable[[int, int], None]
    """Hertz and milliseconds."""
    tunnel: Callable[[bytes], None]

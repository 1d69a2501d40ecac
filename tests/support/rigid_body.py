"""A second opinion on physics: a robot's body in MuJoCo, in place of the simulator's own.

Nothing here says how the robot moves. That follows from masses, torques and friction: gearmotors
that stick at rest, a battery that sags under load, tyres that slip, and a nose wheel that cannot
swivel and so skids through every turn. All figures are guesses at an mBot, and are scaled by the
track for other robots.
"""

import asyncio
import math
from dataclasses import dataclass

import mujoco

from calibration.pose import Pose
from drivers.registry import MODELS
from simulators.motors import MotorTraits

_STEP_S = 0.004
_TRACK_M, _WHEEL_RADIUS_M, _MASS_KG, _NOSE_AHEAD_M = 0.115, 0.032, 0.55, 0.085
_STALL_NM, _ROTOR_KG_M2 = 0.08, 3e-4  # a yellow 1:48 gearmotor at 6 V
_UNSTUCK_RAD_S = 1.0  # by this speed, friction has fallen from its value at rest
_SAG_S = 600.0  # driving time over which the battery loses most of what it will
_AT_REST_M_S = 0.0005
_GUST_LASTS_M = 0.05
# Of a speed loop: shares of full voltage for each rad/s and each radian that a wheel is behind.
_SPEED_GAIN, _ANGLE_GAIN = 0.12, 3.0

_MODEL = """
<mujoco>
  <option timestep="{step_s}" integrator="implicitfast" cone="elliptic" impratio="3"/>
  <default><geom contype="0" conaffinity="0" solref="{give_s} 1"/></default>
  <worldbody>
    <geom type="plane" size="0 0 1" conaffinity="1" friction="0 0 0"/>
    <body pos="0 0 {radius_m}">
      <freejoint/>
      <geom type="box" size="{half_m} {half_m} 0.015" pos="{weight_ahead_m} {weight_left_m} 0.01"
            mass="{mass_kg}"/>
      {wheels}
      <body pos="{nose_ahead_m} 0 {nose_up_m}">
        <joint axis="0 1 0" armature="1e-6" frictionloss="{nose_nm}"/>
        <geom size="{nose_radius_m}" mass="0.005" contype="1" friction="{nose_grip}"/>
      </body>
    </body>
  </worldbody>
</mujoco>
"""
_WHEEL = """
<body pos="0 {left_m} 0">
  <joint axis="0 1 0" armature="{rotor_kg_m2}" frictionloss="1" solimpfriction="0.999 0.999 0.001"/>
  <geom size="{radius_m}" mass="{mass_kg}" contype="1" condim="4" friction="{grip} {scrub_m}"/>
</body>
"""


@dataclass(frozen=True)
class Floor:
    tyre_grip: tuple[float, float]
    nose_grip: tuple[float, float]
    """The least and the most of each coefficient of friction."""
    scrub_m: float
    """The lever of a tyre's friction against being twisted."""
    rolling: float
    """Rolling resistance, as a share of the weight."""
    unevenness: float
    """The standard deviation of that, from place to place."""
    give_s: float
    """The time constant of a contact."""


FLOORS = {
    "paper": Floor((0.45, 0.9), (0.12, 0.3), 0.001, 0.015, 0.01, 0.008),
    "carpet": Floor((0.7, 1.1), (0.25, 0.45), 0.003, 0.05, 0.03, 0.02),
}


class RigidBody:
    """It stands in for a `Body`, and for the `Motors` of a robot without encoders."""

    def __init__(self, pose, track_mm, traits, floor, rng):
        """With no `traits`, a speed loop holds each wheel to what `set_speeds` asks of it."""
        self.motors = self if traits else None
        self.traits = traits or MotorTraits(start_duty=(30, 30), top_speed_mm_s=(650, 650))
        self.touched_s = -math.inf
        size = track_mm / 1000 / _TRACK_M
        self._radius_m, self._floor, self._rng = _WHEEL_RADIUS_M * size, floor, rng
        self._stall_nm = _STALL_NM * size**3
        self._wheel_load_nm = _MASS_KG * size**2 * 9.81 / 2 * self._radius_m
        self._running_share = rng.uniform(0.6, 0.85)
        """Of a gearbox's friction at rest."""
        self._sag_at_stall = rng.uniform(0.1, 0.25)
        self._brakes = traits is None or rng.random() < 0.5
        """Whether its motors are shorted at zero duty, or left to run on."""
        self._model = mujoco.MjModel.from_xml_string(self._xml(size, rng))
        self._data = mujoco.MjData(self._model)
        mujoco.mj_step(self._model, self._data, 100)  # it settles on its tyres
        self._settled = self._data.qpos[2:7].copy()
        self._clock = asyncio.get_running_loop().time
        self._time_s, self._driven_s = self._clock(), 0.0
        self._asked, self._behind_rad, self._gusts = (0.0, 0.0), [0.0, 0.0], [0.0, 0.0]
        self._free = self._rests = True
        self._put(pose)

    def _xml(self, size, rng):
        floor, radius_m = self._floor, self._radius_m
        wear = rng.uniform(0.96, 1.04)
        wheels = (
            _WHEEL.format(
                left_m=side * _TRACK_M * size / 2,
                radius_m=radius_m * wear * rng.uniform(0.993, 1.007),
                mass_kg=0.03 * size**2,
                rotor_kg_m2=_ROTOR_KG_M2 * size**4,
                grip=rng.uniform(*floor.tyre_grip),
                scrub_m=floor.scrub_m * size,
            )
            for side in (1, -1)
        )
        return _MODEL.format(
            step_s=_STEP_S,
            give_s=floor.give_s,
            radius_m=radius_m * wear,
            half_m=0.045 * size,
            mass_kg=_MASS_KG * size**2,
            weight_ahead_m=rng.uniform(0.15, 0.3) * _NOSE_AHEAD_M * size,
            weight_left_m=rng.uniform(-0.005, 0.005) * size,
            wheels="".join(wheels),
            nose_ahead_m=_NOSE_AHEAD_M * size,
            nose_radius_m=0.012 * size,
            nose_up_m=0.012 * size - radius_m * wear,
            nose_grip=rng.uniform(*floor.nose_grip),
            nose_nm=rng.choice((0, 1)),  # it rolls, or is jammed with fluff and always slides
        )

    @property
    def pose(self):
        """Of the middle of the axle."""
        self._catch_up()
        return self._pose

    @property
    def powered(self):
        return any(self._asked)

    @property
    def moving(self):
        self._catch_up()
        return self.powered or not self._rests

    def set_duty(self, left, right):
        self._catch_up()
        left, right = (-right, -left) if self.traits.plugs_swapped else (left, right)
        self._asked = left / 255, right / 255

    def set_speeds(self, left_mm_s, right_mm_s):
        self._catch_up()
        self._asked = tuple(it / 1000 / self._radius_m for it in (left_mm_s, right_mm_s))

    def place(self, pose):
        self._catch_up()
        self._put(pose)
        self.touched_s = self._time_s

    def set_free(self, free):
        self._catch_up()
        self._free = free

    def _put(self, pose):
        half = math.radians(pose.heading_deg) / 2
        qpos, self._pose = self._data.qpos, pose
        qpos[:3] = pose.x_mm / 1000, pose.y_mm / 1000, self._settled[0]
        mujoco.mju_mulQuat(qpos[3:7], [math.cos(half), 0, 0, math.sin(half)], self._settled[1:])
        self._data.qvel[:] = 0

    def _catch_up(self):
        now_s, data, stepped = self._clock(), self._data, False
        while self._time_s + _STEP_S / 2 < now_s and (self.powered or not self._rests):
            self._drive_wheels()
            mujoco.mj_step(self._model, data)
            self._time_s, stepped = self._time_s + _STEP_S, True
            rims_m_s = (abs(it) * self._radius_m for it in data.qvel[6:8].tolist())
            self._rests = max(*rims_m_s, math.hypot(*data.qvel[:2])) < _AT_REST_M_S
        if self._rests and not self.powered:
            self._time_s, self._behind_rad = now_s, [0.0, 0.0]
        if stepped and self._free:
            x_m, y_m, _, w, i, j, k = data.qpos[:7].tolist()
            heading = math.atan2(2 * (w * k + i * j), 1 - 2 * (j * j + k * k))
            self._pose = Pose(1000 * x_m, 1000 * y_m, math.degrees(heading) % 360)
        elif stepped:
            self._put(self._pose)

    def _drive_wheels(self):
        traits, speeds = self.traits, self._data.qvel[6:8].tolist()
        duties = self._asked if self.motors else [self._held(it, speeds[it]) for it in (0, 1)]
        self._driven_s += _STEP_S * self.powered
        sticking = [it / 255 * 0.9 for it in traits.start_duty]  # the floor takes the rest
        no_load_rad_s = [
            top_mm_s / 1000 / self._radius_m / (1 - self._running_share * stuck)
            for top_mm_s, stuck in zip(traits.top_speed_mm_s, sticking, strict=True)
        ]
        backs = [speed / most for speed, most in zip(speeds, no_load_rad_s, strict=True)]
        drawn = sum(duty * (duty - back) for duty, back in zip(duties, backs, strict=True)) / 2
        voltage = 1 - traits.sag * -math.expm1(-self._driven_s / _SAG_S)
        voltage *= 1 - self._sag_at_stall * drawn
        for side, (duty, speed) in enumerate(zip(duties, speeds, strict=True)):
            current = duty * voltage - backs[side] if duty or self._brakes else 0.0
            self._data.qfrc_applied[6 + side] = self._stall_nm * current
            unstuck = min(1.0, abs(speed) / _UNSTUCK_RAD_S)
            gearbox = sticking[side] * (1 - (1 - self._running_share) * unstuck)
            self._model.dof_frictionloss[6 + side] = (
                self._stall_nm * gearbox + self._wheel_load_nm * self._rolling(side, speed)
            )

    def _held(self, side, speed_rad_s):
        short_rad_s = self._asked[side] - speed_rad_s
        self._behind_rad[side] += short_rad_s * _STEP_S
        duty = _SPEED_GAIN * short_rad_s * self._radius_m / _WHEEL_RADIUS_M
        duty += _ANGLE_GAIN * self._behind_rad[side] * self._radius_m / _WHEEL_RADIUS_M
        return max(-1.0, min(1.0, duty))

    def _rolling(self, side, speed_rad_s):
        memory = math.exp(-abs(speed_rad_s) * self._radius_m * _STEP_S / _GUST_LASTS_M)
        gust = self._rng.gauss(0.0, self._floor.unevenness * math.sqrt(1 - memory * memory))
        self._gusts[side] = self._gusts[side] * memory + gust
        return max(0.0, self._floor.rolling + self._gusts[side])


def on_floor(name):
    """A `prepare` for a simulation, which gives each of its robots a rigid body on that floor."""

    def prepare(simulation):
        for robot, emulator in ((n, it.emulator) for n, it in simulation.world.robots.items()):
            old, rng = emulator.body, simulation.world.chance(f"rigid body {robot}")
            track_mm = MODELS[emulator.model].profile.track_mm
            traits = old.motors and old.motors.traits
            emulator.body = RigidBody(old.pose, track_mm, traits, FLOORS[name], rng)
            if traits:
                emulator._motors = emulator.body
            elif emulator.model == "spike":
                emulator.motors._body = emulator.body

    return prepare

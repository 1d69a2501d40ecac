# What floorbots runs on a SPIKE Prime hub. It is uploaded at every connection, with a call to
# `start` added and the comments cut: so it has no docstrings, and no hash sign in a string.
#
# An order is one tunnel message, "KIND NUMBER A B". The same number again is not obeyed again.
#   m  move    A and B are the left and right wheel's degrees forward; 0 0 is a stop
#              a fifth number is their degrees a second, if not the usual
#   b  beep    A hertz for B milliseconds
#   l  light   A is one of the hub's colours
# A report is "M B L STATE PRESSES": the last number of each kind, what became of the move, and
# how often a button was pressed. One goes out at each change and every REPORT_MS, so that none
# needs an answer, and the laptop knows that there is a program to tunnel to.
from time import ticks_diff, ticks_ms

import hub
import motor
import runloop

# All guesses.
SILENCE_MS = 1000
REPORT_MS = 400
SETTLE_MS = 100
STALL_MS = 500
NEAR_DEG = 9
RAMP = 4000  # degrees a second each second: 0.2 g on the kit's wheels. The default is 1000


class Wheel:
    def __init__(self, port, degrees, speed):
        self.port = port
        self.goal = motor.relative_position(port) + degrees
        self.gap = abs(degrees)
        self.gained = ticks_ms()
        # The hub itself ends this move at the goal, even if the program dies.
        motor.run_to_relative_position(port, self.goal, speed, acceleration=RAMP, deceleration=RAMP)

    def state(self):
        gap = abs(self.goal - motor.relative_position(self.port))
        if gap < self.gap:
            self.gap = gap
            self.gained = ticks_ms()
        still_ms = ticks_diff(ticks_ms(), self.gained)
        if gap <= NEAR_DEG:
            return "done" if still_ms >= SETTLE_MS else "busy"
        return "stall" if still_ms >= STALL_MS else "busy"


class Robot:
    def __init__(self, ports, speed):
        self.ports = ports
        self.speed = speed
        self.last = {"m": 0, "b": 0, "l": 0}
        self.down = False
        self.presses = 0
        self.said = ""
        self.said_at = self.heard_at = ticks_ms()
        self.inbox = []
        self.tunnel = hub.config["module_tunnel"]
        # A callback can come between any two lines, so it does no more than this.
        self.tunnel.callback(lambda data: self.inbox.append(bytes(data)))
        self.stop("done")

    def stop(self, state):
        self.wheels = ()
        self.state = state
        for port in self.ports:
            try:
                motor.stop(port)
                motor.relative_position(port)
            except Exception:
                self.state = "unplugged"

    def obey(self, order):
        kind, number, a, b, *rest = order.decode().split()
        number, a, b = int(number), int(a), int(b)
        speed = int(rest[0]) if rest else self.speed
        self.heard_at = ticks_ms()
        if self.last[kind] == number:
            return
        self.last[kind] = number
        if kind == "b":
            hub.sound.beep(a, b)
        elif kind == "l":
            hub.light.color(hub.light.POWER, a)
        elif a or b:
            left, right = self.ports  # they face opposite ways
            self.wheels = Wheel(left, -a, speed), Wheel(right, b, speed)
            self.state = "busy"
        else:
            self.stop("done")

    def step(self):
        while self.inbox:
            self.obey(self.inbox.pop(0))
        down = hub.button.pressed(hub.button.LEFT) or hub.button.pressed(hub.button.RIGHT)
        if down and not self.down:
            self.presses += 1
            self.stop("done")
        self.down = down
        if self.wheels:
            states = [wheel.state() for wheel in self.wheels]
            if "stall" in states:
                self.stop("stall")
            elif "busy" not in states or ticks_diff(ticks_ms(), self.heard_at) >= SILENCE_MS:
                self.stop("done")

    def report(self):
        last = self.last
        text = " ".join(map(str, (last["m"], last["b"], last["l"], self.state, self.presses)))
        if text != self.said or ticks_diff(ticks_ms(), self.said_at) >= REPORT_MS:
            self.said = text
            self.said_at = ticks_ms()
            self.tunnel.send(text.encode())

    # No error ends it: an order on its way to a hub with no program can crash the hub.
    async def run(self):
        while True:
            for job in self.step, self.report:
                try:
                    job()
                except Exception:
                    self.stop("error")
            await runloop.sleep_ms(10)


def start(left_port, right_port, speed):
    robot = Robot((left_port, right_port), speed)
    try:
        runloop.run(robot.run())
    finally:
        robot.stop("ended")
        robot.report()

"""Runs in MicroPython: fakes the SPIKE hub's modules, then runs program.py.

Whenever the program sleeps, what it did goes out as one line of JSON, and the next line in says
what time it is and what it can sense.
"""

import json
import sys

TICKS = 1 << 30
calls = []
senses = {}


class Module:
    def __init__(self, **members):
        for name, member in members.items():
            setattr(self, name, member)


def read_senses():
    line = sys.stdin.readline()
    if not line:
        sys.exit()
    senses.update(json.loads(line))


def write_calls(sleep_ms):
    print(json.dumps([sleep_ms, calls]))
    calls.clear()


def record(name, *arguments):
    if name in senses["broken"]:
        raise RuntimeError(name)
    assert name == "tunnel" or all(type(it) is int for it in arguments)
    calls.append((name, arguments))


def position(port):
    if senses["positions"][port] is None:
        raise OSError(19)
    return senses["positions"][port]


def run_to(port, goal, speed, *, acceleration=1000, deceleration=1000):
    position(port)
    record("run_to", port, goal, speed, acceleration, deceleration)


def stop(port):
    position(port)
    record("stop", port)


def colour(light, number):
    assert light == 0
    record("light", number)


def sleep_ms(duration_ms):
    yield duration_ms


def run(coroutine):
    while True:
        write_calls(coroutine.send(None))
        read_senses()
        if senses["interrupted"]:
            raise KeyboardInterrupt
        for text in senses["inbox"]:
            buffer = bytearray(text.encode())
            tunnel.listener(memoryview(buffer))
            buffer[:] = bytes(len(buffer))  # the hub may use it again


tunnel = Module(
    callback=lambda listener: setattr(tunnel, "listener", listener),
    send=lambda data: record("tunnel", data.decode()),
)
sys.modules["hub"] = Module(
    config={"module_tunnel": tunnel},
    button=Module(LEFT=1, RIGHT=2, pressed=lambda button: senses["held_ms"][button - 1]),
    light=Module(POWER=0, color=colour),
    sound=Module(beep=lambda pitch_hz, duration_ms: record("beep", pitch_hz, duration_ms)),
)
sys.modules["motor"] = Module(
    relative_position=position, run_to_relative_position=run_to, stop=stop
)
sys.modules["runloop"] = Module(run=run, sleep_ms=sleep_ms)
sys.modules["time"] = Module(
    ticks_ms=lambda: (senses["now_ms"] - 1500) % TICKS,  # wraps round soon after the start
    ticks_diff=lambda a, b: (a - b + TICKS // 2) % TICKS - TICKS // 2,
)

read_senses()
try:
    __import__("program")
except KeyboardInterrupt:
    write_calls(None)

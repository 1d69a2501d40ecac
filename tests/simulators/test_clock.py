import asyncio
import threading
import time

from simulators.clock import PacedLoop


def run(rate, main):
    with asyncio.Runner(loop_factory=lambda: PacedLoop(lambda now_s: rate)) as runner:
        return runner.run(main)


def test_a_paced_clock_is_never_faster_than_its_rate():
    began_s = time.monotonic()
    run(10, asyncio.sleep(2))
    assert time.monotonic() - began_s > 0.14  # 0.2, less the slack


def test_slow_work_makes_nothing_late():
    async def main():
        loop = asyncio.get_running_loop()
        loop.call_later(0.5, time.sleep, 0.05)
        await asyncio.sleep(1)
        return loop.time()

    assert abs(run(1000, main()) - 1) < 1e-6


def test_another_thread_wakes_a_stopped_clock_without_moving_it():
    async def main():
        loop, called = asyncio.get_running_loop(), asyncio.Event()
        loop.call_later(1, called.set)
        threading.Timer(0.01, loop.call_soon_threadsafe, [called.set]).start()
        await called.wait()
        return loop.time()

    assert run(0, main()) == 0

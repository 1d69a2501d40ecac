import asyncio
from random import Random

import pytest

from calibration.pose import Pose
from controller.core.errors import RuleError
from controller.core.grid import Size
from controller.core.seat_colours import SEAT_COLOURS
from controller.session.screen import Screen
from simulators.clock import run_in_virtual_time
from tests.support.faults.hand import Hand
from tests.support.queues import harsh_empty_table, run_of, running_queue
from tests.support.tables import Room, is_on, simulated_table, truth, until
from tests.support.virtual import virtual
from tests.tools.queued_runs import lesson

MAT = Size(6, 6)


def waiting(queue):
    return [it.children[0] for it in queue.waiting]


async def until_over(queue, child):
    def is_over():
        return queue.running and queue.running.is_over and child in queue.running.queued.children

    await until(is_over, within_s=400)
    return queue.running


def with_robots(*models, size="6x6", room=None):
    config = simulated_table(models, size=size)
    return running_queue(harsh_empty_table(config, 1, room), config.size)


def driven(queue):
    return [it for it in queue.table.assignment if truth(queue.table, it).emulator.body.powered]


async def until_driving(queue):
    await until(lambda: queue.running and queue.running.shown > 1 and driven(queue), within_s=400)


@virtual
async def test_those_who_have_had_no_run_go_first_and_sending_again_keeps_the_place():
    async with running_queue(Screen(), MAT) as queue:
        queue.add(run_of(0))
        await until_over(queue, 0)
        queue.pause()
        for child in 0, 1, 2:
            queue.add(run_of(child))
        queue.add(run_of(1, "arrows-2"))
        assert [(*it.children, it.rung.id) for it in queue.waiting] == [
            (1, "arrows-2"),
            (2, "arrows-1"),
            (0, "arrows-1"),
        ]


@virtual
async def test_the_teacher_pauses_reorders_and_skips():
    async with running_queue(Screen(), MAT) as queue:
        runs = [run_of(child, "arrows-6") for child in range(4)]
        for run in runs:
            queue.add(run)
        await until(lambda: queue.running)
        queue.pause()
        queue.move(runs[3].id, 0)
        queue.skip(runs[1].id)
        await until_over(queue, 0)
        await asyncio.sleep(60)
        assert (queue.running, waiting(queue)) == (None, [3, 2])
        with pytest.raises(RuleError):
            queue.skip(runs[1].id)
        queue.play()
        await until(lambda: queue.running)
        queue.skip(runs[3].id)
        await until_over(queue, 2)
        queue.pause()
        for child in 0, 3:  # a run that was broken off was not a turn
            queue.add(run_of(child))
        assert waiting(queue) == [3, 0]


@virtual
async def test_robots_take_turns_and_only_the_one_that_runs_shines_in_the_childs_colour():
    async with with_robots("root", "root") as queue:
        for child, robot in (4, "red"), (2, "blue"):
            queue.add(run_of(child, "turns-1", "forward"))
            run = await until_over(queue, child)
            await asyncio.sleep(2.5)  # for its tune to end
            lamps = {it: truth(queue.table, it).emulator.light for it in ("red", "blue")}
            colour = SEAT_COLOURS[list(SEAT_COLOURS)[child]].lamp
            assert run.robot == robot
            assert lamps == dict.fromkeys(lamps, (0, 0, 0)) | {robot: colour}


@virtual
async def test_stop_holds_the_wheels_and_the_run_goes_on_after_it():
    async with with_robots("mbot", "root") as queue:
        queue.add(run_of(0, "arrows-5"))
        await until_driving(queue)
        queue.controls.stop()
        await asyncio.sleep(0.5)
        shown = queue.running.shown
        for _ in range(100):
            assert driven(queue) == []
            await asyncio.sleep(0.2)
        assert queue.running.shown == shown
        queue.release()
        run = await until_over(queue, 0)
        assert queue.table.config.mat.cell_under(truth(queue.table, "red").pose) == run.attempt.end


@virtual
async def test_a_run_that_is_skipped_in_mid_move_stops_its_robot_and_the_next_is_run():
    async with with_robots("mbot", "root") as queue:
        queue.add(run_of(0, "arrows-5"))
        await until_driving(queue)
        queue.skip(queue.running.queued.id)
        await asyncio.sleep(0.5)
        assert driven(queue) == []
        queue.add(run_of(1, "arrows-5"))
        run = await until_over(queue, 1)
        assert queue.table.config.mat.cell_under(truth(queue.table, "blue").pose) == run.attempt.end
        assert queue.table.backend.simulation.referee.fouls == set()


@virtual
async def test_a_fault_stops_the_wheels_and_the_child_keeps_their_place(monkeypatch):
    async with with_robots("mbot", "root") as queue:
        queue.add(run_of(0, "arrows-5"))
        queue.add(run_of(1))
        await until_driving(queue)
        bodies = [truth(queue.table, it).emulator.body for it in ("red", "blue")]
        with monkeypatch.context() as patch:
            patch.setattr("controller.motion.coordinator.MoveDone", None)
            await until(lambda: queue.fault)
        assert (waiting(queue), any(it.powered for it in bodies)) == ([0, 1], False)
        queue.release()
        await until_over(queue, 0)


@virtual
async def test_a_robot_that_is_carried_off_is_asked_for_and_then_finishes_its_run():
    asked, back = [], asyncio.Event()

    async def helper(trouble):
        asked.append(trouble)
        await back.wait()

    async with with_robots("mbot", "root", room=Room(helper)) as queue:
        queue.add(run_of(0, "arrows-5"))
        await until_driving(queue)
        red = truth(queue.table, "red")
        hand, taken_from = Hand(red, Random(1)), red.pose
        await hand.lift()
        await hand.carry_to(Pose(-900, -900, 0))
        await until(lambda: asked)
        assert "red" in asked[0] and driven(queue) == []
        await hand.carry_to(taken_from)
        await hand.put_down()
        back.set()
        run = await until_over(queue, 0)
        assert queue.table.config.mat.cell_under(red.pose) == run.attempt.end


@virtual
async def test_a_mission_that_is_larger_than_the_mat_runs_on_the_screen():
    async with with_robots("root", size="4x4", room=Room()) as queue:
        queue.add(run_of(0, "arrows-6"))
        queue.add(run_of(1, "arrows-1"))
        assert [(await until_over(queue, it)).robot for it in (0, 1)] == [None, "red"]


@pytest.mark.parametrize(
    ("seed", "runs"),
    [(0, 4), *(pytest.param(it, 25, marks=pytest.mark.long) for it in range(1, 9))],
)
def test_random_programmes_on_four_mixed_robots_need_no_hands_and_touch_nothing(seed, runs):
    outcome = run_in_virtual_time(lesson(seed, runs))
    assert (outcome.failures, len(outcome.took_s), len(outcome.robots)) == ([], runs, 4)
    assert outcome.least_gap_mm > 0


@virtual
async def test_the_next_robot_takes_its_place_while_one_runs():
    async with with_robots("mbot", "mbot") as queue:
        for child in range(3):
            queue.add(run_of(child, "arrows-6"))
        await until_over(queue, 0)
        await until(lambda: queue.running and 1 in queue.running.queued.children)
        await until(lambda: len(driven(queue)) == 2 and not queue.running.is_over)
        start = queue.waiting[0].rung.mission.attempt(queue.waiting[0].answer).start
        await until(lambda: not queue.waiting)
        assert is_on(queue.table, queue.running.robot, start)
        await until_over(queue, 2)
        assert not queue.table.backend.simulation.referee.fouls

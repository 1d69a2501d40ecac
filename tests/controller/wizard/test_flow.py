"""The wizard's steps in virtual time."""

import asyncio

import numpy as np
import pytest

from controller.core.errors import RuleError
from controller.core.tasks import cancel_all
from controller.motion.observing import SeenSpin
from controller.storage.table_file import load_table
from controller.table.devices import Scan
from controller.table.feed import Feed
from controller.wizard.draft import Use
from controller.wizard.flow import Flow
from drivers.errors import LinkUnavailable, Reason
from tests.support.practice import assert_untouched
from tests.support.virtual import virtual
from tests.support.wizard import SHEET_CELLS, Unwatched, taped_grid, teaching, tiled_floor
from vision.viewfinder import Look


async def reach_the_ruler(teacher, robots=4):
    await teacher.skip_cameras()
    await teacher.next()
    await teacher.say_who_blinks(robots)
    await teacher.next()


async def set_a_robot_moving(teacher):
    """Gives the room's robot, once it has left its spot."""
    before = {tag: it.emulator.body.pose for tag, it in teacher.room.ours.items()}
    for answer in "go", "neither", "neither":  # the first efforts may lie in its dead band
        seq = teacher.view["question"]["seq"]
        await teacher.do(lambda flow: flow.measure(seq, answer))  # noqa: B023
        while teacher.view["busy"]:
            await asyncio.sleep(0.01)
            for tag, it in teacher.room.ours.items():
                if it.emulator.body.pose != pytest.approx(before[tag], abs=1):
                    return it
    raise AssertionError(teacher.view)


async def assert_at_rest(robot):
    await asyncio.sleep(0.8)
    pose = robot.emulator.body.pose
    await asyncio.sleep(1)
    assert robot.emulator.body.pose == pytest.approx(pose, abs=0.1)


async def save(teacher):
    await teacher.until(lambda view: view["step"] == "save")
    return load_table(await teacher.do(lambda flow: flow.saving.save("Room 4", False)))


@virtual
async def test_with_no_camera_a_person_says_who_blinks_and_no_stranger_is_moved():
    async with teaching(room := Unwatched()) as teacher:
        await reach_the_ruler(teacher)
        await teacher.next()
        table = await save(teacher)
    links = {(it.model, it.port, it.address) for it in table.robots.values()}
    assert links == {(it.found.model, it.found.port, it.found.address) for it in room.ours.values()}
    assert list(table.robots) == ["red", "blue", "green", "gold"]
    assert table.cameras == ()
    assert_untouched(room.decoys)
    assert not any(it.connected for it in room.ours.values())


@virtual
async def test_stop_halts_a_test_drive_and_keeps_the_robots():
    async with teaching(Unwatched()) as teacher:
        await reach_the_ruler(teacher, 1)
        robot = await set_a_robot_moving(teacher)
        teacher.flow.stop()
        await assert_at_rest(robot)
        assert teacher.view["stopped"]
        assert robot.connected
        await teacher.do(Flow.go_on)
        view = await teacher.until(lambda view: not view["busy"])
        assert not view["stopped"]
        assert view["question"]["topic"] == "floor"


@virtual
async def test_leaving_in_mid_move_stops_and_releases_the_robot():
    async with teaching(Unwatched()) as teacher:
        await reach_the_ruler(teacher, 1)
        robot = await set_a_robot_moving(teacher)
    await assert_at_rest(robot)
    assert not robot.connected


@virtual
async def test_a_fault_of_ours_stops_and_releases_the_robot():
    async with teaching(Unwatched()) as teacher:
        await reach_the_ruler(teacher, 1)
        robot = await set_a_robot_moving(teacher)
        asyncio.get_running_loop().call_soon(lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await teacher.work
        await assert_at_rest(robot)
        assert not robot.connected


@virtual
async def test_back_keeps_the_robots_until_their_own_step_is_left():
    async with teaching(room := Unwatched()) as teacher:
        await reach_the_ruler(teacher, 2)
        await teacher.do(lambda flow: flow.back("ruler"))
        assert [it["status"] for it in teacher.view["robots"]] == ["ours", "ours"]
        with pytest.raises(RuleError):
            await teacher.do(lambda flow: flow.back("ruler"))  # a double tap
        await teacher.do(lambda flow: flow.back("robots"))
        assert not teacher.view["connected"]
        assert not any(it.connected for it in room.ours.values())


@virtual
async def test_going_on_after_an_idle_stop_starts_no_search():
    async with teaching(Unwatched()) as teacher:
        await reach_the_ruler(teacher, 1)
        await teacher.do(lambda flow: flow.back("ruler"))
        teacher.flow.stop()
        await teacher.do(Flow.go_on)
        assert (teacher.view["stopped"], teacher.view["busy"]) == (False, False)


@virtual
async def test_bluetooth_that_is_off_is_reported():
    class Deaf(Unwatched):
        async def ports(self):
            return []

        async def scan(self):
            return Scan([], [LinkUnavailable(Reason.BLUETOOTH_OFF, "off")])

    async with teaching(Deaf()) as teacher:
        await teacher.skip_cameras()
        await teacher.next()
        await teacher.say_who_blinks()
        assert "Bluetooth is switched off" in teacher.view["problems"][0]["text"]
        assert not teacher.view["ready"]


@pytest.mark.parametrize(
    "address", ["", "file:///notes.txt", "http://", "a b", "http://[", ":99999"]
)
@virtual
async def test_only_a_streams_address_is_taken_for_a_phone(address):
    async with teaching(Unwatched()) as teacher:
        with pytest.raises(RuleError, match="not a camera's address"):
            await teacher.do(lambda flow: flow.camera.add_phone(address))


@virtual
async def test_a_kits_table_file_gives_the_mat_and_another_file_is_refused():
    async with teaching(Unwatched(), Use.CHILDREN) as teacher:
        await teacher.skip_cameras()
        with pytest.raises(RuleError, match="not a table file"):
            await teacher.do(lambda flow: flow.mat.take_from_kit("game: polygon"))
        await teacher.do(lambda flow: flow.mat.take_from_kit("mat: {size: 9x7, cell_mm: 333}"))
        await teacher.next()
        await teacher.next()
        table = await save(teacher)
    assert (table.mat.columns, table.mat.rows, table.mat.cell_mm) == (9, 7, 333)
    assert [it.model for it in table.robots.values()] == ["person"] * 5


@pytest.mark.long
@virtual
async def test_a_sheet_tapped_in_the_wrong_cell_is_asked_for_again():
    async with teaching(taped_grid()) as teacher:
        await teacher.next()
        await teacher.until(lambda view: len(view["sheets"]) == 4)
        await teacher.do(lambda flow: flow.mat.set_grid(5, 4, None))
        for tag, cell in (SHEET_CELLS | {122: (3, 3)}).items():
            await teacher.do(lambda flow: flow.mat.place(tag, cell))  # noqa: B023
        assert teacher.view["ringed"] == 122
        assert "Sheet 122" in teacher.view["muddle"]["text"]
        await teacher.do(lambda flow: flow.mat.place(122, SHEET_CELLS[122]))
        view = await teacher.until(lambda view: view["ready"])
    assert view["mat"] == {"columns": 5, "rows": 4, "cell_mm": pytest.approx(280, abs=4)}


@pytest.mark.long
@virtual
async def test_two_cameras_find_the_floor_and_measure_the_crowns():
    async with teaching(tiled_floor(crown_mm=160.0), Use.CHILDREN) as teacher:
        await teacher.until(lambda view: len(view["offered"]) == 2)
        await teacher.do(lambda flow: flow.camera.choose([0, 1]))
        await teacher.next()
        await teacher.next()
        await teacher.until(lambda view: sum(it["seen"] for it in view["crowns"]) == 2)
        await asyncio.sleep(2)
        await teacher.next()
        table = await save(teacher)
    assert (table.mat.columns, table.mat.rows, table.cameras) == (8, 8, (0, 1))
    assert table.mat.cell_mm == pytest.approx(300, abs=4)
    assert list(table.robots) == ["blue", "pink", "red", "green", "gold"]
    assert {it.tag.size_mm for it in table.robots.values()} == {160}


class SlowCamera:
    """It shows one picture, and takes as long to close as a real one."""

    def __init__(self, room, source):
        self._room, self._source = room, source

    async def start(self, deliver):
        self._room.open.add(self._source)
        self._room.deliver = deliver
        deliver(Look(0.0, {}, image=np.zeros((4, 4, 3), np.uint8)))

    async def close(self):
        self._room.open.discard(self._source)
        await asyncio.sleep(0.5)


class TwoWebcams:
    def __init__(self):
        self.open = set()

    async def cameras(self):
        return {0: "Lid", 1: "USB"}

    def camera(self, source, eyes, rest_s):
        return SlowCamera(self, source)


@virtual
async def test_back_keeps_the_chosen_camera_and_offers_each_by_name():
    async with teaching(TwoWebcams()) as teacher:
        await teacher.until(lambda view: view["listed"])
        await teacher.do(lambda flow: flow.camera.choose([0]))
        await teacher.next()
        await teacher.do(lambda flow: flow.back("mat"))
        view = await teacher.until(lambda view: not view["busy"])
        assert view["cameras"] == [0]
        assert [(it["camera"], it["name"]) for it in view["offered"]] == [(0, "Lid"), (1, "USB")]


@virtual
async def test_every_camera_is_closed_though_leaving_cancels_twice():
    async with teaching(room := TwoWebcams()) as teacher:
        await teacher.until(lambda view: len(room.open) == 2)
        teacher.work.cancel()
        await asyncio.sleep(0.1)
    assert room.open == set()


@virtual
async def test_leaving_waits_for_a_robot_that_back_was_releasing():
    async with teaching(room := Unwatched()) as teacher:
        await reach_the_ruler(teacher, 1)
        await teacher.do(lambda flow: flow.back("ruler"))
        back = asyncio.create_task(teacher.do(lambda flow: flow.back("robots")))
        while teacher.flow.draft.robots:  # noqa: ASYNC110
            await asyncio.sleep(0)
        await cancel_all([back, teacher.work])
        assert not any(it.connected for it in room.ours.values())


@virtual
async def test_next_and_back_lift_no_stop_while_robots_are_connected():
    async with teaching(Unwatched()) as teacher:
        await reach_the_ruler(teacher, 1)
        teacher.flow.stop()
        await teacher.next()
        assert (teacher.view["stopped"], teacher.view["busy"]) == (True, False)
        for step in "save", "ruler":
            await teacher.do(lambda flow: flow.back(step))  # noqa: B023
            assert teacher.view["stopped"]
        await teacher.do(lambda flow: flow.back("robots"))
        assert not teacher.view["stopped"]


@virtual
async def test_an_answer_that_comes_after_stop_drives_nothing():
    async with teaching(Unwatched()) as teacher:
        await reach_the_ruler(teacher, 1)
        seq = teacher.view["question"]["seq"]
        teacher.flow.stop()
        with pytest.raises(RuleError):
            await teacher.do(lambda flow: flow.measure(seq, "go"))
        assert (teacher.view["stopped"], teacher.view["busy"]) == (True, False)


@pytest.mark.parametrize(("cell_mm", "warnings"), [(150.0, 1), (250.0, 0)])
@virtual
async def test_cells_too_small_for_the_robots_found_are_warned_of(cell_mm, warnings):
    async with teaching(Unwatched()) as teacher:
        await teacher.skip_cameras()
        await teacher.do(lambda flow: flow.mat.set_grid(6, 6, cell_mm))
        await teacher.next()
        await teacher.say_who_blinks(2)
        said = [it["text"] for it in teacher.view["problems"]]
        assert sum("would hit each other" in it for it in said) == warnings
        assert teacher.view["ready"]


@pytest.mark.parametrize(("pause_s", "proven"), [(0.2, {1}), (1.0, set())])
@virtual
async def test_a_gap_in_the_pictures_ends_their_proof(pause_s, proven):
    feed = Feed(room := TwoWebcams(), 0, 0)
    await feed.open()
    feed.proven[1] = SeenSpin(0.3, None)
    for time_s in 0.1, 0.2, 0.2 + pause_s:
        room.deliver(Look(time_s, {}))
    assert feed.proven.keys() == proven

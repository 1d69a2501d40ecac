import asyncio
import json

import pytest
import yaml

from controller.cli.exits import Failure
from controller.cli.scan import scan
from controller.files.table_file import read_table
from controller.match.practice_room import SimulatedRoom
from drivers.errors import LinkUnavailable, Reason
from tests.rigs.command import floorbots
from tests.rigs.practice import assert_untouched
from tests.rigs.tables import document
from tests.rigs.virtual import virtual


@virtual
async def test_each_line_fits_a_table_file_and_nothing_is_connected(capsys):
    room = SimulatedRoom(1)
    await scan(room, None, None, as_json=False)
    robots = yaml.safe_load(capsys.readouterr().out)["robots"]
    assert len(robots) == 30
    for name, keys in robots.items():
        entry = read_table(document(robots={name: keys})).robots[name]
        assert entry.address or (entry.port and entry.usb)
    assert not any(it.peer.connections for it in (*room.ours.values(), *room.decoys))


@virtual
async def test_one_robot_blinks_and_is_left_as_it_was(capsys):
    room = SimulatedRoom(1)
    robot = next(it for it in room.ours.values() if it.found.address)
    job = asyncio.ensure_future(scan(room, robot.found.address.lower(), None, as_json=True))
    lights = set()
    while not job.done():
        lights.add(robot.emulator.light)
        await asyncio.sleep(0.1)
    assert len(lights) == 2
    assert [it["address"] for it in json.loads(capsys.readouterr().out)["robots"]] == [
        robot.found.address
    ]
    assert_untouched([robot])


@pytest.mark.parametrize(
    ("blink", "camera", "cause"),
    [
        ("Rosie", None, "No robot in reach"),
        ("root", None, "Several robots"),
        (None, 7, "no camera"),
    ],
)
@virtual
async def test_what_cannot_be_done_is_explained(blink, camera, cause):
    with pytest.raises(Failure, match=cause):
        await scan(SimulatedRoom(1), blink, camera, as_json=False)


def test_no_bluetooth_is_one_line_and_no_failure(capfd, monkeypatch):
    async def no_bluetooth():
        raise LinkUnavailable(Reason.BLUETOOTH_OFF, "Bluetooth is switched off.")

    monkeypatch.setattr("controller.match.real_room.scan_radio", no_bluetooth)
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    result = floorbots(capfd, "scan")
    assert (result.status, result.err) == (0, "Bluetooth is switched off.\n")
    assert result.out.startswith("No robots found.")


@pytest.mark.long
@virtual
async def test_the_camera_picks_out_those_on_the_mat(capsys):
    room = SimulatedRoom(2)
    with pytest.raises(Failure, match="shows no printed mat"):
        await scan(room, None, 0, as_json=True)
    await scan(room, None, room.mat_camera, as_json=True)
    found = json.loads(capsys.readouterr().out)["robots"]
    assert {it["tag"]: (it["port"], it["address"]) for it in found} == {
        tag: (it.found.port, it.found.address) for tag, it in room.ours.items()
    }
    assert_untouched(room.decoys)

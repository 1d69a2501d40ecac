"""Robots stay connected from one game to the next, and no longer than that needs."""

import time

import pytest

from calibration.pose import Pose
from controller.storage.table_file import read_table
from tests.support.console import running_console
from tests.support.console_tables import PretendRoom
from tests.support.tables import document

GAME = {
    "game": "polygon",
    "board": {"size": "4x4", "items": {"D4": ["flower"]}},
    "players": [{"name": "Ada", "start": "A1 north"}],
}


@pytest.fixture
def playing(monkeypatch):
    """A console with a game on real robots, and their room."""
    robots = {"red": {"model": "root", "address": "red", "tag": "1"}}
    config = read_table(
        document(mat={"size": "4x4", "cell_mm": 250}, cameras=[{"source": "0"}], robots=robots)
    )
    room = PretendRoom(monkeypatch, config, {"red": Pose(125, 125, 90)})
    with running_console(config) as console:
        console.start(GAME, "file")
        console.teacher.until(lambda state: state["table"]["ready"])
        yield console, room


def link_of(room):
    """What the robot has of its connection, which is another for each."""
    return room.world.robots["red"].emulator._host


def play_a_round(console, room):
    console.teacher.until(lambda state: state["table"]["ready"])
    console.hand_in(Ada=["forward"])
    console.teacher.until(lambda state: state["game"]["round"] == 2)
    assert room.filmed["red"].y_mm == pytest.approx(375, abs=20)


@pytest.mark.parametrize("by_the_form", [False, True])
def test_the_next_game_goes_on_with_the_same_link_and_camera_even_after_stop(playing, by_the_form):
    console, room = playing
    link, camera = link_of(room), room.camera
    for _ in range(2):
        play_a_round(console, room)
        console.teacher.send("stop")
        if by_the_form:
            console.teacher.send("close", keep_table=True)
        console.start(GAME, "file")
    play_a_round(console, room)
    assert link_of(room) is link
    assert room.camera is camera


@pytest.mark.parametrize(
    ("command", "arguments"),
    [("close", {}), ("new", {"game": GAME, "table": "screen"}), ("wizard-open", {})],
)
def test_whatever_else_follows_frees_the_robots(playing, command, arguments):
    console, room = playing
    console.teacher.send("close", keep_table=True)
    assert link_of(room) is not None
    console.teacher.send(command, **arguments)
    assert link_of(room) is None


def test_they_are_freed_if_no_game_follows(playing, monkeypatch):
    console, room = playing
    monkeypatch.setattr("controller.web.kept_table.KEPT_S", 0.05)
    console.teacher.send("close", keep_table=True)
    give_up_s = time.monotonic() + 30
    while link_of(room) is not None:
        assert time.monotonic() < give_up_s
        time.sleep(0.01)


def test_the_facilitator_hears_of_a_late_picture(playing, caplog):
    console, room = playing
    assert not console.teacher.now()["table"]["robots"][0]["seen_late"]
    room.camera.lag_s = 1.5
    play_a_round(console, room)
    console.teacher.until(lambda state: state["table"]["robots"][0]["seen_late"])
    assert caplog.text.count("A camera on a cable would be quicker") == 1

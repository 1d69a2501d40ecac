"""The wizard's robots stay connected for their first game, and no longer than that needs."""

import asyncio

import pytest

from controller.motion.safety import RunState
from controller.table import backend
from controller.table.simulation import paced_loop
from controller.web import switching
from tests.support.console import PATIENCE_S, running_console, wait_for
from tests.support.wizard import OneHub

GAME = {"game": "polygon", "players": [{"name": "Ada"}]}


@pytest.fixture
def rooms(monkeypatch):
    """Each table that opens gets a new one, which it takes for the real one."""
    built = []
    monkeypatch.setattr(backend, "RealDevices", lambda: built.append(OneHub()) or built[-1])
    monkeypatch.setattr(
        "controller.table.table.new_event_loop", lambda: paced_loop(lambda now_s: 30.0)
    )
    return built


def connect_one(teacher, rooms):
    def until(key):
        return teacher.until(lambda state: state["wizard"].get(key))["wizard"][key]

    teacher.send("wizard-use", use="robots")
    teacher.send("wizard-cameras", cameras=[])
    for step in "camera", "mat", "microbits":
        teacher.send("wizard-next", step=step)
    teacher.send("wizard-again")
    teacher.send("wizard-blinking", seq=until("question")["seq"], tag=1)
    robot = rooms[-1].hub_of_ours
    teacher.send("wizard-built", seq=until("building")["seq"], values=robot.emulator.settings)
    for step in "robots", "ruler":
        until("ready")
        teacher.send("wizard-next", step=step)
    until("connected")
    return robot


@pytest.fixture
def saved(rooms):
    """A console on the wizard's last page, and its robot."""
    with running_console() as console:
        robot = connect_one(console.teacher, rooms)
        console.teacher.send("wizard-save", name="Room 4")
        yield console, robot
    assert not robot.connected


def run_inside(console, job):
    asyncio.run_coroutine_threadsafe(job, console.loop).result(PATIENCE_S)


def play_a_round(console):
    console.teacher.until(lambda state: state["table"]["trouble"])
    console.teacher.send("remedy", choice="put-back")
    console.teacher.until(lambda state: state["table"]["ready"])
    console.hand_in(Ada=["right"])
    console.teacher.until(lambda state: state["game"]["round"] == 2)


@pytest.mark.parametrize("between", [[], ["wizard-close"], ["stop"], ["wizard-close", "stop"]])
def test_the_first_game_plays_on_the_wizards_link(saved, rooms, between):
    console, robot = saved
    for command in between:
        console.teacher.send(command)
    console.start(GAME, "saved:Room 4")
    play_a_round(console)
    assert (len(rooms), robot.peer.connections) == (1, 1)


def test_a_stop_while_the_robots_are_handed_over_holds_the_game(saved, monkeypatch):
    console, _ = saved
    draft = console.inside.wizard.flow.draft
    hand_over = draft.hand_over
    monkeypatch.setattr(draft, "hand_over", lambda: console.inside.stop() or hand_over())
    console.start(GAME, "saved:Room 4")
    table = console.inside.session.table
    assert table is draft.table
    wait_for(lambda: table.status.trouble)
    assert table.monitor.state is RunState.STOPPED


def test_a_game_that_is_continued_plays_on_the_wizards_link(saved, rooms):
    console, _ = saved
    console.start(GAME, "saved:Room 4")
    run_inside(console, switching.close_game(console.inside, left=False))
    robot = connect_one(console.teacher, rooms)
    console.teacher.send("wizard-save", name="Room 4", replace=True)
    run_inside(console, console.inside.look_for_interrupted())
    console.teacher.send("resume")
    play_a_round(console)
    assert (len(rooms), robot.peer.connections) == (2, 1)


def test_they_are_freed_if_no_game_follows(saved, monkeypatch):
    console, robot = saved
    monkeypatch.setattr("controller.web.kept_table.KEPT_S", 0.05)
    console.teacher.send("wizard-close")
    wait_for(lambda: not robot.connected)


def test_a_second_wizard_finds_them_free(saved):
    console, robot = saved
    console.teacher.send("wizard-close")
    assert robot.connected
    console.teacher.send("wizard-use", use="robots")
    assert not robot.connected


def test_a_game_on_another_table_frees_them(saved):
    console, robot = saved
    console.start(GAME, "screen")
    assert not robot.connected


def test_a_wizard_that_is_left_unsaved_frees_them(rooms):
    with running_console() as console:
        robot = connect_one(console.teacher, rooms)
        console.teacher.send("wizard-close")
        assert not robot.connected

"""`floorbots.open_table`, as a script uses it. The simulator's truth is the judge."""

import _thread
import asyncio
import re
import runpy
import signal
import sys
import threading
from pathlib import Path
from random import Random

import pytest

import floorbots
from calibration.pose import Pose
from controller.storage import table_store
from tests.support.command import EXAMPLES, write_yaml
from tests.support.console import wait_for
from tests.support.faults.hand import Hand
from tests.support.tables import is_on, place, truth

MANUAL = Path(__file__).parents[1] / "docs/reference/library.md"


@pytest.fixture
def table():
    with floorbots.open_table("sim") as table:
        yield table
        assert table._table.backend.simulation.referee.fouls == set()


def stands(table, name, where):
    robot = table.robot(name)
    return f"{robot.cell} {robot.facing}" == where and is_on(table._table, name, place(where))


def bodies(table):
    return [truth(table._table, it.name).emulator.body for it in table.robots]


def test_a_robot_goes_round_the_others_and_says_where_it_is(table):
    red = table.robot("Red")
    red.go_to("e1", "N")
    red.forward(2)
    red.left()
    red.backward()
    assert stands(table, "red", "F3 west") and stands(table, "blue", "B1 north")
    assert red.pose.distance_mm(truth(table._table, "red").pose) < 10
    assert list(table.poses()) == ["red", "blue", "green", "gold"]
    table.robot("blue").light("purple")
    table.robot("blue").beep()
    assert truth(table._table, "blue").emulator.light == (150, 60, 210)
    assert table.picture().std() > 20


def test_a_move_that_is_blocked_is_not_begun(table):
    red, blue, green, _ = table.robots
    table.arrange({red: ("A1", "north"), blue: ("A4", "north"), green: ("B1", "north")})
    before = [it.pose for it in bodies(table)]
    for move, words in [
        (lambda: red.forward(3), "red would meet blue on A4"),
        (red.backward, "leave the grid"),
        (lambda: red.forward(10**12), "meet blue"),
        (lambda: red.go_to("G1"), "leave the grid"),
        (lambda: table.arrange({red: ("B1", "east")}), "would meet"),
    ]:
        with pytest.raises(floorbots.Blocked, match=words):
            move()
    with pytest.raises(floorbots.Blocked, match="close every way"), table.together():
        blue.backward(2)
        red.go_to("F6")
    assert all(a.distance_mm(b.pose) < 1 for a, b in zip(before, bodies(table), strict=True))
    assert stands(table, "blue", "A4 north")


def test_robots_that_move_together_take_less_time_than_one_after_another(table):
    def took_s(move):
        began_s = asyncio.run_coroutine_threadsafe(now_s(), loop).result()
        move()
        return asyncio.run_coroutine_threadsafe(now_s(), loop).result() - began_s

    async def now_s():
        return asyncio.get_running_loop().time()

    def all_forward():
        for robot in table.robots:
            robot.forward(2)

    def together():
        with table.together():
            all_forward()

    loop = table._table._thread._loop.result()
    table.robot("red").go_to("A1", "north")
    assert took_s(together) < took_s(all_forward) / 2
    assert stands(table, "gold", "D5 north")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda it: it.robot("rde"), "Did you mean 'red'"),
        (lambda it: it.robot("red").go_to("north"), "cell"),
        (lambda it: it.robot("red").go_to("C3", "upwards"), "north"),
        (lambda it: it.robot("red").left(90), "quarters"),
        (lambda it: it.robot("red").light("gren"), "Did you mean 'green'"),
        (lambda it: it.robot("red").light((0, 0, 300)), "range"),
        (lambda it: it.robot("red").beep(5), "100 to 5000"),
    ],
)
def test_a_bad_argument_is_a_value_error_with_the_cure(table, call, words):
    with pytest.raises(ValueError, match=words):
        call(table)


def test_a_robot_that_is_carried_off_needs_a_person_and_can_go_on_afterwards(table):
    red, inner = table.robot("red"), table._table
    hand, taken_from = Hand(truth(inner, "red"), Random(1)), truth(inner, "red").pose

    async def carry(to):
        await hand.lift()
        await hand.carry_to(to)
        await hand.put_down()

    table._direct(lambda it: it.with_robots(lambda _: carry(Pose(-900, -900, 0))))
    with pytest.raises(floorbots.NeedsPerson, match="cannot see red"):
        red.go_to("A3")
    table._direct(lambda it: it.with_robots(lambda _: carry(taken_from)))
    red.go_to("A3", "east")
    assert stands(table, "red", "A3 east")


@pytest.fixture
def with_a_keyboard():
    """A shell has Ctrl-C ignored by a job that it runs in the background."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_every_public_name_can_be_used():
    assert [getattr(floorbots, it).__name__ for it in floorbots.__all__] == floorbots.__all__


def test_ctrl_c_in_a_repl_stops_the_wheels_and_the_table_goes_on(table, with_a_keyboard):
    def press():
        wait_for(lambda: any(it.powered for it in bodies(table)))
        _thread.interrupt_main()

    table._table.set_speed(1)
    threading.Thread(target=press).start()
    with pytest.raises(KeyboardInterrupt):
        table.robot("gold").forward(5)
    wait_for(lambda: not any(it.powered for it in bodies(table)))
    assert table.robot("gold").cell in ("D1", "D2")
    table._table.set_speed(1000)
    table.robot("gold").go_to("F2", "west")
    assert stands(table, "gold", "F2 west")


def test_it_works_inside_a_notebooks_event_loop_and_says_when_it_is_closed():
    text = "simulated: true\ncameras: []\nrobots: {bot: {model: root}}\n"
    table_store.save("Room 4", text, replace=False)

    async def cell():
        with floorbots.open_table("room 4") as table:
            table.robot("bot").forward()
        return table

    table = asyncio.run(cell())
    assert repr(table.robots) == "[<bot on A2, facing north>]"
    table.close()
    with pytest.raises(ValueError, match="closed"):
        table.robot("bot").forward()


def test_a_table_that_cannot_be_opened_says_why_and_leaves_no_thread(tmp_path):
    with pytest.raises(floorbots.FileError, match="no such file or saved table"):
        floorbots.open_table("Room 5")
    with pytest.raises(floorbots.FileError, match="no robot that drives by itself"):
        floorbots.open_table(write_yaml(tmp_path / "toys.yaml", robots={"bee": {"model": "toy"}}))
    robots = {"red": {"model": "mbot", "port": str(tmp_path / "no-port")}}
    with pytest.raises(floorbots.NeedsPerson, match="red"):
        floorbots.open_table(write_yaml(tmp_path / "t.yaml", robots=robots, cameras=[]))
    assert not {"library", "table"} & {it.name for it in threading.enumerate()}


@pytest.mark.parametrize(
    ("example", "printed"),
    [("dance", "<red on B2, facing north>"), ("maze", "<red on F6"), ("follow_the_leader", "gold")],
)
def test_an_example_runs(example, printed, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", [example])
    monkeypatch.setattr("random.choice", Random(1).choice)
    runpy.run_path(str(EXAMPLES / f"{example}.py"))
    assert printed in capsys.readouterr().out


def test_the_manuals_snippets_run(tmp_path, capsys):
    snippets = re.findall(r"(?s)```python\n(.*?)```", MANUAL.read_text("utf-8"))
    for snippet in snippets:
        (script := tmp_path / "snippet.py").write_text(snippet, "utf-8")
        runpy.run_path(str(script))
    assert len(snippets) == 2 and "C6 north" in capsys.readouterr().out

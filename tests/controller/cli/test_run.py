import errno
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from controller.motion.pilot import Pilot
from controller.storage.archive import games_folder
from controller.storage.saved_game import read_journal
from tests.support.command import EXAMPLES, floorbots, write_yaml
from vision.sources import read_frames

LEVEL_3 = EXAMPLES / "polygon-3.yaml"


def small_game(folder, **changes):
    game = {
        "game": "polygon",
        "board": {"size": "3x3", "items": {"C3": ["flower"]}},
        "players": [{"name": "Ada", "start": "A1 north"}],
        "rounds": [{"Ada": "forward, right"}],
    }
    return write_yaml(folder / "game.yaml", **game | changes)


def table(folder, robots, **changes):
    content = {"mat": {"size": "3x3", "cell_mm": 250}, "robots": robots} | changes
    return write_yaml(folder / "table.yaml", **content)


def one_message(result, status, *words):
    assert result.status == status
    assert result.out == ""
    assert "Traceback" not in result.err
    assert all(word in result.err for word in words), result.err


def test_the_story_and_the_board_are_shown(capfd):
    result = floorbots(capfd, "run", LEVEL_3)
    assert result.status == 0
    for expected in "Round 1 begins", "Ben pushed Dev to D1", "Cleo wins", "Cleo ^", "charger":
        assert expected in result.out


def test_json_has_the_agreed_keys(capfd, tmp_path):
    result = floorbots(capfd, "run", small_game(tmp_path), "--json").json
    assert result.pop("events")
    assert result == {
        "finished": False,
        "winners": [],
        "players": {
            "Ada": {"cell": "A2", "facing": "east", "score": 0, "bays": [None] * 3, "energy": None}
        },
        "items": {"C3": ["flower"]},
    }


@pytest.mark.parametrize("speed", ["0.4", "2.1", "nan", "fast"])
def test_a_speed_outside_the_range_is_refused(capfd, tmp_path, speed):
    result = floorbots(capfd, "run", small_game(tmp_path), "--table", "sim", "--speed", speed)
    assert (result.status, "--speed" in result.err) == (2, True)


def test_the_speed_reaches_the_robots_and_is_kept_for_resuming(capfd, tmp_path, monkeypatch):
    speeds, go_to = set(), Pilot.go_to

    def note_speed(pilot, target, **options):
        speeds.add(options["speed"])
        return go_to(pilot, target, **options)

    monkeypatch.setattr(Pilot, "go_to", note_speed)
    result = floorbots(capfd, "run", small_game(tmp_path), "--table", "sim", "--speed", "0.75")
    assert result.status == 0
    assert 0.75 in speeds <= {0.75, 1.5}
    (journal,) = games_folder().glob("*.jsonl")
    assert json.loads(journal.read_text("utf-8").splitlines()[0])["notes"]["run"]["speed"] == 0.75


def test_a_name_that_looks_like_markup_stays_text(capfd, tmp_path):
    name = "[bold]Zoë[/x]"
    game = small_game(
        tmp_path, players=[{"name": name, "start": "A1 north"}], rounds=[{name: "left"}]
    )
    assert f"{name} turned to face west" in floorbots(capfd, "run", game).out


def test_level_3_on_mixed_robots_and_rendered_frames_ends_as_the_rules_say(capfd):
    by_the_rules = floorbots(capfd, "run", LEVEL_3, "--json").json
    on_table = floorbots(capfd, "run", LEVEL_3, "--json", "--table", "sim", "--pace", "together")
    assert on_table.json == by_the_rules
    assert by_the_rules["winners"] == ["Cleo"]
    assert sum(bool(event.get("pushed_by")) for event in by_the_rules["events"]) >= 3
    (path,) = Path(os.environ["FLOORBOTS_HOME"]).rglob("*.*")  # and no simulated calibration
    journalled = [event for step in read_journal(path).steps for event in step.events]
    assert journalled == by_the_rules["events"]


@pytest.mark.parametrize("ending", ["gif", pytest.param("mp4", marks=pytest.mark.long)])
def test_a_recording_shows_the_robot_moving(capfd, tmp_path, ending):
    path = tmp_path / f"film.{ending}"
    result = floorbots(capfd, "run", small_game(tmp_path), "--table", "sim", "--record", path)
    assert result.status == 0
    frames = read_frames(path)
    first, last = next(frames).astype(int), [*frames][-1]

    def red_row(image):
        return ((image[..., 2] > 170) & (image[..., 1] < 70)).nonzero()[0].mean()

    assert red_row(last) < red_row(first) - 0.05 * len(first)  # north is up


def test_without_a_camera_the_game_is_played_and_the_drift_is_announced(capfd, caplog, tmp_path):
    blind = table(tmp_path, {"red": {"model": "mbot"}}, simulated=True, cameras=[])
    result = floorbots(capfd, "run", small_game(tmp_path), "--table", blind, "--json")
    assert result.json["players"]["Ada"]["cell"] == "A2"
    assert "No camera: red runs on a guess" in caplog.text + result.err


def test_a_bad_file_names_its_line(capfd, tmp_path):
    game = small_game(tmp_path, rounds=[{"Ada": "forwrad"}])
    line = game.read_text("utf-8").splitlines().index("- Ada: forwrad") + 1
    result = floorbots(capfd, "run", game, "--json", "--table", "sim")
    one_message(result, 2, f"game.yaml, line {line}", "Did you mean 'forward'")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run", "missing.yaml"], "no such file"),
        (["run", LEVEL_3, "--table", "missing.yaml"], "no such file"),
        (["run", LEVEL_3, "--pace", "fast"], "'turns', 'together'"),
        (["run", LEVEL_3, "--record", "film.mp4"], "--record needs a camera"),
        (["run", LEVEL_3, "--table", "sim", "--record", "film.txt"], ".mp4, .avi or .gif"),
    ],
)
def test_bad_arguments(capfd, arguments, words):
    one_message(floorbots(capfd, *arguments), 2, words)


TWO = [{"name": "Ada", "start": "A1 north"}, {"name": "Ben", "start": "C1 north"}]
PAIR = {name: {"model": "mbot", "simulated": True} for name in ("red", "blue")}


@pytest.mark.parametrize(
    ("players", "robots", "mat", "words"),
    [
        (TWO, {"red": PAIR["red"]}, {}, "needs 2 robots"),
        ([TWO[0] | {"robot": "rde"}], PAIR, {}, "Did you mean 'red'"),
        (TWO, PAIR, {"size": "2x3"}, "the game's board needs 3x3"),
        (TWO, PAIR, {"cell_mm": 200}, "would hit each other"),
        (TWO[:1], {"red": {"model": "root"}}, {}, "Add red's address"),
    ],
)
def test_a_table_that_does_not_fit_the_game(capfd, tmp_path, players, robots, mat, words):
    path = table(tmp_path, robots, mat={"size": "3x3", "cell_mm": 250} | mat)
    result = floorbots(capfd, "run", small_game(tmp_path, players=players), "--table", path)
    one_message(result, 2, ".yaml, line ", words)


def test_a_missing_port(capfd, tmp_path):
    path = table(tmp_path, {"red": {"model": "mbot", "port": str(tmp_path / "ttyUSB9")}})
    result = floorbots(capfd, "run", small_game(tmp_path), "--table", path, "--json")
    one_message(result, 3, "Cannot connect to red", "ttyUSB9", "saved in")


def test_no_bluetooth(capfd, tmp_path):
    pytest.importorskip("dbus_fast", reason="only Linux's Bluetooth can be hidden from a test")
    path = table(tmp_path, {"red": {"model": "root", "address": "D4:36:39:01:02:03"}})
    result = floorbots(capfd, "run", small_game(tmp_path), "--table", path, "--json")
    one_message(result, 3, "Cannot connect to red", "Bluetooth")


@pytest.mark.parametrize("kind", ["index", "url"])
def test_no_camera(capfd, tmp_path, kind):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        source = 97 if kind == "index" else f"http://127.0.0.1:{unheard.getsockname()[1]}/video"
        robots = {"red": {"model": "mbot", "port": str(tmp_path / "ttyUSB9")}}
        path = table(tmp_path, robots, cameras=[{"source": source}])
        result = floorbots(capfd, "run", small_game(tmp_path), "--table", path, "--json")
    one_message(result, 3, "camera")


def test_a_result_that_the_disk_has_no_room_for_is_no_fault_of_ours(capfd, monkeypatch):
    def full(value):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("controller.cli.run.say_json", full)
    one_message(floorbots(capfd, "run", LEVEL_3, "--json"), 2, "The disk is full")


def test_a_terminal_gets_the_story_of_a_run_by_the_rules_and_one_board(capfd, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    story, board = floorbots(capfd, "run", LEVEL_3).out.split(
        "\N{BOX DRAWINGS LIGHT DOWN AND RIGHT}"
    )
    assert "Round 3 begins" in story
    assert "Round" not in board and "Cleo" in board


def test_the_rules_alone_load_none_of_the_slow_libraries():
    script = "import sys, controller.cli.replay; print({'numpy', 'cv2'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_whole_run_by_the_rules_needs_no_event_loop_and_no_opencv():
    script = """
import asyncio, sys
from controller.cli.main import main

asyncio.BaseEventLoop.run_forever = None
main()
assert not {"numpy", "cv2"} & sys.modules.keys()
"""
    command = [sys.executable, "-c", script, "run", LEVEL_3, "--json"]
    assert json.loads(subprocess.check_output(command))["events"]


def test_our_own_fault_is_a_sentence_and_a_report(capfd, monkeypatch):
    monkeypatch.setattr("controller.cli.run.load_game", lambda path: 1 / 0)
    one_message(floorbots(capfd, "run", LEVEL_3), 1, "fault of its own", "last-fault.txt")
    assert "Traceback" in Path(os.environ["FLOORBOTS_HOME"], "last-fault.txt").read_text("utf-8")

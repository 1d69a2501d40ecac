"""The socket and the routes, as a script would use them."""

import asyncio
import json
import math
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from controller.web import connection, gate, server
from controller.web import connection_limits as connections
from controller.web.client import Role
from controller.web.rate_limiter import RateLimiter
from tests.support.command import EXAMPLES, floorbots
from tests.support.console import Refused, running_console

TWO = [{"name": "Ada"}, {"name": "Ben"}]
POLYGON = {"game": "polygon", "level": 3, "players": TWO}
FACILITATORS_ONLY = [
    name for name, it in connection.commands().items() if it.roles == {Role.FACILITATOR}
]


def code_of(line, command, **arguments):
    with pytest.raises(Refused) as refusal:
        line.send(command, **arguments)
    return refusal.value.code


def get(console, path, **headers):
    connection = HTTPConnection("127.0.0.1", console.inside.listener.port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


@pytest.fixture
def from_a_tablet(console, monkeypatch):
    """New connections count as another device's, though they come over loopback."""
    for module in connection, gate, server:
        monkeypatch.setattr(module, "is_from_this_computer", lambda connection: False)


def test_every_command_is_documented():
    reference = Path(__file__).parents[3] / "docs/reference"
    manual = "".join((reference / it).read_text("utf-8") for it in ("api.md", "classes.md"))
    rows = " ".join(line.split("|")[1] for line in manual.splitlines() if line.startswith("| `"))
    assert [name for name in connection.commands() if f"`{name}`" not in rows] == []


def test_only_the_facilitator_may_steer_see_the_camera_or_change_the_game(console, monkeypatch):
    monkeypatch.setattr("controller.web.client._BURST", 2 * len(FACILITATORS_ONLY))
    console.start(POLYGON)
    assert {"stop", "picture", "undo", "sit", "new", "settings"} < set(FACILITATORS_ONLY)
    before = dict(console.teacher.now())
    for line in console.seat("Ada"), console.line(code=console.code), console.line():
        assert {code_of(line, name) for name in FACILITATORS_ONLY} == {"forbidden"}
    assert console.teacher.now()["match"] == before["match"]


def test_a_stranger_is_told_nothing_and_a_player_cannot_change_who_they_are(console):
    console.start(POLYGON)
    stranger, ada = console.line(), console.seat("Ada")
    assert stranger.now() == {}
    assert code_of(stranger, "join", player="Ben") == "forbidden"
    assert code_of(ada, "join", player="Ben") == "forbidden"
    assert code_of(ada, "hello", facilitator=True) == "forbidden"
    assert code_of(ada, "draft", blocks=[], player="Ben") == "malformed"
    assert code_of(console.line(code=console.code), "join", player="Ada") == "refused"
    assert "join" not in ada.state["console"]
    assert set(ada.state["table"]) == {"ready", "waiting", "call", "pieces"}


def test_programmes_and_functions_are_secret_until_all_are_ready(console):
    console.start(POLYGON)
    ada, ben, watcher = console.seat("Ada"), console.seat("Ben"), console.line(code=console.code)
    ada.send("equip", alpha=["backward"], event={"when": "opponent-behind", "do": ["laser"]})
    ada.send("ready", blocks=["alpha", "unload b"])
    ben.send("preview")
    for line in watcher, console.teacher, ben:
        assert line.now()["seats"][0]["laid"] == 2
        told = json.dumps([{**json.loads(it), "you": None} for it in line.heard])
        assert not re.search(r'unload b|opponent-behind|\["backward"\]', told)
    ben.send("ready")
    state = watcher.until(lambda state: state["seats"][0]["blocks"])
    assert state["seats"][0]["blocks"] == ["alpha", "unload b"]


def test_program_people_lays_face_up_but_hands_stay_hidden(console):
    console.start({"game": "program-people", "players": TWO})
    ada, watcher = console.seat("Ada"), console.line(code=console.code)
    cards = [it["block"] for it in ada.state["you"]["palette"] for _ in range(it["left"])]
    ada.send("draft", blocks=cards[:2])
    assert watcher.now()["seats"][0]["blocks"] == cards[:2]
    assert code_of(ada, "ready") == "refused"
    ada.send("ready", blocks=cards[:5])
    console.teacher.send("begin")
    watcher.until(lambda state: state["game"]["round"] == 2)
    assert '"hand' not in "".join(watcher.heard).replace('"handed-over', "")


def test_a_token_brings_back_the_seat_and_its_draft_until_it_is_freed(console):
    console.start(POLYGON)
    ada = console.seat("Ada")
    ada.send("draft", blocks=["left", "wait"])
    ada.socket.close()
    console.teacher.until(lambda state: not state["seats"][0]["online"])
    again = console.line(token=ada.token)
    assert again.state["you"]["draft"] == ["left", "wait"]
    console.start(POLYGON)
    assert (again.now()["me"]["seat"], again.state["you"]["draft"]) == ("Ada", [])
    console.teacher.send("free", player="Ada")
    assert (again.now()["me"]["role"], again.state["you"]) == ("watcher", None)
    assert code_of(console.line(), "hello", token="made-up") == "forbidden"


def test_changing_a_draft_takes_back_ready(console):
    console.start(POLYGON)
    ada = console.seat("Ada")
    ada.send("ready", blocks=["left"])
    assert ada.state["you"]["ready"]
    ada.send("draft", blocks=["right"])
    assert not ada.state["you"]["ready"]


def test_practice_and_hints_can_be_switched_off(console):
    missions = [{"start": "B2", "goal": "B4"}]
    console.start({"game": "easy-coding", "players": TWO, "missions": missions})
    ada = console.seat("Ada")
    ada.send("draft", blocks=["up", "left"])
    preview, hint = ada.send("preview"), ada.send("hint")
    assert (preview["start"], preview["steps"][-1]["place"]) == ("B2 north", "A3 west")
    assert (hint["slot"], hint["block"]) == (2, "up")
    console.teacher.send("settings", preview=False, hints=False)
    assert {code_of(ada, "preview"), code_of(ada, "hint")} == {"refused"}


def test_only_the_seat_that_drew_a_mission_may_place_it(console):
    console.start({"game": "easy-coding", "players": TWO, "rules": {"placed_by_players": True}})
    ada, ben = console.seat("Ada"), console.seat("Ben")
    mission = ada.state["match"]["outcome"]["expected"]
    assert code_of(ben, "mission", **mission) == "forbidden"
    ada.send("mission", **mission)
    assert (ada.state["match"]["phase"], ada.state["game"]["mission"]) == ("programming", mission)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{",
        "[" * 30_000,
        '{"do": []}',
        '{"do": "dance"}',
        '{"do": "ping", "id": "\\ud800"}',
    ],
    ids=range(7),
)
def test_nonsense_is_refused_and_the_line_stays_open(console, text):
    line = console.line()
    line.socket.send(text)
    assert line.read()["error"]["code"] == "malformed"
    assert line.send("ping") is None


def test_a_message_that_is_too_large_closes_only_its_own_line(console):
    line = console.line()
    with pytest.raises(ConnectionClosed):
        line.send("hello", code="x" * 70_000)
    assert console.teacher.send("ping") is None


def test_a_flood_is_refused_but_stop_never_is(console):
    console.start(POLYGON)
    ada = console.seat("Ada")
    for _ in range(150):
        ada.socket.send('{"do": "ping"}')
    replies = [it for it in (ada.read() for _ in range(150)) if it["type"] == "reply"]
    assert "too-fast" in {it["error"]["code"] for it in replies if "error" in it}
    for client in console.inside.clients:
        client.rate_limiter = RateLimiter(0, 0)
    assert code_of(console.teacher, "pause") == "too-fast"
    console.teacher.send("stop")
    assert console.teacher.state["match"]["stopped"]


def test_a_rate_limiter_refills_but_only_to_its_burst(monkeypatch):
    now_s = 0
    monkeypatch.setattr("controller.web.rate_limiter.monotonic", lambda: now_s)
    limiter = RateLimiter(2, 1)
    assert [limiter.spend() for _ in range(3)] == [True, True, False]
    now_s = 100
    assert [limiter.spend() for _ in range(3)] == [True, True, False]


def test_guessing_the_code_is_slow(console):
    line = console.line()
    assert {code_of(line, "hello", code="ÄÄÄÄÄÄ") for _ in range(10)} == {"forbidden"}
    assert code_of(line, "hello", code=console.code) == "too-fast"


def test_a_fault_of_ours_stops_the_robots_and_shows_no_traceback(console, monkeypatch, tmp_path):
    console.start(POLYGON)
    monkeypatch.setattr("controller.web.recap.summary", lambda history: 1 / 0)
    assert code_of(console.teacher, "summary") == "fault"
    assert console.teacher.state["match"]["stopped"]
    assert "ZeroDivisionError" in (tmp_path / "home/last-fault.txt").read_text("utf-8")


def test_a_state_that_cannot_be_told_stops_the_robots_too(console, monkeypatch, tmp_path):
    console.start(POLYGON)
    monkeypatch.setattr("controller.web.state._seats", lambda *_: 1 / 0)
    with pytest.raises(ConnectionClosed):
        console.teacher.send("pause")
    assert console.inside.session.controls.stopped
    assert "ZeroDivisionError" in (tmp_path / "home/last-fault.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:1"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "rebound.example@127.0.0.1"}, 403),
        ({"Host": "127.0.0.1:no"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(console, headers, status):
    assert get(console, "/api/v1", **headers).status == status


def test_another_site_cannot_open_the_socket(console):
    with pytest.raises(InvalidStatus):
        connect(console.socket_url, origin="http://other.example", proxy=None).close()


def test_pages_may_load_nothing_from_elsewhere_and_only_static_files_are_served(console):
    assert "default-src 'self'" in get(console, "/").headers["Content-Security-Policy"]
    assert get(console, "/static/core/dom.js").headers["Content-Type"].startswith("text/javascript")
    assert get(console, "/static/../server.py").status == 404


def test_other_devices_come_in_only_while_the_switch_is_on(console, from_a_tablet):
    assert get(console, "/join").status == 403
    console.teacher.send("settings", lan=True)
    assert get(console, "/").headers["Location"] == "/join"
    assert code_of(console.line(), "hello", facilitator=True) == "forbidden"
    tablet = console.line(code=console.code.lower())
    console.teacher.send("settings", lan=False)
    with pytest.raises(ConnectionClosed):
        tablet.until(lambda state: False)


def test_one_device_cannot_take_all_the_room(console, from_a_tablet, monkeypatch):
    monkeypatch.setattr(connections, "_IDLE_AFTER_S", math.inf)
    console.teacher.send("settings", lan=True)
    for _ in range(connections.MOST_FROM_ONE_DEVICE):
        console.line().send("ping")
    with pytest.raises(InvalidStatus):
        console.line()


def test_the_port_is_on_loopback_until_the_switch_is_on(console):
    def bound_to():
        return console.inside.listener._socket.getsockname()[0]

    assert bound_to() == "127.0.0.1"
    console.teacher.send("settings", lan=True)
    assert bound_to() == "0.0.0.0"
    console.teacher.send("settings", lan=False)
    assert bound_to() == "127.0.0.1"
    assert get(console, "/api/v1").status == 200


def test_the_console_closes_cleanly_while_a_page_is_closing_its_socket():
    async def begin_closing():
        for each in list(console.inside.listener.connections.state.connections):
            if hasattr(each.conn, "send_close"):
                each.conn.send_close()

    with ExitStack() as pages, running_console() as console:
        page = pages.enter_context(connect(console.socket_url, proxy=None))
        console.teacher.send("ping")
        asyncio.run_coroutine_threadsafe(begin_closing(), console.loop).result()
    with pytest.raises(ConnectionClosed):
        page.recv(1)


def test_the_example_script_plays_a_seat(console):
    players = [{"name": "Ada"}, {"name": "Bot", "computer": "strong"}]
    console.start({"game": "polygon", "players": players, "rules": {"max_rounds": 3}})
    script = [sys.executable, EXAMPLES / "player.py", console.join_url, "Ada"]
    done = subprocess.run(script, capture_output=True, text=True, timeout=60, check=True)
    assert done.stdout.startswith("Winners: ")
    assert len(console.teacher.send("summary")[0]["rounds"][0]["programme"]) == 2


def test_a_port_that_is_taken_gets_one_clear_message(capfd):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = floorbots(capfd, "play", "--no-browser", "--port", other.getsockname()[1])
    assert result.status == 2
    assert "choose another with --port" in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal that a process can catch")
def test_play_prints_its_address_and_ends_quietly():
    command = [sys.executable, "-m", "floorbots", "play", "--no-browser", "--port", "0"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as process:
        port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
        with connect(f"ws://127.0.0.1:{port}/api/v1/socket", proxy=None):
            process.send_signal(signal.SIGINT)
            _, complaints = process.communicate(timeout=60)
    assert (process.returncode, complaints) == (130, "Stopped.\n")

"""A game that is interrupted in one console, and continued in the next."""

import errno
import shutil
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from calibration.pose import Pose
from controller.storage.archive import games_folder
from controller.storage.errors import FileError
from controller.storage.journal import Journal
from controller.storage.table_file import load_table
from tests.support.card_class import Children
from tests.support.card_console import shown_camera
from tests.support.card_pictures import programme
from tests.support.command import write_yaml
from tests.support.console import Refused, running_console
from tests.support.console_tables import PretendRoom
from tests.support.players import button, expect_programme, game_of, lay, sit_down
from tests.tools.crashes.process import wait_for

POLYGON = {
    "game": "polygon",
    "board": {"size": "4x4", "items": {"D4": ["flower"]}},
    "players": [{"name": "Ada", "start": "A1 north"}, {"name": "Ben", "start": "D1 north"}],
}
ROOTS = {"red": {"model": "root"}, "blue": {"model": "root"}}


@contextmanager
def continued(**choices):
    with running_console() as console:
        console.teacher.send("resume", **choices)
        yield console


def test_seats_programmes_settings_and_clocks_come_back():
    with running_console() as console:
        console.start(POLYGON | {"rules": {"minutes": 10}})
        console.teacher.send("settings", pace="together", hints=False)
        ada, ben = console.seat("Ada"), console.seat("Ben")
        ada.send("ready", blocks=["forward", "left"])
        ben.send("draft", blocks=["right"])
        console.inside.session.clocks.game.used_s = 302
        console.teacher.send("pause")
        before, code, tokens = console.teacher.now(), console.code, (ada.token, ben.token)
    assert ada.token not in next(games_folder().iterdir()).read_text("utf-8")
    with running_console() as console:
        ada, ben = (console.line(token=it) for it in tokens)
        assert (console.code, ada.now()["me"]["role"]) == (code, "watcher")
        assert console.teacher.now()["console"]["interrupted"]["players"] == ["Ada", "Ben"]
        console.teacher.send("resume")
        after = console.teacher.now()
        assert [after[key] for key in ("match", "game", "seats")] == [
            before[key] for key in ("match", "game", "seats")
        ]
        assert (after["console"]["hints"], after["clock"]["game_s"]) == (False, 300)
        yours = [(it.now()["you"]["draft"], it.state["you"]["ready"]) for it in (ada, ben)]
        assert yours == [(["forward", "left"], True), (["right"], False)]
        console.teacher.send("play")
        ben.send("ready")
        console.teacher.until(lambda state: state["game"]["round"] == 2)
    with continued() as console:
        console.teacher.send("undo", what="round")
        assert console.line(token=tokens[1]).now()["you"]["draft"] == ["right"]


def test_a_turn_that_was_cut_short_is_played_again_from_its_start(monkeypatch, tmp_path):
    with running_console() as console:
        console.start(POLYGON)
        console.teacher.send("pause")
        console.hand_in(Ada=["forward", "right"], Ben=["left"])
        wait_for(lambda: console.inside.session.playback.shown == 2)
        console.teacher.send("step")
        wait_for(lambda: console.inside.session.playback.shown == 3)
        console.teacher.send("settings", speed=0.25)
        console.teacher.send("step")
        console.teacher.until(lambda state: state["match"]["running"]["player"] == "Ben")

    robots = {name: {"model": "root", "address": name} for name in ROOTS}
    table = load_table(write_yaml(tmp_path / "t.yaml", cameras=[{"source": 0}], robots=robots))
    with running_console(table) as console:
        lost = {"red": Pose(620, 640, 200), "blue": Pose(860, 130, 140)}
        room = PretendRoom(monkeypatch, table, lost)
        console.teacher.send("resume", table="file")
        state = console.teacher.until(lambda state: state["table"]["ready"])
        assert state["game"]["places"] == {"Ada": "A2 north", "Ben": "D1 north"}
        for name, wanted in {"red": Pose(125, 375, 90), "blue": Pose(875, 125, 90)}.items():
            wait_for(lambda it=name, at=wanted: is_near(room.filmed.get(it), at))
        console.teacher.send("settings", speed=50)
        console.teacher.send("play")
        places = console.teacher.until_phase("programming")["game"]["places"]
        assert places == {"Ada": "A2 east", "Ben": "D1 west"}


def test_a_spare_that_took_over_plays_on_under_its_own_name(monkeypatch, tmp_path):
    robots = {name: {"model": "root", "address": name} for name in (*ROOTS, "gold")}
    table = load_table(write_yaml(tmp_path / "t.yaml", cameras=[{"source": 0}], robots=robots))
    shelf, start = Pose(-2000, 0, 0), Pose(125, 125, 90)
    standing = {"red": start, "blue": Pose(875, 125, 90), "gold": shelf}
    with running_console(table) as console, monkeypatch.context() as patch:
        room = PretendRoom(patch, table, standing)
        console.start(POLYGON, table="file")
        console.teacher.until(lambda state: state["table"]["ready"])
        room.world.robots["red"].link.silent = True
        console.hand_in(Ada=["forward"], Ben=[])
        console.teacher.until(lambda state: state["table"]["trouble"])
        console.teacher.send("remedy", choice="spare")
        wait_for(lambda: console.inside.session.table.status.swapped)
    for _ in range(2):
        with running_console() as console, monkeypatch.context() as patch:
            room = PretendRoom(patch, table, standing | {"red": shelf, "gold": start})
            console.teacher.send("resume")
            state = console.teacher.until(lambda state: state["table"]["ready"])
            assert [seat["robot"] for seat in state["seats"]] == ["gold", "blue"]
            wait_for(lambda it=room: is_near(it.filmed.get("gold"), Pose(125, 375, 90)))


def is_near(pose, wanted):
    return pose and pose.distance_mm(wanted) < 25 and abs(pose.turn_deg(wanted)) < 8


def test_tablets_are_let_in_again_only_once_the_game_is_continued(monkeypatch):
    async def set_lan(listener, lan):
        listener.lan = lan

    monkeypatch.setattr("controller.web.listener.Listener.set_lan", set_lan)
    monkeypatch.setattr("controller.web.console.lan_addresses", list)
    with running_console() as console:
        console.start(POLYGON)
        console.teacher.send("settings", lan=True)
    with running_console() as console:
        assert not console.teacher.now()["console"]["lan"]
        console.teacher.send("resume")
        assert console.teacher.now()["console"]["lan"]


def test_a_missed_mission_can_still_be_mended():
    with running_console() as console:
        console.start(game_of("easy-coding", "Ada", missions=[{"start": "B2", "goal": "B4"}]))
        console.hand_in(Ada=["up"])
        console.teacher.until_phase("review")
    with continued() as console:
        console.teacher.until_phase("review")
        console.teacher.send("mend")
        assert console.seat("Ada").now()["you"]["draft"] == ["up"]


@pytest.mark.parametrize("ending", ["close", "end", "put-away"])
def test_a_game_that_was_left_or_played_out_is_not_offered(ending):
    with running_console() as console:
        console.start(POLYGON)
        console.start(POLYGON)
        if ending != "put-away":
            console.teacher.send(ending)
    with running_console() as console:
        if ending == "put-away":
            console.teacher.send(ending)
        assert console.teacher.now()["console"]["interrupted"] is None
        with pytest.raises(Refused, match="no game to continue"):
            console.teacher.send("resume")


def test_only_one_of_two_consoles_gets_the_game():
    with running_console() as console:
        console.start(POLYGON)
    with running_console() as late, continued(), running_console() as later:
        with pytest.raises(Refused, match="Another floorbots"):
            late.teacher.send("resume")
        assert later.teacher.now()["console"]["interrupted"] is None


def test_a_table_file_is_found_again_and_one_that_is_gone_is_asked_about(tmp_path):
    path = write_yaml(tmp_path / "t.yaml", simulated=True, cameras=[], robots=ROOTS)
    with running_console(load_table(path)) as console:
        console.start(POLYGON, table="file")
    with continued() as console:
        assert console.teacher.now()["match"]["table"] == "file"
    path.unlink()
    with running_console() as console:
        with pytest.raises(Refused) as refusal:
            console.teacher.send("resume")
        assert refusal.value.where == ["table"]
        console.teacher.send("resume", table="screen")


def test_a_journal_with_no_notes_is_continued_with_its_programmes():
    whole = Path(__file__).parents[1] / "storage" / "journal-version-1-easy-coding.jsonl"
    games_folder().mkdir(parents=True)
    lines = whole.read_bytes().splitlines(keepends=True)
    last = next(n for n, line in enumerate(lines) if b'"programme"' in line)
    (games_folder() / "cut.jsonl").write_bytes(b"".join(lines[: last + 1]))
    shutil.copy(whole, games_folder())
    with continued(table="screen") as console:
        console.teacher.send("pause")
        you = console.seat("Zoë").now()["you"]
        assert you["ready"] and you["draft"][0] == "down 2"


@pytest.mark.long
def test_cards_that_were_held_up_count_and_the_camera_is_the_same():
    with shown_camera() as camera:
        with running_console(cards_camera=camera.server.url) as console:
            children = Children(console, camera)
            console.start(POLYGON, entry="camera")
            children.hold_up(*programme("polygon", 0, ["left", "wait"], Random(1)))
            console.teacher.until(lambda state: state["cards"]["panels"][0]["status"] == "read")
        children.put_down()
        with continued() as console:
            children.hold_up(*programme("polygon", 1, ["right"], Random(1)))
            console.teacher.until(lambda state: state["cards"]["wait"] is None)
            console.teacher.send("cards-confirm", next="reveal")
            panels = console.teacher.now()["cards"]["panels"]
            assert [it["blocks"] for it in panels] == [["left", "wait"], ["right"]]


def test_a_card_that_cannot_be_saved_stops_the_game_until_there_is_room(monkeypatch):
    with running_console() as console:
        console.start(POLYGON)
        ada, journal = console.seat("Ada"), console.inside.playing.journal
        with monkeypatch.context() as patch:
            patch.setattr(journal, "_file", FullDisk(journal._file))
            ada.send("draft", blocks=["left"])
            for _ in range(2):
                state = console.teacher.now()
                assert state["match"]["stopped"]
                assert "Free some space" in state["table"]["trouble"]["say"]["text"]
                console.teacher.send("remedy", choice="retry")
        console.teacher.send("remedy", choice="retry")
        assert console.teacher.now()["table"]["trouble"] is None
    with continued() as console:
        assert console.line(token=ada.token).now()["you"]["draft"] == ["left"]


def test_a_game_that_cannot_be_continued_on_a_full_disk_leaves_the_wizard_open(monkeypatch):
    def no_room(journal, steps):
        raise FileError(games_folder(), None, "There is no room.")

    with running_console() as console:
        console.start(POLYGON)
        console.teacher.send("settings", speed=0.25)
        console.hand_in(Ada=["forward", "right"], Ben=["left"])
        console.teacher.until(lambda state: state["match"]["running"])
    monkeypatch.setattr(Journal, "rewind", no_room)
    with running_console() as console:
        console.teacher.send("wizard-open")
        with pytest.raises(Refused, match="no room"):
            console.teacher.send("resume")
        assert console.teacher.now()["wizard"]


class FullDisk:
    """It takes the start of each line."""

    def __init__(self, file):
        self._file = file

    def write(self, data):
        self._file.write(data[:9])
        raise OSError(errno.ENOSPC, "No space left on device")

    def __getattr__(self, name):
        return getattr(self._file, name)


@pytest.mark.long
def test_continue_on_the_first_screen_brings_an_open_tablet_back(open_page, axe):
    with running_console() as console:
        console.start(POLYGON)
        tablet = sit_down(open_page(console.join_url, "tablet"), "Ada")
        lay(tablet, "Forward")
        console.teacher.until(lambda state: state["seats"][0]["laid"] == 1)
        port = console.inside.listener.port
    with running_console(port=port) as console:
        page = open_page(console.url)
        expect(page.get_by_text("Your game of Polygon is not finished.")).to_be_visible()
        axe(page)
        console.teacher.until(lambda state: state["console"]["devices"] == 1)
        button(page, "Continue").click()
        expect_programme(tablet, "Forward")

"""Where loose pieces belong before a game, and when to lift or lay one during it."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from playwright.sync_api import expect

from calibration.mat import Mat
from calibration.pose import Pose
from controller.core.grid import Size
from controller.storage.table_file import load_table, read_table
from controller.storage.table_writer import table_text
from controller.web.grid_picture import cut_to_grid
from simulators.optics import Viewpoint
from simulators.optics.renderer import Renderer
from tests.support.console import Refused, running_console, wait_for
from tests.support.console_tables import PretendRoom
from tests.support.tables import document
from vision.tracker import Tracker

ROBOTS = {name: {"model": "root", "address": name} for name in ("red", "blue")}
STANDING = {"red": Pose(375.0, 125.0, 90.0), "blue": Pose(625.0, 875.0, 270.0)}
GAME = {
    "game": "polygon",
    "board": {"size": "4x4", "obstacles": ["C2"], "items": {"A2": ["flower"], "D2": ["flower"]}},
    "players": [{"name": "Ada", "start": "A1 north"}, {"name": "Ben", "start": "D4 south"}],
}
EVERYTHING = ["A1 garden Ada", "A2 item flower", "C2 obstacle", "D2 item flower", "D4 garden Ben"]
FLOWER = ["A2 item flower"]


@pytest.fixture
def table(nothing_of_the_users, monkeypatch, tmp_path):
    """A taped grid. Requests count as carried out only when somebody says so."""
    keys = document(cameras=[{"source": "0"}], robots=ROBOTS)
    path = tmp_path / "taped.yaml"
    path.write_text(table_text(replace(read_table(keys), mat=Mat.cornered(4, 4, 250.0))), "utf-8")
    monkeypatch.setattr("controller.session.pieces.NOTICED_AFTER_S", math.inf)
    return load_table(path)


@pytest.fixture
def room(table, monkeypatch):
    return PretendRoom(monkeypatch, table, STANDING)


@pytest.fixture
def console(table, room):
    with running_console(table) as running:
        running.teacher.send("settings", speed=50)
        yield running


def asked(state):
    """What to lift, and what to lay."""
    pieces = state["table"]["pieces"] or {"lift": [], "lay": []}
    return tuple(
        sorted(" ".join(filter(None, it.values())) for it in pieces[key]) for key in ("lift", "lay")
    )


def done(console):
    console.teacher.send("pieces-done", seq=console.teacher.now()["table"]["pieces"]["seq"])


def when_robots_stand(console):
    """A request, if there is one, is in the first state in which they do."""
    session = console.inside.session
    wait_for(lambda: session.robots_stand)
    return console.teacher.now()


def begin(console, game=GAME):
    console.teacher.send("new", game=game, lay_out=True)
    done(console)
    when_robots_stand(console)


def play(console, *blocks):
    console.hand_in(Ada=list(blocks), Ben=["wait"])
    return asked(when_robots_stand(console))


def test_no_robot_is_driven_until_the_board_is_laid(console, room):
    console.teacher.send("new", game=GAME, lay_out=True)
    state = console.teacher.until(lambda it: it["table"]["has_camera"])
    assert state["table"]["pieces"]["laying_out"]
    assert asked(state) == ([], EVERYTHING)
    console.hand_in(Ada=["forward"], Ben=["wait"])
    for command in "stop", "release", "play", "step", "play":
        console.teacher.send(command)
    assert asked(console.line(code=console.code).now()) == ([], EVERYTHING)
    assert not any(it.emulator.motor_commands for it in room.world.robots.values())
    with pytest.raises(Refused):
        console.teacher.send("pieces-done", seq=state["table"]["pieces"]["seq"] - 1)

    done(console)
    state = when_robots_stand(console)
    assert state["game"]["places"]["Ada"] == "A2 north"
    assert state["table"]["pieces"] is None


def test_a_flower_is_lifted_when_the_robots_stand_and_laid_again_after_an_undo(console):
    begin(console)
    assert play(console, "forward", "collect") == ([], []), "the robot stands on it"
    watcher = console.line(code=console.code)
    assert play(console, "forward", "right") == (FLOWER, [])
    while not watcher.state["table"]["pieces"]:
        watcher.read()
    assert watcher.state["match"]["phase"] == "programming"
    assert play(console, "left") == (FLOWER, []), "nobody has lifted it, and the game goes on"

    done(console)
    for _ in range(3):
        console.teacher.send("undo", what="round")
    assert asked(when_robots_stand(console)) == ([], FLOWER)


def test_a_request_that_was_shown_for_long_enough_counts_as_carried_out(console, monkeypatch):
    begin(console)
    assert play(console, "forward", "collect", "forward") == (FLOWER, [])
    monkeypatch.setattr("controller.session.pieces.NOTICED_AFTER_S", 0.0)
    assert play(console, "left") == ([], [])


def test_the_next_game_asks_only_for_what_must_change(console):
    begin(console)
    play(console, "forward", "collect", "forward")
    done(console)
    renamed = [it | {"name": name} for it, name in zip(GAME["players"], ("Cy", "Ada"), strict=True)]
    moved = GAME | {"players": renamed, "board": GAME["board"] | {"obstacles": ["B3"]}}
    console.teacher.send("new", game=moved, lay_out=True)
    assert asked(console.teacher.now()) == (["C2 obstacle"], [*FLOWER, "B3 obstacle"])
    console.teacher.send("pieces-cleared")
    assert [len(it) for it in asked(console.teacher.now())] == [0, len(EVERYTHING)]
    done(console)

    console.teacher.send("new", game=moved, lay_out=True)
    assert console.teacher.now()["table"]["pieces"] is None
    other = {"game": "easy-coding", "board": {"size": "4x4"}, "players": [{"name": "Ada"}]}
    console.teacher.send("new", game=other, lay_out=True)
    assert console.teacher.now()["table"]["pieces"]["clear_first"]


def test_a_continued_game_shows_its_whole_board_as_it_stands(table, room, monkeypatch):
    with running_console(table) as console:
        console.teacher.send("settings", speed=50)
        begin(console)
        play(console, "forward", "collect", "forward")
    PretendRoom(monkeypatch, table, STANDING)
    with running_console(table) as console:
        console.teacher.until(lambda it: it["console"]["interrupted"])
        console.teacher.send("resume", lay_out=True)
        state = console.teacher.now()
        assert state["table"]["pieces"]["laying_out"]
        assert asked(state) == ([], [it for it in EVERYTHING if it not in FLOWER])


def test_it_can_be_switched_off_and_a_script_is_never_held_up(console):
    console.teacher.send("new", game=GAME)
    assert when_robots_stand(console)["table"]["pieces"] is None
    console.teacher.send("settings", pieces=False)
    assert play(console, "forward", "collect", "forward") == ([], [])
    console.teacher.send("new", game=GAME, lay_out=True)
    assert console.teacher.now()["table"]["pieces"] is None


def test_a_printed_mat_has_no_loose_pieces(table):
    assert table.has_loose_pieces
    assert not replace(table, mat=Mat.printed(4, 4, 250.0)).has_loose_pieces
    assert not replace(table, simulated=True).has_loose_pieces


def test_nothing_beside_the_grid_is_in_the_picture_of_it():
    mat = Mat.cornered(6, 6, 200.0)
    view = Viewpoint.desk(mat, Random(1))
    image = Renderer(mat, view, Random(1)).render([])
    tracker = Tracker(mat, {})
    model = [tracker.track(image, frame / 10) for frame in range(10)][-1].model
    # Each pixel is red if the floor under it is more than 35 mm beside a board of 5 by 4 cells.
    pixels = np.stack(np.meshgrid(*map(np.arange, view.size_px)), axis=-1)[::4, ::4]
    floor_mm = view.floor_under(pixels.reshape(-1, 2).astype(float)).reshape(pixels.shape)
    beside = ~((floor_mm > -35) & (floor_mm < (1035, 835))).all(axis=-1)
    marked = np.where(beside.repeat(4, 0).repeat(4, 1)[..., None], (0, 0, 255), (0, 255, 0))
    part, _ = cut_to_grid(marked.astype(np.uint8), model, Size(5, 4), mat.cell_mm)
    assert not (part[..., 2] == 255).any()
    assert (part[..., 1] == 255).sum() > 0.85 * 16 * (~beside).sum()


def test_the_board_crosses_out_a_piece_on_its_own_cell(console, open_page):
    page = open_page(console.url)
    begin(console)
    assert play(console, "forward", "collect", "forward") == (FLOWER, [])
    expect(page.get_by_role("region", name="What to move")).to_contain_text("Flower: A2")
    marks = page.locator("fb-board .change")
    expect(marks).to_have_count(4)  # a ring and a cross, each on a white one
    middles_px = marks.evaluate_all("""(marks) => marks.map((mark) => {
      mark.getAnimations().forEach((it) => it.finish());
      const { y, height } = mark.getBoundingClientRect();
      return y + height / 2;
    })""")
    assert max(middles_px) - min(middles_px) < 1


@pytest.mark.parametrize(("command", "arguments"), [("new", {"game": GAME}), ("resume", {})])
def test_the_whole_board_is_laid_again_after_the_queue(console, command, arguments):
    console.teacher.send("new", game=GAME, lay_out=True)
    done(console)
    when_robots_stand(console)
    console.teacher.send("queue-open")
    console.teacher.send("queue-close")
    console.teacher.send(command, lay_out=True, **arguments)
    state = console.teacher.now()
    assert asked(state) == ([], EVERYTHING)
    assert state["table"]["pieces"]["laying_out"]

"""A first lesson through the browser, from an empty folder, with no terminal and nothing typed."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from controller.core.notation import parse_place
from controller.motion.space import pose_of
from controller.storage import table_store
from controller.storage.home import home
from controller.storage.room_choice import RoomChoice, RoomFloor
from controller.storage.table_file import load_table
from controller.table import backend
from controller.table.practice_room import PracticeRoom
from drivers.registry import MODELS
from simulators.sheets import dropped
from tests.support.corner_sheets import corners_px
from tests.support.daplink import PretendFlasher
from tests.support.flashing import flash_four_maqueens
from tests.support.forms import choose, menu
from tests.support.paper import cut_out_tags
from tests.support.wizard_page import SLOW_MS, press, reach, wait_for

pytestmark = pytest.mark.long


class School:
    """A simulated room that the console takes for the real one. It is built anew for each use."""

    def __init__(self, monkeypatch, choice):
        self.choice, self.flasher, self.room = choice, PretendFlasher(), None
        self.move_sheets = lambda floor: floor
        monkeypatch.setattr(backend, "RealDevices", self._build)

    def _build(self):
        room = PracticeRoom(16, choice=self.choice)
        room.microbits = self.flasher
        if self.room:
            room.lines = self.room.lines
        room.world.mat = self.move_sheets(room.world.mat)
        self.room = room
        return room

    def tap_the_corners(self, page):
        room, overlay = self.room, page.locator("svg.handles")
        expect(overlay).to_be_visible(timeout=SLOW_MS)
        view = room._viewpoint
        for x, y in (corners_px(room.lines.grid, view) + 0.5) / view.size_px:
            page.mouse.click(*overlay.evaluate(_ON_THE_SCREEN, [x, y]))


_ON_THE_SCREEN = """(svg, [x, y]) => {
  const { width, height } = svg.viewBox.baseVal;
  const at = new DOMPoint(x * width, y * height).matrixTransform(svg.getScreenCTM());
  return [at.x, at.y];
}"""


def find_the_robots_and_save(page, count):
    expect(page.get_by_text("The camera sees its tag.")).to_have_count(count, timeout=SLOW_MS)
    press(page, "Find my robots")
    reach(page, "These are your robots")
    press(page, "Next")
    done = page.get_by_role("heading", name="Your robots know how to drive")
    front = page.get_by_role("button", name="Yes, to its front")
    while not done.is_visible():
        expect(done.or_(front)).to_be_visible(timeout=SLOW_MS)
        if front.is_visible():
            front.click()
            page.wait_for_timeout(500)
    press(page, "Next")
    press(page, "Save")
    reach(page, "All set!")


def make_the_first_move(console, page, school):
    state = wait_for(console, page, lambda it: it["match"] and it["seats"])
    seat = state["seats"][0]
    start = state["game"]["places"][seat["player"]]
    console.hand_in(**{seat["player"]: ["forward"]})
    state = wait_for(
        console, page, lambda it: sum(e["event"]["type"] == "turn-began" for e in it["story"]) > 1
    )
    console.teacher.send("stop")
    place, lines = state["game"]["places"][seat["player"]], school.room.lines
    tag = load_table(table_store.files()[0]).robots[seat["robot"]].tag.tag
    truth = school.room.world.robots[str(tag)].emulator.body.pose
    on_the_grid = pose_of(lines.grid, parse_place(place))
    target = lines.origin.shifted(*on_the_grid[:2]).advanced(0, on_the_grid.heading_deg)
    assert place != start
    assert truth.distance_mm(target) < 25
    assert abs(truth.turn_deg(target)) < 8


def test_from_an_empty_folder_to_a_first_move(console, open_page, monkeypatch, tmp_path, axe):
    school = School(monkeypatch, RoomChoice(("maqueen",) * 4))
    assert not [it for it in home().rglob("*") if it.suffix in (".yaml", ".jsonl")]
    page = open_page(console.url)
    page.evaluate("addEventListener('keydown', () => (window.typed = true), true)")
    press(page, "Print")
    choose(page, "Polygon")
    menu(page, "Players").select_option(label="4")
    for answer in "DFRobot Maqueen", "A bare floor", "A camera watches", "Tablets":
        choose(page, answer)
    with page.expect_download() as kit:
        press(page, re.compile("Get the kit"))
    printed_mm = {tag: mm for tag, (_, mm) in cut_out_tags(kit.value.path().read_bytes()).items()}
    press(page, "Next: set up your robots")
    press(page, re.compile("Robots on a mat"))
    expect(page.get_by_role("button", name="Camera 2", pressed=True)).to_be_visible(timeout=SLOW_MS)
    reach(page, "Which camera sees the mat?")
    press(page, "Next")
    reach(page, "Does the purple grid fit your floor?", axe)
    press(page, "Lay the tape")
    reach(page, "Lay tape along the purple lines", axe)
    press(page, "The tape is down")
    flash_four_maqueens(page, school.flasher, tmp_path)
    find_the_robots_and_save(page, 4)
    table = load_table(table_store.files()[0])
    tags = [*table.mat.anchors, *(it.tag for it in table.robots.values())]
    assert {it.tag: it.size_mm for it in tags} == pytest.approx(printed_mm, abs=0.5)
    press(page, "Play Polygon")
    reach(page, "Lay out the board like this", axe)
    press(page, re.compile("Start"))
    make_the_first_move(console, page, school)
    assert page.evaluate("window.typed") is None


def test_a_game_goes_on_when_moved_sheets_have_been_tapped_again(
    console, open_page, monkeypatch, axe
):
    school = School(monkeypatch, RoomChoice(("root",) * 2, RoomFloor.OWN_GRID))
    page = open_page(console.url)
    press(page, "Set up your robots")
    press(page, re.compile("Robots on a mat"))
    expect(page.get_by_role("button", name="Camera 2", pressed=True)).to_be_visible(timeout=SLOW_MS)
    press(page, "Next")
    press(page, "There is a grid on the floor already")
    reach(page, "Tap the four corners of your grid", axe)
    school.tap_the_corners(page)
    reach(page, "Does the purple grid fit?", axe)
    press(page, "Yes, it fits")
    press(page, "Skip this step")
    find_the_robots_and_save(page, 2)

    school.move_sheets = lambda floor: dropped(floor, Random(1), 25, 5)
    school.room.world.mat = school.move_sheets(school.room.world.mat)  # the game keeps this room
    players = [{"name": "Ada"}, {"name": "Robo", "computer": "weak"}]
    console.teacher.send("new", game={"game": "polygon", "players": players}, lay_out=True)
    press(page, "It is laid out. Start")
    reach(page, "A corner sheet has moved", axe)
    press(page, "Tap the grid's corners again")
    expect(page.get_by_role("button", name="Camera 2", pressed=True)).to_be_visible(timeout=SLOW_MS)
    press(page, "Next")
    school.tap_the_corners(page)
    reach(page, "Does the purple grid fit?")
    press(page, "Save")
    press(page, re.compile("Continue"))
    make_the_first_move(console, page, school)


def test_a_teacher_rehearses_with_her_own_robots_and_floor(console, open_page, axe):
    page = open_page(console.url)
    press(page, "Set up your robots")
    press(page, re.compile("Practise in a pretend room"))
    for model in "Cutebot", "Cutebot", "mBot":
        page.get_by_role("button", name=re.compile(f"^Add .*{model}$")).first.click()
    reach(page, "What is on your floor?", axe)
    press(page, "Go into the room")
    expect(page.get_by_role("button", name="Camera 2", pressed=True)).to_be_visible(timeout=SLOW_MS)
    press(page, "Next")
    reach(page, "Does the purple grid fit your floor?")
    press(page, "Lay the tape")
    press(page, "The tape is down")
    press(page, "Skip this step")
    find_the_robots_and_save(page, 3)
    table = load_table(table_store.find("Pretend room"))
    assert [it.model for it in table.robots.values()] == ["cutebot", "cutebot", "mbot"]
    assert table.mat.has_corner_sheets
    for entry in table.robots.values():
        assert entry.tag.size_mm == MODELS[entry.model].profile.desk_tag_mm

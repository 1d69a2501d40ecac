"""Children and toys on a floor with no camera: how little the teacher has to press."""

import pytest
from playwright.sync_api import expect

from controller.storage import table_store
from tests.support.browser import button
from tests.support.classroom import easy_coding, program_people
from tests.support.presses import command, done, take_places

TEAMS = ("Comet", "Nova", "Orbit", "Pulsar", "Quasar")


@pytest.mark.long
def test_a_round_of_five_teams_needs_no_key_with_the_laptops_camera(children, open_page):
    console = children.console
    game = program_people(target=2) | {
        "board": {"size": "10x10", "obstacles": ["J9"], "platforms": ["B8", "H8"]},
        "players": [
            {"name": name, "start": f"{column}1 north"}
            for name, column in zip(TEAMS, "ACEGI", strict=True)
        ],
    }
    console.start(game, table="floor", entry="camera", call_s=1)
    page = open_page(console.url)
    page.evaluate("addEventListener('keydown', () => (window.pressed = true), true)")
    console.teacher.until(lambda it: it["table"]["call"])
    for team in TEAMS:
        children.lay(page, team, ["forward", "forward 2", "left", "right", "forward"])
    children.show_go()
    state = console.teacher.until(lambda it: it["game"]["round"] == 2)
    assert list(state["game"]["places"].values()) == [f"{it}5 north" for it in "ACEGI"]
    assert "Quasar" in " ".join(page.evaluate("spoken"))
    assert page.evaluate("window.pressed") is None


def test_a_clicker_goes_on_holds_and_goes_back(console, open_page):
    console.start(program_people(), table="floor", entry="paper")
    page = open_page(console.url)
    take_places(page)
    page.get_by_label("Pace").select_option(label="12 s a step")
    console.teacher.until(lambda it: it["console"]["call_s"] == 12)
    console.hand_in(Comet=["forward", "right", "right", "right", "right"], Nova=[])
    expect(command(page)).to_contain_text("Go 1 tile forward")
    page.keyboard.press("PageDown")
    expect(command(page)).to_contain_text("Turn to your right")
    page.keyboard.press("b")
    expect(button(page, "Play")).to_be_visible()
    page.keyboard.press("b")
    expect(button(page, "Pause")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(button(page, "Play")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(command(page)).to_contain_text("Comet: stand on A")


def test_a_toys_buttons_are_shown_and_its_run_is_confirmed_once(console, open_page, axe):
    game = easy_coding("Ada", steering="turns")
    game["missions"] = [{"start": "B1 north", "goal": "A2"}, {"start": "F5 west", "goal": "E5"}]
    toy = "mat: {size: 6x6, cell_mm: 150}\nrobots: {bee: {model: toy}}\n"
    table_store.save("Bees", toy, replace=False)
    console.teacher.send("catalogue")
    console.start(game, table="saved:Bees", entry="paper")
    page = open_page(console.url)
    expect(page.locator(".start-arrow")).to_have_attribute("transform", "rotate(0 50 50)")
    console.hand_in(Ada=["forward", "left", "forward"])
    done(page, "B1")
    expect(command(page).locator(".block-face")).to_have_count(3)
    axe(page)
    done(page, "GO")
    console.teacher.until(lambda it: it["game"]["players"]["Ada"]["score"] == 1)

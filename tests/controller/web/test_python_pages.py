"""Python on a child's tablet: in missions, in the robots' queue, and in a seat."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button
from tests.support.classroom import assert_fits, heading, polygon
from tests.support.console import running_console
from tests.support.players import expect_programme, sit_down
from tests.support.pupils import expect_stars, lay_cards, say_who

LOOP = ["while not on_goal():", "    forward()"]


@pytest.fixture
def tablet(console, open_page):
    console.teacher.send("class-new", name="3b", children=["Ada"])
    return say_who(open_page(console.join_url, "tablet"), "Ada")


def code(page):
    return page.get_by_role("textbox", name="Your Python")


def tap(page, *names):
    for name in names:
        button(page, name).tap()


def test_cards_flip_to_python_and_edits_outlast_flipping_back_and_a_reload(tablet, axe):
    lay_cards(tablet, "right")
    tap(tablet, "Python")
    expect(code(tablet)).to_have_value("right()")
    code(tablet).press("End")
    code(tablet).press_sequentially("\nrigth()")
    tap(tablet, "Go!")
    expect(tablet.get_by_text("Line 2: I do not know rigth. Did you mean right?")).to_be_visible()
    expect(tablet.locator(".listing .wrong")).to_have_text("rigth()")
    axe(tablet)
    tap(tablet, "Take the line out", "right()", "Python")
    expect_programme(tablet, "Right")
    tap(tablet, "Python", "Go!")
    expect_stars(tablet, 3)
    tablet.reload()
    expect(code(tablet)).to_have_value("right()\nright()")
    tap(tablet, "Start again", "Yes, start again")
    expect(code(tablet)).to_have_value("right()")


@pytest.mark.parametrize("size", [(1024, 700), (360, 640)])
def test_a_loop_is_written_with_buttons_alone_after_a_fixed_list_has_failed(console, tablet, size):
    tablet.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    console.teacher.send("class-stage", stage="loops")
    expect(code(tablet)).to_have_value("forward()\nforward()")
    tap(tablet, "Go!")
    expect(tablet.get_by_text("It does not work on board 2 yet.")).to_be_visible()
    expect(button(tablet, "Board 2")).to_have_attribute("aria-pressed", "true")
    tap(tablet, "Hint")
    expect(tablet.get_by_text("This line may help: while not on_goal():")).to_be_visible()
    tap(tablet, *["Take the line out"] * 2, "while", "not", "on_goal()", "forward()", "Go!")
    expect(code(tablet)).to_have_value("\n".join(LOOP))
    expect_stars(tablet, 3)
    assert_fits(tablet)
    result = console.teacher.send("class-report")["rows"][0]["stages"]["loops"]
    assert [result[it] for it in ("stars", "hints", "mistake")] == [3, 1, "one-board"]


def test_code_in_the_queue_outlasts_a_restart_and_runs_with_its_line_lit(open_page):
    with running_console() as console:
        console.teacher.send("class-new", name="3b", children=["Ada"])
        console.teacher.send("queue-open", table="screen")
        console.teacher.send("pause")
        ada = console.line(code=console.code)
        token = ada.send("missions-join", children=[0])["token"]
        ada.send("mission-open", mission="loops-1")
        ada.send("mission-code", mission="loops-1", lines=LOOP)
        ada.send("mission-queue", board=1)
    with running_console() as console:
        assert console.line(token=token).now()["you"]["code"] == "\n".join(LOOP)
        console.teacher.send("lesson-continue")
        projector = open_page(f"{console.url}board", "old projector")
        expect(projector.get_by_text("Ada")).to_be_visible()
        console.teacher.send("play")
        expect(projector.locator(".listing .running")).to_have_text("forward()")
        state = console.teacher.until(lambda it: (it["queue"]["running"] or {}).get("verdict"))
        assert state["queue"]["running"]["scene"]["game"]["places"] == {"Robo": "E2 east"}
        projector.close()


def test_a_childs_function_plays_a_seat_against_the_computer(console, open_page, axe):
    game = polygon()
    game["players"][1]["computer"] = "random"
    console.start(game)
    page = sit_down(open_page(console.join_url, "tablet"), "Ada")
    tap(page, "More", "Play with Python")
    axe(page)
    fetch = "def play(view):\n    if view['round'] == 1:\n        return ['forward', 'collect']\n"
    code(page).fill(f"{fetch}    return ['backward', 'unload a'] + 1")
    tap(page, "Let my code play")
    expect(page.get_by_text("Line 4: This line does not work.")).to_be_visible()
    assert console.teacher.now()["game"]["round"] == 2
    code(page).fill(f"{fetch}    return ['backward', 'unload a']")
    tap(page, "Let my code play")
    console.teacher.until_phase("finished")
    assert console.teacher.state["game"]["winners"] == ["Ada"]
    expect(heading(page, "Ada").first).to_be_visible()

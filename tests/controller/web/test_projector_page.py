"""The board view alone."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.classroom import (
    assert_fits,
    button,
    easy_coding,
    expect_spoken,
    from_menu,
    heading,
    polygon,
    program_people,
    seat,
)


def test_programmes_lie_face_down_until_all_are_ready(console, open_page, axe):
    page = open_page(f"{console.url}board", "old projector")
    expect(heading(page, "The game starts soon")).to_be_visible()
    console.start(polygon())
    console.teacher.send("pause")
    console.hand_in(Ada=["forward", "collect"])
    expect(seat(page, "Ada").get_by_role("img", name="2 cards face down")).to_be_visible()
    expect(page.get_by_role("img", name="Collect")).to_have_count(0)
    console.hand_in(Ben=["left"])
    expect(seat(page, "Ada").get_by_role("img", name="Collect")).to_be_visible()
    assert_fits(page)
    axe(page)
    button(page, "STOP").click()
    console.teacher.until(lambda state: state["match"]["stopped"])


@pytest.mark.long
def test_another_computer_watches_with_the_code_and_cannot_stop(console, open_page):
    def from_elsewhere(socket):
        server = socket.connect_to_server()

        def pass_on(text):
            message = json.loads(text)
            if not message.get("facilitator"):
                return server.send(text)
            error = {"code": "forbidden", "say": {"text": "Only on the laptop."}}
            return socket.send(json.dumps({"type": "reply", "id": message["id"], "error": error}))

        socket.on_message(pass_on)

    console.start(polygon())
    page = open_page("about:blank", "projector")
    page.route_web_socket(console.socket_url, from_elsewhere)
    page.goto(f"{console.url}board")
    page.get_by_label("Code").fill(console.code)
    button(page, "Show the game").click()
    expect(seat(page, "Ada")).to_be_visible()
    page.reload()
    expect(seat(page, "Ada")).to_be_visible()
    expect(button(page, "STOP")).to_have_count(0)


@pytest.mark.long
def test_thirty_children_fit_and_each_is_marked(console, open_page, axe):
    names = [f"Child {number}" for number in range(1, 31)]
    console.start(easy_coding(*names))
    console.hand_in(**{name: ["up", "left"] for name in names[:-1]}, **{names[-1]: ["down"]})
    page = open_page(f"{console.url}board", "old projector")
    console.teacher.until_phase("review")
    expect(page.get_by_text("Found it!")).to_have_count(29)
    expect(seat(page, names[-1])).to_contain_text("Not there yet")
    expect(page.get_by_role("img", name="Down: it went wrong here")).to_be_visible()
    assert_fits(page)
    axe(page)


def test_the_menu_is_gone_once_it_has_opened_the_projector_and_goes_with_its_game(
    console, open_page
):
    console.start(polygon())
    laptop = open_page(console.url)
    with laptop.expect_popup():
        from_menu(laptop, "Open the projector window")
    expect(laptop.locator("dialog")).to_have_count(0, timeout=5000)
    button(laptop, "Menu").click()
    expect(laptop.get_by_role("dialog")).to_be_visible()
    console.teacher.send("queue-open", table="screen")
    expect(laptop.locator("dialog")).to_have_count(0)


@pytest.mark.long
def test_of_two_windows_only_one_speaks(console, open_page):
    console.start(program_people())
    laptop = open_page(console.url)
    with laptop.expect_popup() as opened:
        from_menu(laptop, "Open the projector window")
    projector = opened.value
    expect(projector.get_by_role("timer", name="Time to programme")).to_be_visible()
    console.teacher.send("pause")
    console.hand_in(Comet=["forward", "left", "left", "left", "left"], Nova=["right"] * 5)
    console.teacher.send("step")
    expect_spoken(laptop, "Ada: Go 1 tile forward")
    expect(projector.get_by_role("region", name="Command")).to_contain_text("Go 1 tile forward")
    assert projector.evaluate("spoken") == []

    laptop.close()
    projector.evaluate("async () => { while ((await navigator.locks.query()).pending.length); }")
    console.teacher.send("step")
    expect_spoken(projector, "Eli: Turn to your right")


@pytest.mark.long
def test_a_browser_without_a_voice_says_so(console, open_page):
    page = open_page(f"{console.url}board")
    page.evaluate("speechSynthesis.getVoices = () => [{lang: 'en', localService: false}]")
    console.start(program_people())
    expect(page.get_by_text("No voice here: read aloud")).to_be_visible()
    assert page.evaluate("spoken") == []

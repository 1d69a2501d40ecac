"""A player's page: coming in, staying in, and a whole game on four phones."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.players import (
    Wire,
    button,
    card,
    expect_programme,
    game_of,
    lay,
    sit_down,
    slots,
)

SECRETS = re.compile(  # The ladder has a stage that is called collect.
    r'(?<!"stage": )"(forward|backward|left|right|wait|collect|unload .|laser|object-under)"(?!:)'
)
SEND = """async ([command, args]) => {
  const { send } = await import("/static/core/link.js");
  return send(command, args).then(() => "done", (refusal) => refusal.code);
}"""


def heading(page, words):
    return page.get_by_role("heading", name=words)


@pytest.fixture
def ada(console, open_page):
    console.start(game_of("polygon", "Ada", "Ben", level=1))
    return sit_down(open_page(console.join_url, "phone"), "Ada")


@pytest.mark.long
def test_a_wrong_code_is_asked_for_again_and_the_game_is_waited_for(console, open_page, axe):
    page = open_page(f"{console.url}join#AAAAAA", "small phone")
    expect(page.get_by_role("alert").first).to_contain_text("not the code")
    axe(page)
    page.get_by_role("textbox", name="Type the code").fill(console.code.lower())
    button(page, "Join the game").tap()
    expect(heading(page, "You are in!")).to_be_visible()
    axe(page)
    console.start(game_of("polygon", "Ada", "Ben", level=1))
    console.seat("Ben")
    expect(button(page, "Ada")).to_be_visible()
    expect(button(page, "Ben")).to_be_hidden()
    axe(page)
    button(page, "Just watch").tap()
    expect(page.get_by_role("img", name="Ben is thinking")).to_be_visible()
    axe(page)


@pytest.mark.long
def test_a_token_from_another_day_gives_way_to_the_code(console, ada):
    ada.evaluate("localStorage.setItem('floorbots.token', JSON.stringify('yesterday'))")
    ada.reload()
    expect(button(ada, "Ben")).to_be_visible()


def test_a_reload_and_a_dropped_connection_keep_the_seat_and_the_programme(console, ada):
    lay(ada, "Forward", "Turn left")
    console.teacher.until(lambda state: state["seats"][0]["laid"] == 2)
    wire = Wire(ada)  # which reloads the page
    expect_programme(ada, "Forward", "Turn left")

    wire.cut()
    expect(ada.get_by_text("The connection is lost")).to_be_visible()
    lay(ada, "Wait")
    expect_programme(ada, "Forward", "Turn left", "Wait")
    wire.mend()
    expect(button(ada, "Wait, 3 left")).to_be_visible()
    console.teacher.send("sit", player="Ada")
    assert console.teacher.now()["you"]["draft"] == ["forward", "left", "wait"]


@pytest.mark.long
def test_a_seat_can_be_left_or_freed_and_a_new_game_is_joined(console, ada, axe):
    button(ada, "More").tap()
    expect(ada.get_by_role("dialog")).to_be_visible()
    axe(ada)
    button(ada, "This is not my robot").tap()
    sit_down(ada, "Ben")
    console.teacher.send("free", player="Ben")
    sit_down(ada, "Ada")
    console.start(game_of("easy-coding", "Cem", level="basic"))
    sit_down(ada, "Cem")
    expect(card(ada, "Up")).to_be_visible()


def test_a_players_page_cannot_send_a_facilitators_command(console, ada):
    before = console.teacher.now()["match"]
    commands = {
        **{name: {} for name in ("stop", "play", "end", "close", "begin", "picture", "summary")},
        "hello": {"facilitator": True},
        "sit": {"player": "Ben"},
        "correct": {"player": "Ada", "score": 3},
        "settings": {"speed": 2},
    }
    answers = {name: ada.evaluate(SEND, [name, args]) for name, args in commands.items()}
    assert answers == dict.fromkeys(commands, "forbidden")
    assert console.teacher.now()["match"] == before


@pytest.mark.long
def test_the_running_block_is_lit_and_a_standstill_has_a_sign(console, ada, axe):
    console.teacher.send("pause")
    console.hand_in(Ada=["left", "right"], Ben=[])
    expect(ada.get_by_text("The game is paused.")).to_be_visible()
    console.teacher.send("step")
    expect(slots(ada).first).to_have_attribute("aria-current", "step")
    expect(ada.get_by_role("status")).to_contain_text("Ada turned")
    console.teacher.send("stop")
    expect(ada.get_by_text("STOP!")).to_be_visible()
    axe(ada)


def test_a_name_stays_text(console, open_page):
    name = "<img src=x onerror=a()>"
    console.start(game_of("polygon", name, level=1, rules={"max_rounds": 1}))
    page = open_page(console.join_url, "small phone")
    expect(button(page, name)).to_be_visible()
    assert page.locator("img").count() == 0
    sit_down(page, name)
    lay(page, "Unload A")
    button(page, "Try it").tap()
    expect(page.get_by_role("status")).to_contain_text(name)
    assert page.locator("img").count() == 0
    button(page, "Ready").tap()
    expect(page.get_by_role("list", name="Scores")).to_contain_text(name)
    assert page.locator("img").count() == 0


def told_of_others(wire):
    """All that a page has heard, but for its own `you`, and whose that was."""
    messages = [json.loads(it) for it in wire.heard]
    own = {it["you"]["player"] for it in messages if it.get("you")}
    return own, json.dumps([{**it, "you": None} for it in messages])


@pytest.mark.long
def test_four_phones_play_a_whole_game_in_secret(console, open_page, axe):
    board = {"size": "6x6", "items": {"A2": ["paper"], "D4": ["paper"]}, "bins": {"A3": "paper"}}
    starts = {"Ada": "A1 north", "Ben": "F1 north", "Cem": "F6 south", "Dua": "A6 east"}
    players = [{"name": name, "start": start} for name, start in starts.items()]
    rules = {"max_rounds": 2}
    console.start(game_of("polygon", level=3, board=board, rules=rules) | {"players": players})
    phones = {name: open_page(console.join_url, "phone") for name in starts}
    projector = open_page(f"{console.url}board", "old projector")
    wires = {name: Wire(page) for name, page in (phones | {None: projector}).items()}
    ada, ben, cem, dua = (sit_down(page, name) for name, page in phones.items())

    button(ada, "First build your functions!").tap()
    lay(ada, "Forward", "Unload A")
    button(ada, "Something is under me").tap()
    lay(ada, "Collect")
    axe(ada)
    button(ada, "Done").tap()
    lay(ada, "Forward", "Alpha")
    button(ada, "Ready").tap()
    for page, name in [(ben, "Laser"), (cem, "Turn left"), (dua, "Wait")]:
        lay(page, name)
        button(page, "Ready").tap()
        if page is not dua:
            button(page, "Play without").tap()

    for name in ("Ada", "Ben", "Cem"):
        expect(dua.get_by_role("img", name=f"{name} is ready")).to_be_visible()
    for name, wire in wires.items():
        seats, told = told_of_others(wire)
        assert seats == {name} - {None}
        assert '"ready": true' in told
        assert SECRETS.findall(told) == []

    button(dua, "Play without").tap()
    for page in phones.values():
        expect(page.get_by_text("Round 2", exact=True)).to_be_visible()
        expect(button(page, "Ready")).to_be_visible()
    assert {"laser", "unload a", "object-under"} <= set(
        SECRETS.findall(told_of_others(wires["Dua"])[1])
    )
    button(ada, "Functions and event").tap()
    expect_programme(ada, "Forward", "Unload A", tray="Alpha")
    expect(ada.get_by_role("dialog").get_by_role("button")).to_have_text(["Done"])
    button(ada, "Done").tap()
    for page in phones.values():
        lay(page, "Turn right")
        button(page, "Ready").tap()
    expect(ada.get_by_text("You win!")).to_be_visible()
    expect(ben.get_by_text("Ada wins!")).to_be_visible()
    axe(ada)

"""Which device holds a seat, and what a phone keeps while its network is away."""

import pytest
from playwright.sync_api import expect

from tests.support.classroom import button, heading, polygon
from tests.support.console import Refused, running_console
from tests.support.players import Wire, card, expect_programme, game_of, lay, sit_down, slots

LOST = "The connection is lost"


def joined(state):
    return [it["player"] for it in state["seats"] if it["joined"]]


def draft_of(console, player):
    console.teacher.send("sit", player=player)
    draft = console.teacher.state["you"]["draft"]
    console.teacher.send("sit")
    return draft


@pytest.fixture
def phone(console, open_page):
    """At the choice of seats, with a `wire`."""
    console.start(polygon())
    page = open_page(console.join_url, "phone")
    page.wire = Wire(page)
    expect(button(page, "Ada")).to_be_visible()
    return page


@pytest.fixture
def cut_off(phone):
    """Ada's phone, on which two cards were tapped after it lost its network."""
    sit_down(phone, "Ada")
    phone.wire.cut()
    expect(phone.get_by_text(LOST)).to_be_visible()
    lay(phone, "Forward", "Collect")
    expect_programme(phone, "Forward", "Collect")
    return phone


def test_no_tile_moves_when_other_children_join(console, open_page, axe):
    names = ["Ada", "Ben", "Chloé", "Dev"]
    console.start(game_of("polygon", *names, level=1))
    page = open_page(console.join_url, "small phone")
    tiles = page.get_by_role("main").get_by_role("button")
    expect(tiles).to_have_count(len(names) + 2)  # and Missions, and Just watch
    before = [it.bounding_box() for it in tiles.all()]
    for name in names:
        console.seat(name)
        expect(button(page, f"{name} Taken")).to_be_disabled()
        assert [it.bounding_box() for it in tiles.all()] == before
    axe(page)
    console.teacher.send("free", player="Ben")
    sit_down(page, "Ben")


def test_a_cut_just_after_joining_leaves_the_seat_with_that_phone(console, phone):
    phone.wire.deafen()
    button(phone, "Ada").tap()
    while not joined(console.teacher.now()):
        phone.evaluate("0")  # the wire carries messages only while the test talks to the browser
    phone.wire.cut()
    phone.wire.mend()
    expect(heading(phone, "Ada")).to_be_visible()


def test_two_tabs_of_one_phone_have_one_seat(console, phone):
    other = phone.context.new_page()
    other.goto(console.join_url)
    expect(button(other, "Ben")).to_be_visible()
    sit_down(phone, "Ada")
    expect(heading(other, "Ada")).to_be_visible()
    phone.close()
    other.reload()
    expect(heading(other, "Ada")).to_be_visible()
    assert joined(console.teacher.now()) == ["Ada"]


def test_a_new_game_frees_the_seats_of_devices_that_have_gone(console, phone, open_page):
    sit_down(phone, "Ada")
    ben = console.seat("Ben")
    phone.wire.cut()
    ben.socket.close()
    console.teacher.until(lambda state: not any(it["online"] for it in state["seats"]))
    console.start(polygon())
    state = console.teacher.now()
    assert joined(state) == []
    invited = state["console"] | {"lan": True}  # as it is with a network, which tests do not open
    awaits = "async (it) => (await import('/static/show/panels.js')).awaitsDevices(it)"
    assert open_page(f"{console.url}board").evaluate(awaits, state | {"console": invited})

    console.seat("Ben")
    assert console.line(token=ben.token).state["me"] == {"role": "watcher", "seat": None}
    expect(phone.get_by_text(LOST)).to_be_visible()
    phone.wire.mend()
    expect(phone.get_by_text(LOST)).to_be_hidden()
    assert joined(console.teacher.now()) == ["Ada", "Ben"]


def test_a_device_that_fell_silent_has_gone_but_one_that_sleeps_in_the_game_has_not(console):
    console.start(polygon())
    ada = console.seat("Ada")
    ada.send("ping", again_s=1e-9)
    console.start(polygon())
    assert joined(console.teacher.now()) == []
    assert ada.now()["me"]["seat"] == "Ada"
    ada.socket.close()
    assert joined(console.teacher.until(lambda state: not state["seats"][0]["online"])) == ["Ada"]


def test_a_continued_game_keeps_seats_only_for_devices_that_come_back(nothing_of_the_users):
    with running_console() as console:
        console.start(polygon())
        ada, _ = console.seat("Ada"), console.seat("Ben")
        ada.send("draft", blocks=["left"])
    with running_console() as console:
        console.teacher.send("resume")
        assert joined(console.teacher.state) == []
        assert console.line(token=ada.token).state["you"]["draft"] == ["left"]
        assert joined(console.teacher.now()) == ["Ada"]


def test_cards_tapped_offline_are_drawn_and_ready_says_that_it_waits(console, cut_off, axe):
    for picture in slots(cut_off).locator("use").all():
        assert picture.evaluate("(it) => it.getBBox().width") > 0
    button(cut_off, "Ready").tap()
    expect(button(cut_off, "Sending…")).to_be_visible()
    expect(cut_off.get_by_role("status")).to_contain_text("when the connection is back")
    axe(cut_off)
    cut_off.wire.mend()
    expect(button(cut_off, "Change my programme")).to_be_visible()
    assert draft_of(console, "Ada") == ["forward", "collect"]


def test_a_silent_drop_is_shown_while_the_connection_is_still_open(console, phone):
    sit_down(phone, "Ada")
    lay(phone, "Forward")
    expect(button(phone, "Forward, 3 left")).to_be_visible()
    phone.clock.install()
    phone.reload()
    expect_programme(phone, "Forward")
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000") + 1)
    phone.wire.hold()
    button(phone, "Ready").tap()
    expect(button(phone, "Sending…")).to_be_visible()
    phone.clock.run_for(3000)
    expect(phone.get_by_text(LOST)).to_be_visible()
    phone.wire.mend()
    phone.clock.resume()
    expect(button(phone, "Change my programme")).to_be_visible()
    expect(phone.get_by_text(LOST)).to_be_hidden()


def reload_and_come_back(page):
    page.wire.mend(files_only=True)
    page.reload()
    page.wire.mend()


def test_cards_tapped_offline_outlast_a_reload(console, cut_off):
    reload_and_come_back(cut_off)
    expect(button(cut_off, "Collect, 1 left")).to_be_visible()
    expect_programme(cut_off, "Forward", "Collect")
    assert draft_of(console, "Ada") == ["forward", "collect"]


@pytest.mark.long
def test_functions_built_offline_outlast_a_reload(console, phone):
    console.start(game_of("polygon", "Ada", "Ben", level=3))
    sit_down(phone, "Ada")
    button(phone, "First build your functions!").tap()
    phone.wire.cut()
    lay(phone, "Forward")
    button(phone, "Something is under me").tap()
    lay(phone, "Collect")
    reload_and_come_back(phone)
    expect_programme(phone, "Forward", tray="Alpha")
    button(phone, "Done").tap()
    expect(phone.get_by_role("dialog")).to_be_hidden()
    console.teacher.send("sit", player="Ada")
    assert console.teacher.state["you"]["event"] == {"when": "object-under", "do": ["collect"]}


def another_round(console):
    console.teacher.send("begin")
    console.teacher.until(lambda state: state["game"]["round"] == 2)
    return "Ada", []


def another_game(console):
    console.start(polygon())
    return "Ada", []


def another_seat(console):
    console.teacher.send("free", player="Ada")
    return "Ben", []


def entered_by_the_teacher(console):
    console.teacher.send("sit", player="Ada")
    console.teacher.send("draft", blocks=["right"])
    return "Ada", ["right"]


@pytest.mark.parametrize("reloads", [True, pytest.param(False, marks=pytest.mark.long)])
@pytest.mark.parametrize(
    "meanwhile", [another_round, another_game, another_seat, entered_by_the_teacher]
)
def test_cards_kept_on_the_phone_come_back_nowhere_else(console, cut_off, meanwhile, reloads):
    player, blocks = meanwhile(console)
    if reloads:
        reload_and_come_back(cut_off)
    else:
        cut_off.wire.mend()
    if player != "Ada":
        sit_down(cut_off, player)
    expect_programme(cut_off, *["Turn right"] * len(blocks))
    card(cut_off, "Wait").tap()
    expect(button(cut_off, "Wait, 3 left")).to_be_visible()
    assert draft_of(console, player) == [*blocks, "wait"]


def test_a_card_that_arrives_after_its_round_does_nothing(console):
    console.start(polygon())
    ada = console.seat("Ada")
    question = ada.state["questions"]["draft"]
    ada.send("draft", blocks=["left"], question=question)
    another_round(console)
    ada.until_phase("programming")
    with pytest.raises(Refused):
        ada.send("draft", blocks=["left"], question=question)
    assert ada.state["you"]["draft"] == []

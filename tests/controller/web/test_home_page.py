import pytest
from playwright.sync_api import expect

from controller.storage.table_file import load_table
from tests.support.command import write_yaml
from tests.support.console import running_console
from tests.support.forms import button, choose, menu, open_form, start, started
from tests.support.players import Wire


def table_of(tmp_path, size, *robots):
    content = {
        "simulated": True,
        "mat": {"size": size, "cell_mm": 250},
        "robots": {name: {"model": "root"} for name in robots},
    }
    return load_table(write_yaml(tmp_path / "table.yaml", **content))


def players(state):
    return [(seat["player"], bool(seat["computer"])) for seat in state["seats"]]


@pytest.mark.parametrize(
    ("title", "seats"),
    [
        ("Polygon", [("Player 1", False), ("Robo", True)]),
        ("Easy Coding", [("Our class", False)]),
        ("Program People", [("Team 1", False), ("Robo", True)]),
    ],
)
def test_one_click_starts_a_game_on_the_screen(console, open_page, title, seats):
    page = open_page(console.url)
    button(page, f"Play {title}").click()
    state = started(console)
    assert state["game"]["name"] == title.lower().replace(" ", "-")
    assert (state["match"]["table"], state["console"]["entry"]) == ("screen", "pass")
    assert (state["game"]["size"], state["game"]["rules"]["minutes"]) == ("6x6", None)
    assert players(state) == seats
    expect(button(page, f"Play {title}")).to_be_hidden()


def test_the_one_click_mission_needs_a_few_arrows_and_a_turn(console, open_page):
    page = open_page(console.url)
    page.evaluate("Math.random = () => 0.25")  # the game's seed
    button(page, "Play Easy Coding").click()
    mission = started(console)["game"]["mission"]
    across, along = (
        abs(ord(a) - ord(b)) for a, b in zip(mission["start"], mission["goal"], strict=True)
    )
    assert across and along and 3 <= across + along <= 5


@pytest.mark.long
@pytest.mark.parametrize(
    ("title", "table", "size", "count"),
    [("Polygon", "file", "5x5", 1), ("Program People", "simulated", "6x6", 2)],
)
def test_one_click_makes_do_with_one_robot_on_a_small_mat(
    open_page, tmp_path, title, table, size, count
):
    with running_console(table_of(tmp_path, "5x5", "red")) as console:
        page = open_page(console.url)
        button(page, f"Play {title}").click()
        state = started(console)
        assert (state["match"]["table"], state["game"]["size"]) == (table, size)
        assert len(state["seats"]) == count
        if table == "simulated":
            expect(page.get_by_text("so it uses pretend robots")).to_be_visible()


@pytest.mark.long
def test_the_form_gives_out_a_tables_robots_and_says_what_does_not_fit(open_page, tmp_path):
    with running_console(table_of(tmp_path, "6x6", "red", "blue")) as console:
        page = open_page(console.url)
        button(page, "Set up Polygon").click()
        menu(page, "Robot for Player 1").select_option(label="blue")
        menu(page, "Board").select_option(label="Big park (8\N{MULTIPLICATION SIGN}8)")
        expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("6x6")
        menu(page, "Board").select_option(index=0)
        assert [seat["robot"] for seat in start(page, console)["seats"]] == ["blue", "red"]


def test_after_a_game_it_can_be_played_again_or_changed(console, open_page):
    page = open_form(open_page, console, "Polygon")
    choose(page, "Level 2")
    page.get_by_label("Name of player 1").fill("Ada")
    first = start(page, console)["match"]["id"]
    console.teacher.send("end")
    button(page, "Play again").click()
    again = console.teacher.until(lambda state: state["match"] and state["match"]["id"] != first)
    assert (again["game"]["level"], again["seats"][0]["player"]) == (2, "Ada")
    assert again["match"]["table"] == "screen"

    console.teacher.send("end")
    button(page, "Change game").click()
    expect(page.get_by_label("Name of player 1")).to_have_value("Ada")
    expect(page.get_by_role("radio", name="Level 2")).to_be_checked()


def test_a_trial_game_does_not_shrink_the_lesson(console, open_page):
    page = open_page(console.url)
    button(page, "Play Program People").click()
    started(console)
    console.teacher.send("end")
    button(page, "Change game").click()
    expect(page.get_by_role("radio", name="30 minutes")).to_be_checked()
    choose(page, "On the screen")
    game = start(page, console)["game"]
    assert (game["size"], game["rules"]["target"]) == ("8x8", 3)


def test_the_first_screen_fits_a_laptop_and_leads_to_the_rules(console, open_page, axe):
    page = open_page(console.url)
    expect(button(page, "Rules of Program People")).to_be_in_viewport(ratio=1)
    axe(page)
    button(page, "Set up Polygon").press("Enter")
    button(page, "Back to the games").press("Enter")
    expect(button(page, "Set up Polygon")).to_be_focused()
    button(page, "Rules of Easy Coding").click()
    expect(page.get_by_role("dialog")).to_contain_text("Easy Coding")


def test_a_lost_connection_tells_the_facilitator_what_to_do(console, open_page):
    page = open_page(console.url)
    wire = Wire(page)
    expect(button(page, "Play Polygon")).to_be_visible()
    wire.cut()
    expect(page.get_by_text("start it again")).to_be_visible()

"""A whole lesson in the browser, on a console of its own that is killed halfway."""

import csv
import io
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from controller.web.lesson_note import lesson_path
from tests.support.browser import button
from tests.support.classroom import heading
from tests.support.console import Line, wait_for
from tests.support.forms import choose
from tests.support.players import expect_programme, lay, sit_down
from tests.support.pupils import (
    expect_advice,
    expect_mission,
    expect_stars,
    lay_cards,
    make_class,
    run_afresh,
    say_who,
)
from tests.support.queues import CHILDREN

pytestmark = pytest.mark.long

REGISTER = "No.\tSurname\tFirst name\n" + "".join(
    f"{number}\tExample\t{name}\n" for number, name in enumerate(CHILDREN, start=1)
)
AT_TABLETS = [*((it,) for it in CHILDREN[:9]), CHILDREN[9:11], CHILDREN[11:13], CHILDREN[13:15]]


@contextmanager
def killed_afterwards(port=0):
    """Gives its address, and a facilitator's Line."""
    command = [sys.executable, "-m", "floorbots", "play", "--no-browser", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process, ExitStack() as it:
        it.callback(process.kill)
        url = process.stdout.readline().split()[-1]
        socket = connect(f"{url.replace('http', 'ws')}api/v1/socket", proxy=None, max_queue=None)
        teacher = Line(it.enter_context(socket))
        it.callback(process.kill)  # before the socket closes, so that it has no warning
        teacher.send("hello", facilitator=True)
        yield url, teacher


def first_mission(tablet, number):
    """Gives what the report must say: right at the first try, stars, hints, usual mistake."""
    kind = number % 4
    if kind == 1:
        run_afresh(tablet, "left", "left")
        expect_advice(tablet, "off the")
    elif kind == 2:
        button(tablet, "Hint").tap()
        expect_advice(tablet, "'right'")
    cards = ("up", "right", "right", "down") if kind == 3 else ("right", "right")
    run_afresh(tablet, *cards)
    expect_stars(tablet, 2 if kind == 3 else 3)
    button(tablet, "Next mission").tap()
    expect_mission(tablet, "Arrows 2")
    return [(1, 3, 0, ""), (0, 3, 0, "Left for right"), (0, 3, 1, ""), (1, 2, 0, "")][kind]


def play_a_round(seats, teacher):
    round = teacher.now()["game"]["round"]
    for seat in seats:
        lay(seat, "Turn left")
        button(seat, "Ready").tap()
        if (anyway := seat.get_by_role("dialog")).is_visible():
            anyway.get_by_role("button").last.tap()
    teacher.until(lambda it: it["game"]["round"] == round + 1)


def test_a_lesson_from_the_register_to_the_report(open_page):
    with killed_afterwards() as (url, teacher):
        laptop = open_page(url)
        button(laptop, "Class and missions").click()
        button(laptop, "Choose a class").click()
        make_class(laptop, "3b", REGISTER, 25)
        button(laptop, "Register").click()
        laptop.get_by_label("Zoë is absent").check()
        expect(heading(laptop, "24 of 25 are here")).to_be_visible()
        join_url = teacher.now()["console"]["join"]["url"]
        tablets = [say_who(open_page(join_url, "tablet"), *names) for names in AT_TABLETS]

        button(laptop, "Back to the games").click()
        button(laptop, "Set up Polygon").click()
        for choice in "The class in teams", "Pretend robots", "Tablets":
            choose(laptop, choice)
        button(laptop, "Start the game").click()
        teams = teacher.until(lambda it: it["match"])["seats"]
        assert [len(it["members"]) for it in teams] == [6] * 4
        teacher.send("settings", speed=50)
        seats = [sit_down(open_page(join_url, "tablet"), it["player"]) for it in teams]
        expected = {
            name: result
            for number, (names, tablet) in enumerate(zip(AT_TABLETS, tablets, strict=True))
            for result in [first_mission(tablet, number)]
            for name in names
        }
        play_a_round(seats, teacher)
        lay_cards(tablets[0], "up", "up")
        wait_for(lambda: '["up","up"]' in lesson_path().read_text("utf-8"))

    with killed_afterwards(url.split(":")[-1].strip("/")) as (_, teacher):
        button(laptop, "Continue").click()
        expect_programme(tablets[0], "Up", "Up")
        assert teacher.until(lambda it: it["match"])["game"]["round"] == 2
        play_a_round(seats, teacher)

        button(laptop, "Class").click()
        button(laptop, "Robots").click()
        choose(laptop, "Pretend robots")
        button(laptop, "Open the queue").click()
        button(laptop, "Pause").click()
        lay_cards(tablets[0], "right")
        lay_cards(tablets[9], "down")
        for place, tablet in enumerate((tablets[0], tablets[9]), start=1):
            button(tablet, "Run it on the robot").tap()
            expect(button(tablet, f"Number {place} in line")).to_be_visible()
        button(laptop, "Let Jonas and Kira play earlier").click()
        button(laptop, "Play").click()
        for names, stars in (["Jonas", "Kira"], 0), (["Ada"], 3):
            run = teacher.until(lambda it, names=names: _has_run(it, names))["queue"]["running"]
            assert run["robot"] and run["verdict"]["stars"] == stars
        button(tablets[0], "Go!").tap()
        expect_stars(tablets[0], 3)
        expected["Ada"] = (2, 6, 0, "")

        button(laptop, "Next class").click()
        make_class(laptop, "4a", "Uma\nVic\nWim", 3)
        assert teacher.now()["queue"]["table"] == "simulated"
        expect(button(tablets[0], "Ada")).to_be_hidden()
        say_who(tablets[0], "Uma")
        expect_mission(tablets[0], "Arrows 1")
        expect_programme(tablets[0])
        run_afresh(tablets[0], "right")
        expect_advice(tablets[0], "still waiting")
        assert _report(laptop) == dict.fromkeys(("Vic", "Wim"), (0, 0, 0, "")) | {
            "Uma": (0, 0, 0, "One too few")
        }

        button(laptop, "Next class").click()
        button(laptop, "3b").click()
        expect(heading(laptop, "3b")).to_be_visible()
        assert _report(laptop) == dict.fromkeys(CHILDREN, (0, 0, 0, "")) | expected
        ben = laptop.get_by_role("row").filter(has=laptop.get_by_role("rowheader", name="Ben"))
        expect(ben).to_contain_text("1 of 6 solvedStars: 3First try: 0 of 1Left for right")
        turns = [it["turns"] for it in teacher.now()["classroom"]["children"]]
        assert turns == [1] * 8 + [0] * 17


def _has_run(state, names):
    run = state["queue"]["running"]
    return run and run["verdict"] and [it["name"] for it in run["children"]] == names


def _report(laptop):
    button(laptop, "Report").click()
    with laptop.expect_download() as saved:
        button(laptop, "Save for a spreadsheet").click()
    rows = csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig")))
    counts = ("Right at the first try", "Stars", "Hints")
    return {
        row["Child"]: (*(int(row[f"Arrows: {it}"]) for it in counts), row["Arrows: Usual mistake"])
        for row in rows
    }

"""The class changes, or is put away, while a game or a mission goes on."""

import pytest
from playwright.sync_api import expect

from controller.web.lesson_note import lesson_path
from tests.support.browser import button
from tests.support.classroom import easy_coding, heading, polygon, program_people
from tests.support.console import Refused, running_console
from tests.support.queues import CHILDREN

MEMBERS = ["Ada", "Ben", "Cleo"]
TEAM = polygon() | {"players": [{"name": "Team", "start": "A1 north", "members": MEMBERS}]}


def with_class(console, names=CHILDREN):
    console.teacher.send("class-new", name="3b", children=names)
    return console.teacher


def pupil(console, child):
    line = console.line(code=console.code)
    line.send("missions-join", children=[child])
    return line


def test_a_game_that_is_continued_next_week_opens_its_class():
    with running_console() as console:
        with_class(console)
        console.start(TEAM)
    lesson_path().unlink()
    with running_console() as console:
        console.teacher.send("resume")
        assert console.teacher.now()["classroom"]["name"] == "3b"


def test_the_rota_skips_who_has_left_and_follows_a_new_name(console):
    teacher = with_class(console)
    console.start(TEAM)
    teacher.send("class-absent", child=0, absent=True)
    teacher.send("class-rename", child=1, name="Benji")
    assert teacher.now()["seats"][0]["turn"] == "Benji"
    console.hand_in(Team=["left"])
    state = teacher.until(lambda it: it["game"]["round"] == 2)
    assert [it["turns"] for it in state["classroom"]["children"][:3]] == [0, 1, 0]


def test_a_new_child_joins_the_classes_stage_and_a_taken_name_is_refused(console):
    teacher = with_class(console, ["Ada"])
    teacher.send("class-stage", stage="numbers")
    with pytest.raises(Refused, match="already has ada"):
        teacher.send("class-add", children=["ada"])
    teacher.send("class-add", children=["Ada", "Zed"])
    assert pupil(console, 1).now()["mission"]["id"] == "numbers-1"


def test_a_prediction_is_neither_given_away_by_the_queue_nor_cleared_by_coming_back(console):
    with_class(console).send("queue-open", table="screen")
    ada = pupil(console, 0)
    ada.send("mission-open", mission="predict-1")
    with pytest.raises(Refused):
        ada.send("mission-queue")
    ada.send("mission-try", cell="A1")
    ada.send("mission-open", mission="predict-1")
    assert ada.send("mission-try", cell="C3")["verdict"]["stars"] == 2
    ada.send("mission-queue")


def test_the_games_page_gives_the_tablets_and_the_projector_back(console, open_page):
    teacher = with_class(console)
    pupil(console, 0)
    teacher.send("class-show", child=0)
    console.start(easy_coding("Ada"))
    assert teacher.now()["spotlight"] is None
    teacher.send("class-show", child=0)
    teacher.send("class-freeze", frozen=True)
    page = open_page(console.url)
    for name in "Unfreeze", "Back to the board":
        button(page, name).click()
    expect(button(page, "Class")).to_be_visible()
    assert (teacher.now()["spotlight"], teacher.state["classroom"]["frozen"]) == (None, False)


@pytest.mark.parametrize(("names", "teams", "target"), [(CHILDREN, 4, 7), (CHILDREN[:2], 2, 5)])
def test_a_lesson_has_no_empty_team_and_a_round_for_every_member(
    console, open_page, names, teams, target
):
    teacher = with_class(console, names)
    page = open_page(console.url)
    for name in "Class: 3b", "Lessons", "Start for 40 minutes":
        button(page, name).click()
    state = teacher.until(lambda it: it["match"])
    assert (len(state["seats"]), state["game"]["rules"]["target"]) == (teams, target)


def test_a_camera_that_is_missing_does_not_push_the_teams_off_the_projector(console, open_page):
    console.start(program_people(), entry="camera")
    page = open_page(f"{console.url}board", "old projector")
    expect(page.locator(".remark.bad")).to_be_visible()
    expect(heading(page, "Nova")).to_be_in_viewport(ratio=1)

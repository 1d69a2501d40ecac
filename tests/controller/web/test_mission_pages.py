"""A child's tablet on missions, and the teacher's page beside it."""

import re

import pytest
from playwright.sync_api import expect

from controller.classroom.ladder import ladder, stages
from tests.support.browser import button
from tests.support.classroom import assert_fits, heading
from tests.support.forms import choose, open_form, start
from tests.support.paper import pages_of
from tests.support.players import expect_programme
from tests.support.pupils import (
    expect_advice,
    expect_mission,
    expect_stars,
    give_best_answer,
    hurry,
    lay_cards,
    run_afresh,
    say_who,
)
from tests.support.queues import CHILDREN


@pytest.fixture
def laptop(console, open_page):
    console.teacher.send("class-new", name="3b", children=CHILDREN)
    page = open_page(console.url)
    button(page, "Class: 3b").click()
    return page


@pytest.fixture
def tablet(console, laptop, open_page):
    return say_who(open_page(console.join_url, "tablet"), "Ada")


def test_a_miss_marks_its_card_which_is_mended_in_place(tablet, axe):
    run_afresh(tablet, "left", "right")
    expect_advice(tablet, "off the")
    expect(tablet.locator(".tray .wrong")).to_have_count(1)
    axe(tablet)
    tablet.locator(".tray button.lying").first.tap()
    lay_cards(tablet, "right")
    expect_programme(tablet, "Right", "Right")
    button(tablet, "Go!").tap()
    expect_stars(tablet, 3)
    button(tablet, "Next mission").tap()
    expect_mission(tablet, "Arrows 2")
    lay_cards(tablet, "up")
    tablet.reload()
    expect_programme(tablet, "Up")


def test_a_tablet_with_no_class_plays_as_a_guest(console, open_page):
    tablet = open_page(console.join_url, "small phone")
    button(tablet, "Missions").tap()
    run_afresh(tablet, "right", "right")
    expect_stars(tablet, 3)
    assert_fits(tablet)


def test_the_teacher_sees_who_is_stuck_shows_their_programme_and_freezes_the_screens(
    console, laptop, tablet, open_page, axe
):
    projector = open_page(f"{console.url}board", "old projector")
    for misses, card in enumerate(("up", "down", "right"), start=1):
        run_afresh(tablet, card)
        expect(laptop.get_by_text(f"Misses: {misses}")).to_be_visible()
    expect(laptop.get_by_text("Stuck: Ada")).to_be_visible()
    axe(laptop)
    button(laptop, "Freeze every screen").click()
    cover = tablet.get_by_role("dialog", name="Look at your teacher")
    tablet.keyboard.press("Escape")
    expect(cover).to_be_visible()
    button(laptop, "Show the programme of Ada").click()
    button(laptop, "Run it").click()
    expect(projector.get_by_text("Robo", exact=False).first).to_be_visible()
    expect(projector.get_by_role("img", name="Right")).to_be_visible()
    axe(projector)
    button(laptop, "Take it off the projector").click()
    button(laptop, "Freeze every screen").click()
    expect(cover).to_be_hidden()
    expect_programme(tablet, "Right")
    laptop.get_by_role("button", name=re.compile("^Ada")).click()
    laptop.get_by_label("Stage for these").select_option(label="Turning")
    expect_mission(tablet, "Turning 1")


def test_a_lesson_starts_with_one_click(console, laptop, tablet):
    console.teacher.send("class-absent", child=1, absent=True)
    button(laptop, "Lessons").click()
    button(laptop, "Lesson 6: Make your own blocks").click()
    button(laptop, "Start for 40 minutes").click()
    expect_mission(tablet, "Functions 1")
    state = console.teacher.now()
    assert (state["game"]["name"], state["game"]["level"]) == ("polygon", 3)
    assert state["game"]["rules"]["change_functions"]
    members = [name for seat in state["seats"] for name in seat["members"]]
    assert sorted(members) == sorted(set(CHILDREN) - {"Ben"})


def test_every_child_of_a_team_gets_a_certificate(console, open_page):
    console.teacher.send("class-new", name="3b", children=CHILDREN)
    page = open_form(open_page, console, "Easy Coding")
    choose(page, "The class in teams")
    start(page, console)
    console.teacher.send("end")
    button(page, "Certificates").click()
    expect(page.locator("article.certificate")).to_have_count(len(CHILDREN))
    expect(heading(page, "Zoë")).to_be_attached()


def test_finishing_at_a_time_sets_a_clock_that_ends_before_it(console, open_page):
    page = open_form(open_page, console, "Polygon")
    page.clock.set_system_time("2027-01-05T10:07:30")
    page.get_by_label("Or finish at").fill("10:40")
    assert 24 * 60 <= start(page, console)["clock"]["game_s"] < 32 * 60


@pytest.mark.parametrize("language", ["en", "de", "fr", "it", "es"])
def test_each_lesson_plan_is_one_page_and_every_tab_fits(console, open_page, axe, language):
    console.teacher.send("class-new", name="3b", children=CHILDREN)
    page = open_page(console.url, "old projector", language)
    page.get_by_role("button", name="3b").click()
    tabs = page.locator(".class-page header nav button")
    expect(tabs).to_have_count(6)
    for tab in tabs.all():
        tab.click()
        expect(tab).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.querySelector('main').scrollWidth <= innerWidth")
        if language == "en":
            axe(page)
    tabs.nth(2).click()
    lessons = page.locator(".term [aria-pressed]")
    expect(lessons).to_have_count(6)
    for lesson in lessons.all():
        lesson.click()
        assert len(pages_of(page.pdf(format="Letter"))) == 1


@pytest.mark.long
def test_every_stage_prints_as_worksheets_with_a_key(laptop):
    button(laptop, "Worksheets").click()
    for stage in stages().values():
        laptop.get_by_label("Stage").select_option(label=str(stage.title))
        expect(laptop.get_by_text(str(stage.on_paper)).first).to_be_visible()
        *sheets, key = pages_of(laptop.pdf(format="A4"))
        assert 1 <= len(sheets) <= 3 and "Answer" in key


@pytest.mark.long
@pytest.mark.parametrize("size", [(1024, 700), (768, 950)])
def test_the_whole_ladder_is_climbed_by_taps_with_nothing_cut_off(console, tablet, size):
    tablet.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    tablet.reload()
    hurry(tablet)
    for id, rung in ladder().items():
        expect_mission(tablet, f"{rung.stage.title} {rung.number}")
        give_best_answer(tablet, id)
        expect_stars(tablet, 3)
        assert_fits(tablet)
        expect(tablet.locator("button.main")).to_be_in_viewport(ratio=1)
        tablet.locator("button.main").tap()
    assert console.teacher.now()["classroom"]["children"][0]["stars"] == 3 * len(ladder())

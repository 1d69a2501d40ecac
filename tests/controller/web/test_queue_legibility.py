"""The robots' queue at 1024x768, on the laptop and on the projector."""

import json
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from controller.web.planning import LONGEST_NAME
from tests.support.classroom import assert_fits
from tests.support.legibility import illegible

SMALLEST_PX = 14
LANGUAGES = Path(__file__).parents[3] / "controller/web/static/languages"
CHILDREN = [f"{it} Oberhammer-Wojciechowska"[:LONGEST_NAME] for it in "ABCDEFGHIJKL"]
WAITING = len(CHILDREN) - 2
TROUBLE = "The camera's picture comes late, so robots move a little and then wait for it."
SHOW_TROUBLE = """async (say) => {
  const { state } = await import("/static/core/link.js");
  const choices = ["retry", "put-back", "simulate"];
  Object.assign(state.table, { waiting: true, trouble: { seq: 1, say, choices, robot: "red" } });
  document.dispatchEvent(new Event("language"));
}"""
long = partial(pytest.param, marks=pytest.mark.long)


def a_long_sentence(language):
    if language == "en":
        return TROUBLE
    catalogue = json.loads((LANGUAGES / f"{language}.json").read_text("utf-8"))
    return next(words for key, words in catalogue.items() if key.startswith(TROUBLE))


def open_both(open_page, url, language):
    return {
        name: open_page(url + path, "old projector", language, reduced_motion="reduce")
        for name, path in (("laptop", ""), ("projector", "board"))
    }


def faults_of(pages, moment):
    for page in pages.values():
        expect(page.locator(".run-view")).to_be_visible()
        assert_fits(page)
    return [
        f"{moment}, {name}: {fault}"
        for name, page in pages.items()
        for fault in illegible(page, SMALLEST_PX)
    ]


def send_to_the_queue(console, children, mission, blocks):
    tablet = console.line(code=console.code)
    tablet.send("missions-join", children=children)
    tablet.send("mission-open", mission=mission)
    tablet.send("draft", blocks=blocks)
    tablet.send("mission-queue")


@pytest.mark.parametrize("language", ["de", *map(long, ("en", "fr", "it", "es"))])
def test_the_queue_can_be_read_from_its_opening_to_a_full_list(console, open_page, language):
    teacher = console.teacher
    teacher.send("class-new", name="3b", children=CHILDREN)
    teacher.send("queue-open", table="simulated")
    teacher.until(lambda state: state["table"]["ready"])
    pages = open_both(open_page, console.url, language)
    faults = faults_of(pages, "empty")

    for page in pages.values():
        page.evaluate(SHOW_TROUBLE, a_long_sentence(language))
        expect(page.locator(".run-sentence")).to_have_text(a_long_sentence(language))
    faults += faults_of(pages, "trouble")

    teacher.send("settings", speed=0.25)
    send_to_the_queue(console, [0, 1], "collect-1", ["left", "right"] * 14)
    for child in range(2, len(CHILDREN)):
        send_to_the_queue(console, [child], "arrows-1", ["right"])
    for page in pages.values():
        page.reload()
        expect(page.locator(".run-programme")).to_be_visible()
    faults += faults_of(pages, "running")
    listed = pages["projector"].locator(".run-queue li").count()
    assert listed > 0
    expect(pages["projector"].locator(".run-queue + p")).to_contain_text(f" {WAITING - listed} ")

    teacher.send("stop")
    for page in pages.values():
        expect(page.locator(".stopped")).to_be_visible()
    faults += faults_of(pages, "stopped")
    assert not faults, "\n".join(faults)

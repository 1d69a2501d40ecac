import asyncio

import pytest
from playwright.sync_api import expect

from tests.rigs.console import Refused


def test_only_the_facilitator_may_quit(console):
    with pytest.raises(Refused, match="may not"):
        console.line(code=console.code).send("quit")
    assert not console.inside.quitting.is_set()


def test_quit_asks_first_and_then_says_goodbye(console, open_page, axe):
    page = open_page(console.url)
    page.get_by_role("button", name="Quit", exact=True).click()
    page.get_by_role("button", name="No, stay").click()
    assert not console.inside.quitting.is_set()
    page.get_by_role("button", name="Quit", exact=True).click()
    page.get_by_role("button", name="Yes, quit").click()
    expect(page.get_by_role("heading", name="floorbots is closed.")).to_be_visible()
    axe(page)
    asyncio.run_coroutine_threadsafe(console.inside.quitting.wait(), console.loop).result(10)

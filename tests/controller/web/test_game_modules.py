"""What the server tells the pages of each game, and what a game's own web folder may hold."""

import sys
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from controller.core.phrase import Phrase
from controller.engine.registry import GAMES
from tests.support.browser import button
from tests.support.console import running_console

UNKNOWN_EXPORTS = """async (name) => {
  const { USUAL } = await import("/static/core/games.js");
  const game = await import(`/games/${name}/game.js`);
  const unknown = async ([part, usual]) =>
    Object.keys(game[part] ?? (await import(`/games/${name}/${part}.js`)))
      .filter((key) => !(key in usual));
  return (await Promise.all(Object.entries(USUAL).map(unknown))).flat();
}"""
FACE_AND_NAME = """async () => {
  const { blockFace, blockName } = await import("/static/pieces/pieces.js");
  const { render } = await import("/static/core/dom.js");
  const box = document.createElement("div");
  render(box, blockFace({ name: "bare" }, "jump"));
  return [box.textContent, ...["jump", "left"].map((it) => blockName({ name: "bare" }, it))];
}"""


def test_every_game_has_the_same_web_files():
    names = {tuple(sorted(it.name for it in game.web_folder.iterdir())) for game in GAMES.values()}
    assert len(names) == 1


def test_a_game_exports_only_what_the_pages_ask_for(console, open_page):
    page = open_page(console.join_url)
    assert [it for name in GAMES for it in page.evaluate(UNKNOWN_EXPORTS, name)] == []


@pytest.fixture
def bare_game(tmp_path, monkeypatch):
    """It borrows another game's file keys, and has no looks and no web folder."""
    folder = tmp_path / "bare_game"
    folder.mkdir()
    (folder / "__init__.py").touch()
    (folder / "file.py").write_text("from controller.games.easy_coding.file import FILE")
    monkeypatch.syspath_prepend(tmp_path)
    facts = {"name": "bare", "title": Phrase("<Bare>"), "package": "bare_game", "ages": None}
    monkeypatch.setitem(GAMES, "bare", replace(GAMES["easy-coding"], **facts))
    yield
    for name in "bare_game", "bare_game.file":
        sys.modules.pop(name, None)


def test_a_game_with_no_web_folder_is_offered_last(nothing_of_the_users, bare_game, open_page):
    with running_console() as console:
        page = open_page(console.url)
        titles = ["Easy Coding", "Polygon", "Program People", "<Bare>"]
        expect(page.locator(".game h2")).to_have_text(titles)
        assert page.evaluate(FACE_AND_NAME) == ["jump", "jump", "Turn left"]
        button(page, "Rules of <Bare>").click()
        expect(page.get_by_text("If nobody has 4 points by the end")).to_be_visible()
        page.keyboard.press("Escape")
        button(page, "Set up <Bare>").click()
        expect(page.get_by_text("Pass the laptop")).to_be_visible()
        expect(page.get_by_text("The camera reads cards")).to_have_count(0)
        page.close()

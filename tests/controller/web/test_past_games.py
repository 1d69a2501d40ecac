"""A game's replay and certificates can be had from the first screen until it is deleted."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from controller.storage.archive import games_folder
from controller.storage.saved_game import SavedGame
from tests.support.browser import button
from tests.support.console import Refused, running_console
from tests.support.players import game_of

STORED = Path(__file__).parents[2] / "stored" / "version-1" / "games"
OLDEST = Path(__file__).parents[1] / "storage"


def play_out(console, *players):
    console.start(game_of("polygon", *players, rules={"max_rounds": 1}))
    console.hand_in(**{it: ["left"] for it in players})
    console.teacher.until_phase("finished")


def rows(page):
    return page.get_by_role("region", name="Past games").get_by_role("listitem")


def test_a_finished_game_outlasts_play_again_change_game_and_quit(open_page, axe):
    with running_console() as console:
        play_out(console, "Ada", "Ben")
        summary, ending = console.teacher.send("summary"), console.teacher.send("replay", step=99)
        play_out(console, "Cleo")
        console.teacher.send("close")
        console.start(game_of("polygon", "Nobody"))
        play_out(console, "Dan")
    with running_console() as console:
        file = console.teacher.send("past-games")["games"][-1]["file"]
        assert console.teacher.send("past-game", file=file)["summary"] == summary
        assert console.teacher.send("past-replay", file=file, step=99) == ending
        page = open_page(console.url)
        expect(rows(page)).to_contain_text(["Dan wins!", "Cleo wins!", "Ada and Ben win!"])
        axe(page)

        button(rows(page).last, "Certificates").click()
        expect(page.get_by_role("article", name="Ben")).to_contain_text("won Polygon")
        axe(page)
        button(page, "Back").click()
        button(rows(page).last, "Replay").click()
        button(page, "Step on").click()
        expect(page.get_by_text(f"1 / {ending['steps']}")).to_be_visible()
        page.keyboard.press("ArrowRight")
        expect(page.get_by_text(f"2 / {ending['steps']}")).to_be_visible()
        axe(page)
        page.keyboard.press("Escape")
        expect(button(rows(page).last, "Replay")).to_be_focused()

        button(rows(page).first, "Delete this game").click()
        button(page, "No, keep it").click()
        button(rows(page).last, "Delete this game").click()
        button(page, "Yes, delete it").click()
        expect(rows(page)).to_contain_text(["Dan wins!", "Cleo wins!"])
        expect(rows(page)).to_have_count(2)
        assert not (games_folder() / file).exists()


def test_hundreds_of_old_games_come_a_few_at_a_time_and_damage_hides_none(console, open_page):
    games_folder().mkdir(parents=True, exist_ok=True)
    whole = (OLDEST / "journal-version-1-polygon.jsonl").read_bytes()
    damaged = [b"", b"\xff\x00\n", whole.replace(b"next-turn", b"what", 1)]
    for age, content in enumerate([whole, *damaged, *[whole] * 300]):
        (path := games_folder() / f"{age}.jsonl").write_bytes(content)
        os.utime(path, (1e9 - age, 1e9 - age))
    page = open_page(console.url)
    expect(rows(page)).to_contain_text(["Polygon", "cannot be opened", "cannot be opened"])
    expect(rows(page)).to_have_count(3)
    with pytest.raises(Refused, match="damaged"):
        console.teacher.send("past-game", file="3.jsonl")
    button(page, "Show older games").click()
    expect(rows(page)).to_have_count(23)
    button(rows(page).nth(1), "Delete this game").click()
    button(page, "Yes, delete it").click()
    expect(rows(page).filter(has_text="cannot be opened")).to_have_count(2)
    button(rows(page).last, "Certificates").click()
    expect(page.get_by_role("article").first).to_contain_text("2026")


def test_every_game_of_an_earlier_release_opens(console):
    games_folder().mkdir(parents=True, exist_ok=True)
    played = [OLDEST / f"journal-version-1-{it}.jsonl" for it in ("easy-coding", "program-people")]
    played += STORED.iterdir()
    for path in played:
        shutil.copy(path, games_folder())
    games = console.teacher.send("past-games")["games"]
    assert {it["file"] for it in games} == {it.name for it in played}
    for game in games:
        past = console.teacher.send("past-game", file=game["file"])
        assert [it["player"] for it in past["summary"] if it["won"]] == game["winners"]
        assert console.teacher.send("past-replay", file=game["file"])["steps"] > 0


def test_the_list_plays_no_game_again_and_leaves_out_an_ending_that_was_undone(
    console, monkeypatch
):
    play_out(console, "Ada")
    play_out(console, "Ben")
    console.teacher.send("undo", what="turn")
    monkeypatch.setattr(SavedGame, "played", None)
    games = console.teacher.send("past-games")["games"]
    assert {it["players"][0]: it["winners"] for it in games} == {"Ada": ["Ada"], "Ben": []}


def test_only_the_laptop_sees_them_and_nothing_else_can_be_deleted(console):
    play_out(console, "Ada")
    (file,) = (it.name for it in games_folder().iterdir())
    for device in console.seat("Ada"), console.line(code=console.code):
        for command in "past-game", "past-replay", "delete-game":
            with pytest.raises(Refused, match="may not"):
                device.send(command, file=file)
        with pytest.raises(Refused, match="may not"):
            device.send("past-games")
    with pytest.raises(Refused, match="being played"):
        console.teacher.send("delete-game", file=file)
    (other := games_folder().parent / "other.jsonl").touch()
    for name in "../other.jsonl", str(other), "":
        with pytest.raises(Refused, match="no longer saved"):
            console.teacher.send("delete-game", file=name)
    assert other.exists()

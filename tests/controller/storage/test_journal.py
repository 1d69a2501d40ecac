import errno
import json
import os
import random
from codecs import BOM_UTF8
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import pytest

from controller.engine.events import TurnBegan
from controller.engine.game import Input, NextTurn
from controller.engine.registry import GAMES
from controller.storage.errors import FileError
from controller.storage.game_file import load_game
from controller.storage.journal import Journal
from controller.storage.saved_game import read_journal
from tests.controller.storage.writing import EXAMPLES, last_state, refusal, steps, write

JOURNALS = {
    game: Path(__file__).with_name(f"journal-version-1-{game}.jsonl")
    for game in (*GAMES, "console", "cards", "paper-cards")
}
VERSION_1 = JOURNALS["polygon"]
NOON = datetime(2026, 3, 4, 12, 0, tzinfo=UTC)


@pytest.fixture
def file():
    return load_game(EXAMPLES / "polygon-3.yaml")


@pytest.fixture
def at_noon(monkeypatch):
    now = SimpleNamespace(astimezone=lambda: NOON)
    monkeypatch.setattr("controller.storage.journal.datetime", SimpleNamespace(now=lambda: now))


def replayed(saved):
    game = saved.game
    for step in saved.steps:
        game, events = game.step(step.input)
        assert tuple(event.to_json() for event in events) == step.events
    return game


def test_replaying_a_journals_inputs_rebuilds_the_same_game(tmp_path, file):
    with Journal.create(tmp_path / "new" / "folder", file.setup) as journal:
        for input, _, events in steps(file):
            journal.append(input, events)
    saved = read_journal(journal.path)
    assert (saved.plan.setup, replayed(saved)) == (file.setup, last_state(file))


def test_a_step_is_synced_whole_before_append_returns(tmp_path, file, monkeypatch):
    with Journal.create(tmp_path, file.setup) as journal:
        synced = []
        monkeypatch.setattr(os, "fsync", lambda _: synced.append(read_journal(journal.path).steps))
        journal.append(NextTurn(), ())
    assert [[step.input for step in steps] for steps in synced] == [[NextTurn()]]


def test_games_begun_in_the_same_second_get_files_of_their_own(tmp_path, file, at_noon):
    for _ in range(2):
        Journal.create(tmp_path, file.setup).close()
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"2026-03-04-120000-polygon.jsonl", "2026-03-04-120000-polygon-2.jsonl"}


def test_a_folder_that_cannot_be_made_or_a_full_disk_gives_a_message(tmp_path, file, monkeypatch):
    with pytest.raises(FileError, match="set FLOORBOTS_HOME"):
        Journal.create(write(tmp_path, "") / "games", file.setup)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with Journal.create(tmp_path, file.setup) as journal:
        monkeypatch.setattr(os, "fsync", full)
        with pytest.raises(FileError, match="No space left"):
            journal.append(NextTurn(), ())


@pytest.mark.parametrize("game", GAMES)
def test_a_version_1_journal_still_reads_and_replays(game):
    assert replayed(read_journal(JOURNALS[game])).winners == ("Zoë",)


def test_a_version_1_journal_with_an_undo_keeps_only_what_stands():
    game = replayed(read_journal(JOURNALS["console"]))
    assert (str(game.places["Zoë"]), game.winners) == ("A2 east", ("Zoë", "Ben"))


def test_a_version_1_journal_keeps_the_mission_that_was_laid_in_cards():
    view = replayed(read_journal(JOURNALS["cards"])).view()
    assert (view["animal"], view["start_colour"]) == ("duckling", "red")


def test_the_version_1_journals_hold_every_kind_of_input():
    held = {type(step.input) for path in JOURNALS.values() for step in read_journal(path).steps}
    assert held == {it for it in Input.__subclasses__() if it.__module__.startswith("controller.")}


@pytest.mark.parametrize(
    ("game", "sentence"),
    [
        ("polygon", "Zoë's block 1: alpha"),
        ("easy-coding", "Zoë's card 1: down 2"),
        ("program-people", "Zoë's card 1: shoot"),
    ],
)
def test_a_turn_is_worded_for_its_game_and_stored_alike_in_all(game, sentence):
    saved = read_journal(JOURNALS[game])
    state, events = saved.game, []
    for step in saved.steps:
        state, more = state.step(step.input)
        events += more
    turn = next(event for event in events if isinstance(event, TurnBegan))
    assert turn.sentence() == sentence
    assert turn.to_json() == {"type": "turn-began", "player": "Zoë", "slot": 1, "block": turn.block}


@pytest.mark.parametrize("path", [JOURNALS[game] for game in GAMES], ids=GAMES)
def test_version_1_is_still_what_is_written(tmp_path, path, at_noon):
    saved = read_journal(path)
    game = saved.game
    setup = load_game(write(tmp_path, json.dumps(saved.plan.setup))).setup
    first_rules = json.loads(path.read_bytes().splitlines()[0])["setup"]["rules"]
    setup["rules"] = {key: it for key, it in setup["rules"].items() if key in first_rules}
    with Journal.create(tmp_path, setup) as journal:
        for step in saved.steps:
            game, events = game.step(step.input)
            journal.append(step.input, events)
    release = f'"floorbots": "{version("floorbots")}", "started"'.encode()
    assert journal.path.read_bytes() == path.read_bytes().replace(b'"started"', release, 1)


def test_a_journal_that_was_mended_in_notepad_still_opens_and_grows(tmp_path):
    *kept, _ = VERSION_1.read_bytes().splitlines()
    path, steps = write(tmp_path, BOM_UTF8 + b"\r\n".join(kept)), read_journal(VERSION_1).steps
    with Journal.reopen(path)[0] as journal:
        journal.append(NextTurn(), ())
    assert read_journal(path).steps[:-1] == steps[:-1]


def test_stored_events_are_given_back_even_if_the_rules_now_say_otherwise(tmp_path):
    data = VERSION_1.read_bytes().replace(b'"type": "moved"', b'"type": "hopped"')
    saved = read_journal(write(tmp_path, data))
    assert "hopped" in {event["type"] for step in saved.steps for event in step.events}


def test_a_torn_last_line_is_dropped(tmp_path):
    data, whole = VERSION_1.read_bytes(), read_journal(VERSION_1).steps
    for end in range(data.rindex(b"\n", 0, -1), len(data) - 1, 7):
        assert read_journal(write(tmp_path, data[:end])).steps == whole[:-1]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (b'"version": 1', b'"version": 2', 1, "Update floorbots"),
        (b"floorbots-journal", b"shopping", 1, "not a saved game"),
        (b'"level": 3', b'"level": 9', 1, "at most 3"),
        (b'{"input"', b'{input"', 2, "damaged"),
        (b'"place-correction"', b'"teleport"', 2, "damaged"),
    ],
)
def test_damage_is_reported_with_its_line(tmp_path, old, new, line, cause):
    error = refusal(read_journal, write(tmp_path, VERSION_1.read_bytes().replace(old, new, 1)))
    assert (error.line, cause in error.cause) == (line, True), error


def test_an_empty_or_missing_journal_is_refused(tmp_path):
    assert "not a saved game" in refusal(read_journal, write(tmp_path, "")).cause
    assert "no such file" in refusal(read_journal, tmp_path / "lost.jsonl").cause


def test_no_damage_gives_a_traceback(tmp_path):
    dice, refused = random.Random(1), 0
    for _ in range(200):
        data = bytearray(VERSION_1.read_bytes())
        data[dice.randrange(len(data))] = dice.choice(b'\0\xff\n"[]{}09aZ,:')
        try:
            read_journal(write(tmp_path, bytes(data)))
        except FileError:
            refused += 1
    assert refused > 50

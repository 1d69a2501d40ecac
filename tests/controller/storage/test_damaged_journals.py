"""A journal with a part missing or mistyped either works, or is refused in plain words."""

import asyncio
import json
import shutil
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

from controller.session.history import History
from controller.storage.archive import games_folder
from controller.storage.game_file import load_game
from controller.storage.saved_game import read_journal
from tests.support.command import floorbots
from tests.support.console import Refused, running_console

JOURNALS = {
    f"{it.parent.name}/{it.stem}": it
    for it in sorted(Path(__file__).parents[2].rglob("*.jsonl"))
    if it.parent.name != "classes"
}
MISSING = object()
WRONG = [MISSING, None, True, -1, 2.5, "x", "", [], ["x"], {}, {"x": 1}]
SAMPLES = [8, pytest.param(300, marks=pytest.mark.long)]


def key_paths(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield (*path, key)
        yield from key_paths(value[key], (*path, key))


def damaged(name, count):
    """Writes each in turn. Those with no key of the set-up always come; the rest are a sample."""
    lines = [json.loads(it) for it in JOURNALS[name].read_text("utf-8").splitlines()]
    # Of the parts that differ only in their line or their place in a list, one stands for all.
    parts = {tuple(it for it in path if isinstance(it, str)): path for path in key_paths(lines)}
    faults = [(path, wrong) for path in parts.values() for wrong in WRONG]
    always = [((0, "setup", key), MISSING) for key in lines[0]["setup"]]
    games_folder().mkdir(parents=True, exist_ok=True)
    for path, wrong in always + Random(name).sample(faults, min(count, len(faults))):
        owner = reduce(getitem, path[:-1], copy := deepcopy(lines))
        if wrong is MISSING:
            del owner[path[-1]]
        else:
            owner[path[-1]] = wrong
        file = games_folder() / "game.jsonl"
        file.write_text("".join(f"{json.dumps(it)}\n" for it in copy), "utf-8")
        yield file, (path, wrong)


@pytest.mark.parametrize("count", SAMPLES)
@pytest.mark.parametrize("name", JOURNALS)
def test_replay_export_and_resume(capfd, tmp_path, monkeypatch, name, count):
    monkeypatch.setattr("controller.cli.play._serve", lambda *_, **__: None)  # see the next test
    unplayed = History(read_journal(JOURNALS[name]).game)
    monkeypatch.setattr("controller.table.simulation.run", lambda job, **_: job.close() or unplayed)
    monkeypatch.setattr("controller.cli.run_table.interruptible", lambda job: job)
    exported = tmp_path / "exported.yaml"
    for file, fault in damaged(name, count):
        for command in ["replay"], ["replay", "--export", exported], ["resume"]:
            result = floorbots(capfd, *command, file)
            assert result.status in (0, 2), (fault, command, result.err)
        if exported.exists():
            load_game(exported)
            exported.unlink()


@pytest.mark.parametrize("count", [5, pytest.param(400, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", ["games/console", "version-1/cards-and-spare"])
def test_the_console(monkeypatch, name, count):
    monkeypatch.setattr("controller.table.real_devices.list_cameras", dict)
    monkeypatch.setattr("vision.live.LiveCamera._capture", lambda *_: None)
    monkeypatch.setattr("controller.web.client._BURST", count)  # a quick computer is too fast
    with running_console() as console:
        for file, fault in damaged(name, count):
            look = asyncio.run_coroutine_threadsafe(
                console.inside.look_for_interrupted(), console.loop
            )
            look.result(30)
            console.teacher.now()
            try:
                console.teacher.send("resume", table="screen")
            except Refused as refusal:
                assert refusal.code == "refused", (fault, refusal)
            else:
                assert console.teacher.now()["match"], fault
                console.teacher.send("close")
            assert not (file.parent.parent / "last-fault.txt").exists(), fault


def test_a_read_only_journal_replays_and_resume_says_what_is_in_the_way(
    capfd, tmp_path, monkeypatch
):
    def open_read_only(path, mode="r", *arguments, **keywords):  # root may write any file
        if path == file and mode != "rb":
            raise PermissionError(13, "Permission denied")
        return real_open(path, mode, *arguments, **keywords)

    file, real_open = shutil.copy(JOURNALS["games/run"], tmp_path / "run.jsonl"), Path.open
    monkeypatch.setattr(Path, "open", open_read_only)
    assert floorbots(capfd, "replay", file).status == 0
    assert floorbots(capfd, "replay", file, "--export", tmp_path / "game.yaml").status == 0
    result = floorbots(capfd, "resume", file)
    assert result.status == 2 and "read-only" in result.err and "cannot be read" not in result.err

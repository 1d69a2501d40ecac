"""The zip for Windows, unpacked and started as a teacher would.

`.ci/windows` builds it, and names its folder in UNPACKED_BUNDLE. These tests use the real desktop
and data folder of their user, which there is Wine's.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import platformdirs
import psutil
import pytest

from controller.bench import lesson
from controller.bench.client import ApiClient

BUNDLE = Path(os.environ.get("UNPACKED_BUNDLE", ""))
LAUNCHER, PYTHON = BUNDLE / "floorbots.cmd", BUNDLE / "python/python.exe"
PATIENCE_S = 180
pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif("UNPACKED_BUNDLE" not in os.environ, reason="run by .ci/windows"),
]


@pytest.fixture(autouse=True)
def another_python(nothing_of_the_users, monkeypatch, tmp_path):
    """Its settings would each break floorbots, and so would a file in the current folder."""
    (tmp_path / "click.py").write_text("raise SystemExit('the wrong click')", "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    monkeypatch.setenv("PYTHONIOENCODING", "no-such-encoding")
    monkeypatch.delenv("FLOORBOTS_HOME")


@pytest.fixture
def browsed(monkeypatch, tmp_path):
    """Gives the addresses that the browser has been asked to open."""
    note = tmp_path / "browsed.txt"
    note.touch()
    (tmp_path / "browser.cmd").write_text(f'@echo %1 >>"{note}"\n', "ascii")
    monkeypatch.setenv("BROWSER", str(tmp_path / "browser.cmd"))
    return lambda: note.read_text("ascii").split()


@contextmanager
def started(*command):
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as process:
        try:
            yield process
        finally:
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()


def ended(process):
    """Its status and what it printed. It gets a key, should it wait for one."""
    output, _ = process.communicate(b"\r\n", PATIENCE_S)
    return process.returncode, output.decode("ascii", "replace")


def run(*command):
    with started(*command) as process:
        return ended(process)


def fetch(url):
    return build_opener(ProxyHandler({})).open(url, timeout=PATIENCE_S).read().decode()


async def play_and_quit(url):
    async with ApiClient.to(url, facilitator=True) as teacher:
        await teacher.send("settings", speed=50, pace="together")
        await teacher.send("new", game=lesson.game(rounds=1), table="simulated", entry="paper")
        await teacher.until(lambda state: state["seats"])
        await lesson.enter_programmes(teacher)
        await teacher.until(lambda state: state["match"]["phase"] == "finished")
        robots = teacher.state["table"]["robots"]
        await teacher.send("quit")
    return robots


def test_a_double_click_opens_the_console_which_plays_a_simulated_game(browsed):
    began_s = time.monotonic()
    with started(LAUNCHER) as first:
        while not browsed():
            assert first.poll() is None, ended(first)
            assert time.monotonic() < began_s + PATIENCE_S
            time.sleep(0.1)
        print(f"The browser was opened after {time.monotonic() - began_s:.1f} s.")
        (url,) = browsed()
        assert "/static/facilitator/page.js" in fetch(url)
        assert json.dumps(r".\floorbots") in fetch(f"{url}generated/console.js")

        status, said = run(LAUNCHER)
        assert (status, browsed()) == (0, [url, url]) and "already running" in said

        assert len(asyncio.run(play_and_quit(url))) == len(lesson.STARTS)
        status, said = ended(first)
    assert status == 0 and "floorbots is closed." in said
    assert list(Path(os.environ["LOCALAPPDATA"]).glob("floorbots/games/*.jsonl"))
    assert not list(BUNDLE.rglob("*.jsonl"))
    link = (platformdirs.user_desktop_path() / "floorbots.lnk").read_bytes()
    assert all(it.encode("utf-16-le") in link for it in (str(PYTHON), "-I -m floorbots play"))


def test_the_doctor_finds_no_fault():
    status, said = run(LAUNCHER, "doctor")
    assert status == 0 and "is installed, on Python 3.13" in said, said


def test_a_pupils_python_runs_in_its_sandbox_and_a_script_drives_robots(tmp_path):
    (code := tmp_path / "robo.py").write_text("while not on_goal():\n    forward()\n", "ascii")
    status, said = run(LAUNCHER, "missions", "loops-1", "--code", code, "--json")
    assert status == 0 and json.loads(said)["solved"], said
    status, said = run(PYTHON, "-I", BUNDLE / "examples/maze.py")
    assert status == 0 and "red on F6" in said, said


def test_a_command_keeps_its_status_and_names_others_as_they_are_typed():
    status, said = run(LAUNCHER, "ply")
    assert status == 2 and r"Try '.\floorbots --help'" in said, said


def test_inside_the_unopened_zip_it_says_to_unpack_it(tmp_path):
    """Explorer unpacks only the file that was clicked."""
    status, said = run(shutil.copy(LAUNCHER, tmp_path))
    assert status == 1 and "choose Extract All" in said


def test_every_module_loads_and_none_comes_from_elsewhere(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING")  # Without -I, only the search path is protected.
    script = (
        "import importlib, json, pkgutil, sys\n"
        "for top in 'calibration', 'controller', 'drivers', 'simulators', 'vision':\n"
        "    for it in pkgutil.walk_packages(importlib.import_module(top).__path__, top + '.'):\n"
        "        importlib.import_module(it.name)\n"
        "import bz2, decimal, lzma, pi_heif, pyexpat, ssl, bleak.backends.winrt.client\n"
        "print(json.dumps(sys.path))"
    )
    status, said = run(PYTHON, "-c", script)
    assert status == 0, said
    assert all(Path(it).is_relative_to(BUNDLE) for it in json.loads(said.splitlines()[-1]))


def test_the_index_lists_every_package_and_the_texts_that_it_names_exist():
    index = (BUNDLE / "licences/INDEX.txt").read_text("utf-8")
    packages = list(BUNDLE.glob("python/Lib/site-packages/*.dist-info"))
    listed = re.findall(r"(?m)^\S+ \d\S*\n    ", index)
    assert len(listed) > len(packages) > 40  # Python and its libraries are listed too.
    named = re.findall(r"(?<=Texts: )\S+|[\w-]+\\[A-Z][\w.-]+txt", index)
    assert len(named) > len(packages)
    assert [it for it in named if not (BUNDLE / "licences" / it).exists()] == []

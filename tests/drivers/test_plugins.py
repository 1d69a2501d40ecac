"""Plug-ins are found through real metadata, and the example is held to the drivers' contract."""

import asyncio
import json
import re
import runpy
import subprocess
import sys
import tomllib
from contextlib import asynccontextmanager
from random import Random
from types import SimpleNamespace

import pytest

import floorbots
from drivers import plugins
from drivers.errors import LinkLost
from drivers.registry import BUILT_IN
from simulators.body import Body, BodyFlaws
from simulators.emulators.base import Emulator
from simulators.link import SimulatedLink
from tests.drivers import test_contract as contract
from tests.drivers.bench import START, Bench, eventually
from tests.support.command import EXAMPLES, finish, start_floorbots, write_yaml
from tests.support.command import floorbots as run_floorbots
from tests.support.pty_robot import on_socket
from tests.support.virtual import virtual

EXAMPLE = EXAMPLES / "own-driver"
SOURCE = (EXAMPLE / "floorbots_rover.py").read_text("utf-8")
Rover = runpy.run_path(str(EXAMPLE / "floorbots_rover.py"))["Rover"]


class PretendRover(Emulator):
    """It has no time-out, so that every stop must come from the driver."""

    traits = SimpleNamespace()
    _line = b""

    @classmethod
    def draw(cls, pose, rng):
        return cls(Body(pose, 110, BodyFlaws(), rng))

    def restart(self):
        self.body.set_speeds(0.0, 0.0)

    def receive(self, data):
        *lines, self._line = (self._line + data).split(b"\n")
        for verb, *words in map(bytes.split, lines):
            numbers = tuple(map(int, words))
            if verb == b"M":
                self.body.set_speeds(*(400 * it / 255 for it in numbers))
            elif verb == b"L":
                self.light = numbers
            elif verb == b"T":
                self.tones.append((numbers[0], numbers[1] / 1000))
            else:
                self._send(b"ROVER\n")


@asynccontextmanager
async def bench(robot_class, seed=0):
    rng = Random(seed)
    robot = PretendRover.draw(START, rng)
    link = SimulatedLink(robot, rng)
    driver = plugins.driver_for("rover", robot_class)(link)
    await driver.connect()
    try:
        yield Bench(driver, robot, link)
    finally:
        await driver.close()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as an installer would, for this process and its children."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr(plugins, "FOUND", [])
    modules = []

    def install(package, source=SOURCE, points=None):
        modules.append(module := package.replace("-", "_"))
        (site / f"{module}.py").write_text(source, "utf-8")
        (info := site / f"{module}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n", "utf-8")
        lines = [f"{name} = {module}:Rover" for name in points or [package]]
        (info / "entry_points.txt").write_text("\n".join(["[floorbots.robots]", *lines]), "utf-8")

    yield install
    for module in modules:
        sys.modules.pop(module, None)


def test_the_page_shows_the_whole_example_in_under_80_lines():
    page = (EXAMPLES.parent / "docs/reference/own-driver.md").read_text("utf-8")
    packaging = (EXAMPLE / "pyproject.toml").read_text("utf-8")
    assert re.findall(r"(?s)```(?:python|toml)\n(.*?)```", page) == [SOURCE, packaging]
    assert (SOURCE + packaging).count("\n") < 80


def test_the_public_api_is_as_promised_and_costs_nothing_until_used():
    promised = {"wheels", "question", "is_answer", "light", "tone"}
    promised |= {"stops_without_link", "baud", "ble_uart"}
    assert "WheeledRobot" in floorbots.__all__
    assert {it for it in dir(floorbots.WheeledRobot) if not it.startswith("_")} == promised
    code = "import sys, floorbots; assert 'drivers' not in sys.modules; floorbots.WheeledRobot"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'asyncio' not in sys.modules"], check=True
    )


def test_the_example_is_found_and_driven_by_the_command(install, tmp_path):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["entry-points"] == {plugins.GROUP: {"rover": "floorbots_rover:Rover"}}
    install(project["name"], points=["rover"])
    install("bad-one", "print('hello'); raise SystemExit('no licence')")

    async def main():
        robot = PretendRover.draw(START, Random(0))
        async with on_socket(robot, Random(0)) as served:
            robots = {"red": {"model": "rover", "port": served.port}}
            table = write_yaml(tmp_path / "table.yaml", robots=robots)
            process = await start_floorbots("drive", "red", "forward 200", "--table", table)
            return await finish(process), robot.body.pose, robot.body.powered

    result, pose, powered = asyncio.run(main())
    assert (result.status, result.out) == (0, "red: forward 200 mm\n"), result.err
    assert "bad-one is left out (SystemExit: no licence)" in result.err
    assert 100 < pose.x_mm < 500
    assert not powered


@pytest.mark.long
def test_the_example_really_installs_and_can_be_simulated(tmp_path, monkeypatch):
    site = tmp_path / "site"
    uv = [sys.executable, "-m", "uv", "pip", "install", "-p", sys.executable]
    subprocess.run([*uv, "--target", site, EXAMPLE], check=True)
    monkeypatch.setenv("PYTHONPATH", str(site))
    table = write_yaml(tmp_path / "table.yaml", simulated=True, robots={"red": {"model": "rover"}})

    async def main():
        return await finish(await start_floorbots("drive", "red", "left 90", "--table", table))

    result = asyncio.run(main())
    assert result.status == 0, result.err
    assert "The simulated robot ended" in result.out


@pytest.mark.parametrize("clause", contract.CLAUSES)
@virtual
async def test_the_example_honours_the_contract(clause):
    for seed in range(2):
        async with bench(Rover, seed) as b:
            await clause(b)


@pytest.mark.parametrize("method", ["wheels", "question", "is_answer"])
@virtual
async def test_a_plug_in_that_goes_wrong_in_mid_move_is_stopped(method, monkeypatch, caplog):
    async with bench(Rover) as b:
        move = await contract.start_long_move(b)
        monkeypatch.setattr(Rover, method, lambda *_: 1 / 0)
        with pytest.raises(LinkLost):
            await move
        await eventually(lambda: not b.robot.body.powered, within_s=0.2)
    assert caplog.text.count("The plug-in for rover went wrong (ZeroDivisionError") == 1


@virtual
async def test_a_lost_stop_is_repeated():
    async with bench(Rover) as b:
        (await contract.start_long_move(b)).cancel()
        b.link.lose_commands()
        await b.driver.stop()
        await eventually(lambda: not b.robot.body.powered, within_s=0.8)


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("rover", "import nothing_like_it", "ModuleNotFoundError"),
        ("rover", "def (", "SyntaxError"),
        ("rover", "Rover = 3", "a subclass of floorbots.WheeledRobot"),
        ("rover", SOURCE.replace("def question", "def query"), "question"),
        ("rover", SOURCE.replace("= 110", "= 0.11"), "track_mm must be a number from 10"),
        ("rover", SOURCE.replace("title =", "name ="), "needs a title"),
        ("rover", SOURCE.replace("baud", "x").replace("ble_uart", "y"), "needs a baud"),
        ("rover", SOURCE.replace("6e400002-", ""), "UUID"),
        ("rover", SOURCE.replace('line("?")', '"?"'), "question() must return some bytes"),
        ("root", SOURCE, "floorbots has a model of that name"),
        ("person", SOURCE, "floorbots has a model of that name"),
        ("Root", SOURCE, "small letters"),
    ],
    ids=lambda it: it[:12],
)
def test_a_bad_plug_in_is_left_out_and_named(install, caplog, name, source, words):
    install("bad-one", source, [name])
    install("good")
    models = plugins.with_plug_ins(BUILT_IN)
    assert models == {**BUILT_IN, "good": models["good"]}
    assert words in caplog.text
    assert "uninstall the package bad-one" in caplog.text


def test_damaged_metadata_costs_only_the_plug_ins(install, caplog):
    install("bad-one", points=["rover = x\nnonsense\nmore"])
    assert plugins.with_plug_ins(BUILT_IN) == BUILT_IN
    assert "damaged" in caplog.text


def test_the_doctor_lists_plug_ins_and_neither_of_two_rivals_wins(install, capfd):
    install("one", points=["rover", "buggy"])
    install("two", points=["rover"])
    assert plugins.with_plug_ins(BUILT_IN).keys() - BUILT_IN.keys() == {"buggy"}
    said = json.dumps(run_floorbots(capfd, "doctor", "--json").json)
    assert "The package one adds the robot buggy." in said
    assert "The robot rover is left out (two has a model of that name too)." in said


@pytest.mark.parametrize("circle_mm", [20, 180, 400])
def test_a_stand_in_is_ours_and_needs_no_more_room_if_any_does(circle_mm):
    robot = type("Sized", (Rover,), {"turning_circle_mm": circle_mm})
    models = {**BUILT_IN, "rover": plugins.driver_for("rover", robot)}
    profile = BUILT_IN[plugins.stand_in("rover", models)].profile
    assert profile.turning_circle_mm <= circle_mm or profile.model == "toio"
    assert plugins.stand_in("root", models) == "root"

"""Robots calibrate themselves. `pytest -m long -s -k tuning` prints the figures."""

import asyncio
from random import Random

import numpy as np
import pytest

from calibration.motion import WheelCalibration, Wiring
from calibration.pose import Pose
from controller.core.grid import Size
from controller.motion.faults import Disconnected, NeedsPerson, Stopped
from controller.motion.practice import ROAM_MM
from controller.storage.calibration import CalibrationStore
from simulators.clock import run_in_virtual_time
from tests.controller.motion.test_accuracy import summary
from tests.support.drill import FLEETS, drill
from tests.support.tables import NAMES, scattered, simulated_table, until
from tests.support.tuning import calibrate_all, stick_tags_badly, workshop
from tests.support.virtual import now_s, virtual

MAT = simulated_table(["root"]).mat
APART = {"red": Pose(375, 375, 20), "blue": Pose(1125, 1125, 200)}
BOTH = pytest.mark.parametrize("model", ["mbot", "root"])
FIGURES = ("took_s", "roamed_mm", "ahead_mm", "left_mm", "turn_deg", "height_mm")


async def calibrated(seed, poses, store=None, rendered=False):
    options = {"prepare": stick_tags_badly(seed), "store": store, "rendered": rendered}
    async with workshop(FLEETS[seed % len(FLEETS)], poses, seed, **options) as shop:
        rows, referee = await calibrate_all(shop), shop.simulation.referee
    assert referee.least_gap_mm > 0
    assert not referee.off_mat
    return rows


def wheel_errors(row):
    """Of the dead band in PWM, or of the gain in per cent; wiring must simply be right."""
    found, emulator = row["calibration"], row["robot"].emulator
    if not isinstance(found, WheelCalibration):
        return {"gain_percent": 100 * abs(found.drive_gain - emulator.body._flaws.scale)}
    motors = emulator.traits.motors
    assert found.wiring == (Wiring().flipped() if motors.plugs_swapped else Wiring())
    over = [
        255 * wheel.start_effort - duty * motors.spin_load
        for wheel, duty in zip((found.left, found.right), motors.start_duty, strict=True)
    ]
    assert min(over) > 0
    return {"dead_band_pwm": max(over)}


@pytest.mark.parametrize(
    ("seeds", "rendered"),
    [
        (range(1), False),
        pytest.param(range(24), False, marks=pytest.mark.long),
        pytest.param(range(24, 26), True, marks=pytest.mark.long),
    ],
)
def test_badly_stuck_tags_are_found_and_then_used_in_a_game(seeds, rendered, tmp_path):
    rows, games = [], []
    for seed in seeds:
        store = CalibrationStore(tmp_path / str(seed))
        poses = scattered(MAT, set(Size(6, 6).cells()), Random(f"shop {seed}"))
        rows += run_in_virtual_time(calibrated(seed, poses, store, rendered))
        moves, prepare = 8 if rendered else 25, stick_tags_badly(seed)
        games.append(drill(seed, moves, store=store, rendered=rendered, prepare=prepare))
    rows = [row | wheel_errors(row) for row in rows]
    for key in (*FIGURES, "dead_band_pwm", "gain_percent"):
        values = [row[key] for row in rows if key in row] or [0]
        print(f"\n{key}: median {np.median(values):.2f}, worst {max(values):.2f}", end="")
    wrong = [row for row in rows if row["wrong_end"]]
    print(f"\nwrong end: {len(wrong)}, unasked {sum(not it['in_doubt'] for it in wrong)}", end="")
    figures = summary(f"games with {len(rows)} robots", games)
    # A far camera cannot tell a tag's height, which then stays as wrong as it was stated.
    for key, most in zip(FIGURES, (50, ROAM_MM, 3, 6, 1.5, 40), strict=True):
        assert max(row[key] for row in rows) < most, key
    assert np.median([row["height_mm"] for row in rows]) < 10
    assert all(row["model"] == "mbot" for row in wrong)
    assert figures["within"] >= 0.99
    assert figures["least_gap_mm"] > 0
    assert figures["off_mat"] == 0


@virtual
async def test_robots_side_by_side_in_a_corner_find_room():
    cells = (0, 0), (1, 0), (3, 0), (1, 1)
    poses = {name: MAT.centre(*cell) for name, cell in zip(NAMES, cells, strict=False)}
    async with workshop(["mbot", "root", "mbot", "mbot"], poses) as shop:
        rows = await calibrate_all(shop)
        assert shop.simulation.referee.least_gap_mm > 0
        assert not shop.simulation.referee.off_mat
    assert max(row["took_s"] for row in rows) < 50


@virtual
async def test_robots_far_apart_calibrate_at_once_and_say_how_far_they_are():
    async with workshop(["root"] * 2, APART) as shop:
        heard, began_s = [], now_s()
        results = await shop.calibrate(
            APART, lambda name, share, words: heard.append((name, share))
        )
        assert now_s() - began_s < 0.7 * sum(it.took_s for it in results.values())
    for name in APART:
        shares = [share for robot, share in heard if robot == name]
        assert shares == sorted(shares)
        assert (shares[0], shares[-1]) == (0, 1)


@virtual
async def test_a_person_settles_which_end_is_the_front(tmp_path):
    def backwards(simulation):
        simulation.world.robots["red"].mount = Pose(15, 0, 180)

    store = CalibrationStore(tmp_path)
    async with workshop(["mbot"], APART, 2, prepare=backwards, store=store) as shop:
        assert not shop.robots["red"].emulator.traits.motors.plugs_swapped
        first = (await shop.calibrate(["red"]))["red"]
        for _ in range(2):
            shop.tuner.set_front("red", arrow_at_front=False)
        then = shop.tuner.results["red"]
    assert first.front_in_doubt
    assert "Its motors are plugged in the wrong way round." in first.findings
    assert not then.front_in_doubt
    assert "Its tag is on backwards." in then.findings
    assert {f"Its tag is {mm} mm off-centre." for mm in (14, 15, 16)} & set(then.findings)
    assert store.load("mbot", 1) == then.calibration
    assert then.calibration.wiring == Wiring()


@BOTH
@virtual
async def test_a_spin_confirms_its_own_tag_and_no_other(model):
    async with workshop([model] * 2, APART) as shop:
        assert await shop.tuner.spin("red")
    async with workshop([model] * 2, APART, wearing={"red": "blue"}) as shop:
        assert not await shop.tuner.spin("red")
        await asyncio.sleep(1)
        for name, robot in shop.robots.items():
            assert robot.pose.distance_mm(APART[name]) < 15
            assert abs(robot.pose.turn_deg(APART[name])) < 30


@pytest.mark.parametrize(
    ("blue", "message"),
    [(Pose(595, 375, 0), "red and blue are too close"), (Pose(80, 900, 0), "blue needs more room")],
)
@virtual
async def test_nobody_moves_unless_everybody_has_room(blue, message):
    poses = APART | {"blue": blue}
    async with workshop(["mbot"] * 2, poses) as shop:
        with pytest.raises(NeedsPerson, match=message):
            await shop.calibrate(poses)
        assert {name: robot.pose for name, robot in shop.robots.items()} == poses


@BOTH
@pytest.mark.parametrize("how", ["stop", "cancel", "cover", "unplug"])
@virtual
async def test_whatever_ends_it_stops_the_wheels_and_stores_nothing(model, how, tmp_path):
    async with workshop([model], APART, store=CalibrationStore(tmp_path)) as shop:
        robot, job = shop.robots["red"], asyncio.ensure_future(shop.calibrate(["red"]))
        body = robot.emulator.body
        await until(lambda: body.powered and robot.pose.distance_mm(APART["red"]) > 30)
        if how == "stop":
            shop.monitor.stop()
        elif how == "cancel":
            job.cancel()
        elif how == "cover":
            robot.covered = True
        else:
            await shop.drivers["red"].close()
        await until(lambda: not body.powered, within_s=0.6)
        ends = {"stop": Stopped, "cancel": asyncio.CancelledError, "unplug": Disconnected}
        with pytest.raises(ends.get(how, NeedsPerson)):
            await job
        assert not list(tmp_path.iterdir())
        if how == "stop":
            shop.monitor.resume()
            assert (await shop.calibrate(["red"]))["red"].calibration.is_plausible


@BOTH
@virtual
async def test_a_picture_that_is_too_late_is_named_and_nothing_is_learned_from_it(model, tmp_path):
    async with workshop([model], APART, store=CalibrationStore(tmp_path)) as shop:
        shop.cameras[0].lag_s = 3.5
        await asyncio.sleep(5)
        with pytest.raises(NeedsPerson, match="picture comes too late"):
            await shop.tuner.spin("red")
        with pytest.raises(NeedsPerson, match="picture comes too late"):
            await shop.calibrate(["red"])
        assert not list(tmp_path.iterdir())
        shop.cameras[0].lag_s = 0.0
        assert (await shop.calibrate(["red"]))["red"].calibration.delay_s < 0.6


@virtual
async def test_a_picture_that_falls_behind_after_the_spin_is_doubted_again():
    async with workshop(["root"], APART) as shop:
        await shop.tuner.spin("red")
        assert shop.tracks["red"].freshness.is_proven
        shop.cameras[0].lag_s = 3.5
        await asyncio.sleep(5)
        with pytest.raises(NeedsPerson, match="picture comes too late"):
            await shop.calibrate(["red"])

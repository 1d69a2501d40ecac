"""Robots that have never been calibrated, and robots that are not what the pilot remembers."""

import asyncio
from functools import partial
from random import Random

import pytest

from calibration.motion import Mount
from calibration.pose import Pose
from controller.engine.events import Cue
from controller.motion.choreography import Action
from controller.motion.faults import NeedsPerson, NotAsRemembered
from controller.motion.mover import TUNES
from controller.motion.observing import Observed
from controller.motion.track import Track
from controller.storage.calibration import CalibrationStore
from simulators.body import Body, BodyFlaws
from simulators.emulators.mbot import TRACK_MM, MBotEmulator, MBotTraits
from simulators.link import SimulatedLink
from simulators.motors import MotorTraits
from tests.support.tables import (
    harsh_table,
    is_on,
    open_game,
    perform,
    place,
    ready_table,
    simulated_table,
    truth,
    until,
)
from tests.support.virtual import now_s, virtual
from vision.sightings import Sighting

HOME = {"red": Pose(625, 625, 90)}
TOUR = ["C4 north", "C4 east", "B4 east", "B4 south", "B3 south", "B3 north"]


def with_motors(**traits):
    def prepare(simulation):
        robot, rng = simulation.world.robots["red"], Random(5)
        body = Body(robot.pose, TRACK_MM, BodyFlaws.draw(rng), rng)
        robot.emulator = MBotEmulator(body, MBotTraits(MotorTraits(**traits)))
        robot.link = SimulatedLink(robot.emulator, rng)

    return prepare


def with_tag_turned(angle_deg):
    def prepare(simulation):
        simulation.world.robots["red"].mount = Pose(0, 0, angle_deg)

    return prepare


async def tour(table):
    for where in map(place, TOUR):
        await perform(table, [Action("red", table.coordinator.places["red"].cell, *where)])
        assert is_on(table, "red", where), where


@pytest.mark.parametrize(
    "traits",
    [
        {"plugs_swapped": True},
        {"start_duty": (35, 35), "top_speed_mm_s": (700, 700)},
        {"start_duty": (125, 120), "spin_load": 1.3, "top_speed_mm_s": (260, 260)},
        {"start_duty": (60, 100)},
        {"top_speed_mm_s": (500, 320), "plugs_swapped": True},
    ],
    ids=str,
)
@virtual
async def test_an_unknown_mbot_learns_to_drive(traits):
    async with ready_table(
        ["mbot"], ["C3 north"], poses=HOME, prepare=with_motors(**traits)
    ) as table:
        await tour(table)
        learned = table.fleet.robots["red"].learned
    assert learned.wiring.outputs(1, 1) == ((-1, -1) if traits.get("plugs_swapped") else (1, 1))
    dead_band = max(traits.get("start_duty", [70])) * traits.get("spin_load", 1.15) / 255
    assert max(learned.left.start_effort, learned.right.start_effort) >= dead_band


def with_tag_turned_on_stock_wiring(angle_deg):
    def prepare(simulation):
        if isinstance(simulation.world.robots["red"].emulator, MBotEmulator):
            with_motors()(simulation)
        simulation.world.robots["red"].mount = Pose(12, -9, angle_deg)

    return prepare


@pytest.mark.parametrize(
    ("model", "angle_deg"), [("mbot", 7), ("mbot", -90), ("root", 30), ("root", 90), ("root", 180)]
)
@virtual
async def test_a_crooked_tag_comes_right_in_the_warm_up(model, angle_deg):
    prepare = with_tag_turned_on_stock_wiring(angle_deg)
    async with ready_table([model], ["C3 north"], poses=HOME, prepare=prepare) as table:
        await tour(table)


@virtual
async def test_where_plugs_can_be_swapped_a_backwards_arrow_is_believed():
    async with ready_table(
        ["mbot"], ["C3 north"], poses=HOME, prepare=with_tag_turned(180)
    ) as table:
        target = table.coordinator.pose_of(place("C4 north"))
        await table.fleet.robots["red"].go_to(target)
        assert table.fleet.tolerance.allows(truth(table, "red").tag_pose, target)


@pytest.mark.parametrize("model", ["mbot", "root"])
@virtual
async def test_a_tag_that_was_stuck_on_anew_is_noticed(model, tmp_path):
    for mount in Pose(20, 10, 90), Pose(20, 10, 0), Pose(20, -10, 0), Pose(20, -10, 6):

        def prepare(simulation, mount=mount):
            with_tag_turned_on_stock_wiring(0)(simulation)
            simulation.world.robots["red"].mount = mount

        options = {"store": CalibrationStore(tmp_path), "prepare": prepare}
        async with ready_table([model], ["C3 north"], poses=HOME, **options) as table:
            await tour(table)
            found = table.fleet.robots["red"].learned.mount
        assert (found.ahead_mm, found.left_mm) == pytest.approx(mount[:2], abs=3.5)
        assert found.turn_deg == pytest.approx(mount.heading_deg, abs=1.5)


@virtual
async def test_dead_motors_are_named():
    with pytest.raises(NeedsPerson, match="red does not move"):
        async with ready_table(
            ["mbot"], ["C3 north"], poses=HOME, prepare=with_motors(start_duty=(999, 999))
        ):
            pass


@pytest.mark.parametrize("model", ["mbot", "root"])
@virtual
async def test_probing_stops_at_two_small_spins_if_the_wrong_tag_moves(model):
    poses, robots = HOME | {"blue": Pose(1125, 625, 90)}, {}

    def cross_links(simulation):
        robots.update(simulation.world.robots)
        robots["red"].link, robots["blue"].link = robots["blue"].link, robots["red"].link

    with pytest.raises(NeedsPerson, match=r"red was told to move, but blue's|blue .* but red's"):
        async with ready_table(
            [model] * 2, ["C3 north", "E3 north"], poses=poses, prepare=cross_links
        ):
            pass
    for name, pose in poses.items():
        assert robots[name].pose.distance_mm(pose) < 15
        assert abs(robots[name].pose.turn_deg(pose)) < 45


@pytest.mark.parametrize(("model", "victim", "skipped"), [("mbot", "blue", 0), ("root", "red", 1)])
@virtual
async def test_a_hand_among_the_first_moves_teaches_nothing_and_blames_no_tag(
    model, victim, skipped
):
    game = open_game(["C3 north", "E5 north"])
    poses = HOME | {"blue": Pose(1125, 1125, 90)}
    prepare = with_tag_turned_on_stock_wiring(0)
    async with harsh_table(
        simulated_table([model] * 2), game, 1, poses=poses, prepare=prepare
    ) as table:
        await table.connect()
        warming_up = asyncio.ensure_future(table.coordinator.warm_up())
        sent = truth(table, "red").emulator.motor_commands
        await asyncio.sleep(0.01)
        count = len(sent) + skipped
        await until(lambda: len(sent) > count)
        body = truth(table, victim).emulator.body
        body.place(body.pose.shifted(90, 90))
        await warming_up
        found = table.fleet.robots["red"].learned.mount
    assert (found.ahead_mm, found.left_mm, found.turn_deg) == pytest.approx((12, -9, 0), abs=3.5)


@virtual
async def test_a_robot_that_is_learned_afresh_keeps_the_front_that_was_chosen(tmp_path):
    """Its plugs are right and its tag backwards, which only a person's flip can tell."""
    store = CalibrationStore(tmp_path)

    def options(**traits):
        def prepare(simulation):
            with_motors(**traits)(simulation)
            with_tag_turned(180)(simulation)

        return {"poses": HOME, "store": store, "prepare": prepare}

    async with ready_table(["mbot"], ["C3 north"], **options()) as table:
        entry, learned = table.config.robots["red"], table.fleet.robots["red"].learned
    store.save("mbot", entry.tag.tag, learned.flipped())
    async with ready_table(["mbot"], ["C3 north"], **options(start_duty=(140, 140))) as table:
        await tour(table)
        assert table.fleet.robots["red"].learned.left.start_effort > learned.left.start_effort + 0.1


@pytest.mark.parametrize("model", ["mbot", "root"])
@virtual
async def test_a_remembered_robot_is_ready_sooner(model, tmp_path):
    took_s = []
    for _ in range(2):
        began_s = now_s()
        async with ready_table(
            [model], ["C3 north"], poses=HOME, store=CalibrationStore(tmp_path)
        ) as table:
            took_s.append(now_s() - began_s)
            await tour(table)
    assert took_s[1] < took_s[0] - 2


@virtual
async def test_a_remembered_robot_stays_put_if_the_picture_is_stuck_from_the_start(tmp_path):
    options = {"poses": HOME, "store": CalibrationStore(tmp_path)}
    async with ready_table(["mbot"], ["C3 north"], **options):
        pass
    async with harsh_table(
        simulated_table(["mbot"]), open_game(["C3 north"]), 1, **options
    ) as table:
        await table.connect()
        await table.fleet.robots["red"].where()
        table.localizer.cameras[0].stuck = True
        with pytest.raises(NeedsPerson, match="does not move"):
            await table.coordinator.warm_up()
            await perform(table, [], places={"red": place("C4 north")})
        assert truth(table, "red").pose.distance_mm(HOME["red"]) < 35


@virtual
async def test_another_robot_wearing_a_remembered_tag_is_learned_afresh(tmp_path):
    for traits in {}, {"plugs_swapped": True}, {"start_duty": (110, 110), "plugs_swapped": True}:
        options = {"store": CalibrationStore(tmp_path), "prepare": with_motors(**traits)}
        async with ready_table(["mbot"], ["C3 north"], poses=HOME, **options) as table:
            await tour(table)
            assert table.backend.simulation.referee.least_margin_mm > 250


@pytest.mark.parametrize("model", ["mbot", "root"])
@virtual
async def test_asking_twice_moves_nothing(model):
    async with ready_table([model], ["C3 north"]) as table:
        target = table.coordinator.pose_of(place("C4 north"))
        await table.fleet.robots["red"].go_to(target)
        before = truth(table, "red").pose
        await table.fleet.robots["red"].go_to(target)
        assert truth(table, "red").pose.distance_mm(before) < 1


@pytest.mark.parametrize("model", ["mbot", "root"])
@virtual
async def test_each_cue_has_its_own_tune_and_the_robot_gets_its_colour_back(model):
    async with ready_table([model], ["C3 north"]) as table:
        robot, heard = truth(table, "red").emulator, set()
        for cue in Cue:
            robot.tones.clear()
            await table.fleet.robots["red"].show(cue)
            heard.add(tuple(tone.pitch_hz for tone in robot.tones))
        await table.fleet.robots["red"].go_to(table.coordinator.pose_of(place("C3 east")))
        assert heard == {tuple(note.pitch_hz for note in tune) for tune in TUNES.values()}
        assert len(heard) == len(Cue)
        assert robot.light == table.fleet.colours["red"]


@pytest.mark.parametrize(
    ("poses", "message"),
    [
        ({"red": Pose(625, 625, 0), "blue": Pose(780, 625, 0)}, "red and blue are too close"),
        ({"red": Pose(-20, 300, 0), "blue": Pose(780, 625, 0)}, "red is not on the mat"),
    ],
)
@virtual
async def test_no_probe_is_made_without_room(poses, message):
    robots = {}
    with pytest.raises(NeedsPerson, match=message):
        async with ready_table(
            ["mbot"] * 2,
            ["A1 north", "F6 south"],
            poses=poses,
            prepare=lambda simulation: robots.update(simulation.world.robots),
        ):
            pass
    assert {name: robot.pose for name, robot in robots.items()} == poses


@pytest.mark.parametrize(
    ("model", "mount"),
    [("mbot", Pose(15, 0, 0)), ("mbot", Pose(-15, 20, 0)), ("root", Pose(18, -15, 0))],
    ids=str,
)
@virtual
async def test_an_off_centre_tag_is_allowed_for(model, mount):
    def prepare(simulation):
        simulation.world.robots["red"].mount = mount

    async with ready_table([model], ["C3 north"], poses=HOME, prepare=prepare) as table:
        await tour(table)
        found = table.localizer.tracks["red"].mount
        assert (found.ahead_mm, found.left_mm) == pytest.approx(mount[:2], abs=3.5)


@virtual
async def test_pictures_that_are_always_too_old_are_named(monkeypatch):
    see = Track.see

    def see_late(track, snapshot):
        asyncio.get_running_loop().call_later(0.35, see, track, snapshot)

    monkeypatch.setattr(Track, "see", see_late)
    with pytest.raises(NeedsPerson, match="pictures come too slowly"):
        async with ready_table(["mbot"], ["C3 north"]):
            pass


def test_one_noisy_picture_is_not_taken_for_the_start_of_a_move():
    poses = [Pose(x_mm, 0, 0) for x_mm in (0, 2, 0, 0, 4, 9, 12)]
    sightings = [Sighting(pose, index / 10, 0, 1.0) for index, pose in enumerate(poses)]
    assert Observed(poses[0], poses[-1], 0.0, sightings, 100, Mount()).onset_s == 0.4


@pytest.mark.parametrize("change", ["plugs", "tag", "links"])
@virtual
async def test_a_remembered_robot_that_has_changed_does_not_get_far_on_its_first_move(
    change, tmp_path
):
    poses, store = HOME | {"blue": Pose(875, 625, 90)}, CalibrationStore(tmp_path)
    table_of = partial(
        ready_table, ["mbot"] * 2, ["C3 north", "D3 north"], poses=poses, store=store
    )
    async with table_of(prepare=with_motors()):
        pass

    def prepare(simulation):
        with_motors(plugs_swapped=change == "plugs")(simulation)
        red, blue = simulation.world.robots.values()
        if change == "tag":
            red.mount = Pose(0, 0, 90)
            red.emulator.body.place(Pose(625, 625, 0))  # so it seems to face north, but faces blue
        elif change == "links":
            red.link, blue.link = blue.link, red.link

    async with table_of(prepare=prepare) as table:
        with pytest.raises(NotAsRemembered):
            await table.fleet.robots["red"].go_to(table.coordinator.pose_of(place("C4 north")))
        assert all(truth(table, it).pose.distance_mm(poses[it]) < 22 for it in poses)
        assert not table.backend.simulation.referee.fouls


@virtual
async def test_new_robots_that_are_far_apart_learn_at_the_same_time():
    took_s = []
    for starts in (
        ["A1 north", "A6 east", "F6 south", "F1 west"],
        ["B2 north", "B3 east", "C3 south", "C2 west"],
    ):
        began_s = now_s()
        async with harsh_table(simulated_table(["root"] * 4), open_game(starts), 1) as table:
            await table.connect()
            await table.coordinator.warm_up()
            took_s.append(now_s() - began_s)
    assert took_s[0] < 0.7 * took_s[1]

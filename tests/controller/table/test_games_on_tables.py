"""Whole games of Easy Coding and Program People, whose players come and go."""

import asyncio
from random import Random

import pytest

from controller.core.grid import Cell, Facing
from controller.engine.events import Left, Moved
from controller.motion.schedule import Pace
from controller.storage.game_file import load_game
from controller.storage.journal import Journal
from controller.table.assignment import assign_robots
from controller.table.simulation import Simulation
from simulators.optics import Viewpoint
from tests.support.command import EXAMPLES, write_yaml
from tests.support.scripts import by_the_rules, on_table
from tests.support.tables import Room, after_each_move, is_on, open_table, simulated_table, truth
from tests.support.virtual import virtual

CHALLENGE, ON_A_MAT = EXAMPLES / "easy-coding-challenge.yaml", EXAMPLES / "program-people-mat.yaml"


async def play(path, config, folder, seed=1, pace=Pace.TURNS, on_done=None):
    """With the pose-only camera. Checks the result, every move, and every cell that was crossed."""
    file = load_game(path)
    assignment, room = assign_robots(file, config), Room()
    simulation = Simulation(config.mat, seed, [Viewpoint.draw(config.mat, Random(seed))])
    referee, crossed = simulation.referee, set()

    def done(action):
        if action.mover in table.fleet.robots:
            referee.judge(
                action.mover, table.coordinator.pose_of(table.coordinator.places[action.mover])
            )
        if on_done:
            on_done(table, action)

    async def look():
        while True:
            crossed.update(
                Cell(*config.mat.cell_under(truth(table, it).pose)) for it in table.fleet.robots
            )
            await asyncio.sleep(0.2)

    async with open_table(config, file.game, assignment, room, simulation=simulation) as table:
        looking = asyncio.ensure_future(look())
        with Journal.create(folder, file.setup) as journal, after_each_move(table, done):
            played = await on_table(table, file.game, file.autoplay_input, journal, pace)
    looking.cancel()

    assert played.game.finished
    assert played.events == by_the_rules(file.game, file.autoplay_input).events
    assert all(miss.right_cell for miss in referee.misses)
    assert referee.least_gap_mm > 0
    assert not referee.off_mat
    assert crossed.isdisjoint(file.game.obstacles)
    acted = [it for n, it in enumerate(played.steps) if not played.is_a_repeat(n)]
    for player, place in acted[-1].after.places.items():
        assert assignment[player] not in table.fleet.robots or is_on(
            table, assignment[player], place
        )
    return table, played, room


@pytest.mark.parametrize(
    ("models", "apron_mm", "pace"),
    [  # every pair of the three
        (["mbot"], 0, Pace.TURNS),
        (["mbot"], 250, Pace.TOGETHER),
        (["root", "mbot"], 0, Pace.TOGETHER),
        (["root", "mbot"], 250, Pace.TURNS),
    ],
    ids=str,
)
@virtual
async def test_easy_coding_turns_then_drives_and_starts_each_run_facing_north(
    tmp_path, models, apron_mm, pace
):
    driven = []

    def note(table, action):
        if action.origin != action.to:
            assert action.origin.towards(action.facing) == action.to
            driven.append((action.mover, str(action.to)))
        elif not driven and not action.cue:
            pytest.fail("the first arrow is `up`, and needs no turn")

    config = simulated_table(models, apron_mm=apron_mm)
    table, played, _ = await play(CHALLENGE, config, tmp_path, pace=pace, on_done=note)
    moved = [event for event in played.events if isinstance(event, Moved)]
    assert driven == [(table.assignment[event.player], str(event.to)) for event in moved]
    assert set(table.assignment.values()) == set(config.robots)


@virtual
async def test_a_failing_programme_is_driven_to_its_last_good_cell_and_beeps(tmp_path):
    path = write_yaml(
        tmp_path / "game.yaml",
        game="easy-coding",
        level="challenge",
        rules={"max_rounds": 1},
        players=[{"name": "Ada"}],
        missions=[{"start": "B1", "goal": "A3"}],
        rounds=[{"Ada": "up 2, right 9, left"}],
    )
    table, played, _ = await play(path, simulated_table(["mbot"]), tmp_path)
    assert played.game.places["Ada"] == (Cell(5, 2), Facing.EAST)
    assert truth(table, "red").emulator.tones[0].pitch_hz == 196


@pytest.mark.parametrize("toy", [{"model": "toy"}, {"model": "toy", "tag": 9}], ids=str)
@virtual
async def test_a_toy_is_moved_by_hand_with_or_without_a_tag(tmp_path, toy):
    def check(table, action):
        pose = table.backend.simulation.world.walkers["red"].tile_pose
        assert table.config.mat.cell_under(pose) == action.to

    _, _, room = await play(CHALLENGE, simulated_table([toy]), tmp_path, on_done=check)
    assert [call.sentence() for call in room.calls[:3]] == [
        "Put red on A2.",
        "Put red on A4.",
        "Put red on F4.",
    ]


@pytest.mark.parametrize("pace", Pace)
@virtual
async def test_a_robot_that_has_placed_its_token_parks_on_the_apron_and_comes_back(tmp_path, pace):
    parked = []

    def note(table, action):
        for name in table.fleet.robots.keys() - table.coordinator.places.keys():
            parked.append(Cell(*table.config.mat.cell_under(truth(table, name).pose)))

    config = simulated_table(["mbot", "root", "mbot"], apron_mm=250)
    _, played, _ = await play(ON_A_MAT, config, tmp_path, pace=pace, on_done=note)
    assert parked
    assert not any(map(played.game.size.holds, parked))


@pytest.mark.parametrize("pace", Pace)
@virtual
async def test_with_no_apron_it_keeps_out_of_the_way_of_a_legal_move(tmp_path, pace):
    path = write_yaml(
        tmp_path / "game.yaml",
        game="program-people",
        rules={"free_cards": True, "max_rounds": 1},
        board={"size": "4x3", "platforms": ["B3", "D3"], "obstacles": ["A1"]},
        players=[{"name": "Ada", "start": "B2 north"}, {"name": "Ben", "start": "A2 east"}],
        rounds=[
            {
                "Ada": "place, left, left, left, left",
                "Ben": "forward 2, right, forward, right, forward",
            }
        ],
    )
    _, played, _ = await play(
        path, simulated_table(["mbot", "mbot"], size="4x3"), tmp_path, pace=pace
    )
    assert [str(place) for place in played.game.places.values()] == ["B2 north", "B1 west"]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 12))]
)
@virtual
async def test_computer_teams_on_a_crowded_mat(tmp_path, seed):
    path = write_yaml(
        tmp_path / "game.yaml",
        game="program-people",
        seed=seed,
        rules={"max_rounds": 3},
        board={"size": "6x6"},
        players=[{"name": name} for name in "ABCD"],
    )
    config = simulated_table(["mbot", "root", "mbot", "mbot"])
    _, played, _ = await play(path, config, tmp_path, seed, list(Pace)[seed % 2])
    assert any(isinstance(event, Left) for event in played.events)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
@virtual
async def test_easy_coding_is_played_with_the_four_robots_of_a_kit(tmp_path, seed):
    players = [{"name": name} for name in ("Ada", "Ben", "Cleo", "Dev")]
    game = {"game": "easy-coding", "level": "challenge", "seed": seed, "players": players}
    path = write_yaml(tmp_path / "game.yaml", **game, rules={"max_rounds": 2})
    table, _, _ = await play(path, simulated_table(["mbot"] * 4), tmp_path, seed)
    assert len(set(table.assignment.values())) == 4

"""Identical programmes, calls at a pace, a toy's buttons and the wall clock, in virtual time."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest

from controller.core.notation import parse_place
from controller.core.tasks import cancel_all
from controller.engine.game import PlaceCorrection
from controller.motion.batch import MoveDone
from controller.session.screen import Screen
from controller.session.session import Phase, Session
from controller.table.assignment import assign_robots, on_foot_table
from controller.table.backend import Backend
from controller.table.events import TableStatus
from controller.table.table import Table
from controller.web.planning import read_plan
from tests.support.tables import simulated_table, until
from tests.support.virtual import virtual

CLASS = [f"Child {number}" for number in range(1, 26)]
THREE_WAYS = ["up, up, up, right, right", "right, right, up, up, up", "up, right, up, right, down"]
TURNS = {
    "game": "easy-coding",
    "rules": {"steering": "turns"},
    "players": [{"name": "Ada"}],
    "missions": [{"start": "B2 north", "goal": "D3"}],
}
TEAMS = {
    "game": "program-people",
    "rules": {"free_cards": True, "programming_minutes": "none", "minutes": 10},
    "players": [{"name": it} for it in "ABCDE"],
}


def arrows(names):
    missions = [{"start": "B2", "goal": "D5"}]
    return {"game": "easy-coding", "players": [{"name": it} for it in names], "missions": missions}


@asynccontextmanager
async def playing(game, models=None):
    """`models` may be "floor". The session's `moves` and `prompts` are all that its table had."""
    plan, table = read_plan(game), Screen()
    if models:
        config = simulated_table(models) if models != "floor" else on_foot_table(plan.game)[0]
        table = Table(config, backend=partial(Backend, rendered=False))
        table.set_game(plan.game, assign_robots(plan, config))
    session = Session(plan, table)
    session.moves, session.prompts = [], []

    def hear(event):
        if isinstance(event, MoveDone):
            session.moves.append(event.action)
        elif isinstance(event, TableStatus) and event.prompt not in [None, *session.prompts]:
            session.prompts.append(event.prompt)

    task = asyncio.create_task(session.run())
    with table.events.listening(hear):
        yield session
    await cancel_all([task])
    assert session.fault is None


def hand_in(session, programmes):
    for seat, blocks in programmes:
        session.write(seat, blocks.split(", "))
        session.hand_in(seat)


def now_s():
    return asyncio.get_running_loop().time()


@pytest.mark.parametrize(("models", "most_s"), [(None, 60), (["mbot"], 85)], ids=["screen", "mbot"])
@virtual
async def test_a_class_with_three_programmes_is_shown_as_three_runs(models, most_s):
    async with playing(arrows(CLASS), models) as session:
        await until(lambda: session.robots_stand, 120)
        began_s = now_s()
        hand_in(session, ((name, THREE_WAYS[n % 3]) for n, name in enumerate(CLASS)))
        await until(lambda: session.phase is Phase.REVIEW, 600)
        assert now_s() - began_s < most_s
        shown = session.playback.shown_board.players
        assert [shown[name]["success"] for name in CLASS] == [n % 3 < 2 for n in range(25)]
        assert session.playback.to_mend == CLASS[2::3]
        assert sum(it.origin != it.to for it in session.moves) == (15 if models else 0)
        session.end_review()
        assert sum(session.game.scores.values()) == 17


@virtual
async def test_the_room_is_told_who_runs_together_and_undo_skips_the_turns_that_were_not_shown():
    async with playing(arrows(["Ada", "Ben", "Cem"])) as session:
        hand_in(session, [("Ada", "up, up"), ("Ben", "right"), ("Cem", "up, up")])
        await until(lambda: session.phase is Phase.REVIEW)
        told = [it.event.sentence() for it in session.playback.story]
        assert "Ada and Cem have laid the same cards" in told
        assert not any(it.startswith("Cem moved") for it in told)
        assert told[-1] == "Cem got to B4, and the animal is still waiting"
        session.undo("turn")
        assert session.game.awaiting.player == "Ben"


@virtual
async def test_a_run_that_was_corrected_stands_for_nobody_else():
    async with playing(arrows(["Ada", "Ben"])) as session:
        session.controls.pause()
        hand_in(session, [("Ada", "up, up"), ("Ben", "up, up")])
        session.step()
        await until(lambda: session.robots_stand and "Ada" in session.game.places)
        session.overrule(PlaceCorrection("Ada", parse_place("D4 north")))
        session.play()
        await until(lambda: session.phase is Phase.REVIEW)
        assert "Ben moved to B4" in [it.event.sentence() for it in session.playback.story]


@virtual
async def test_five_teams_are_called_through_a_round_with_nobody_at_the_laptop():
    async with playing(TEAMS, "floor") as session:
        session.clocks.call_s = 4
        await until(lambda: session.robots_stand, 120)
        began_s, session.prompts[:] = now_s(), []
        hand_in(session, ((team, "forward, left, left, forward, right") for team in "ABCDE"))
        await until(lambda: session.game.round == 2 and session.robots_stand, 600)
        steps = [it for it in session.prompts if it.prompt.steps]
        assert len(steps) >= 20
        assert 4 * len(steps) < now_s() - began_s < 7 * len(session.prompts)


@pytest.mark.parametrize("hold", ["pause", "stop", "by hand"])
@virtual
async def test_a_call_stays_while_the_game_is_held(hold):
    async with playing(TEAMS, "floor") as session:
        session.clocks.call_s = 0 if hold == "by hand" else 4
        await until(lambda: session.prompts)
        {"pause": session.pause, "stop": session.controls.stop, "by hand": str}[hold]()
        await asyncio.sleep(60)
        assert len(session.prompts) == 1
        session.clocks.call_s = 4
        session.play()
        await until(lambda: session.robots_stand)


@pytest.mark.parametrize(("by_wall_clock", "left_s"), [(False, 600), (True, 540)])
@virtual
async def test_a_game_that_must_finish_at_a_time_of_day_counts_its_pauses(by_wall_clock, left_s):
    async with playing(TEAMS) as session:
        session.clocks.by_wall_clock = by_wall_clock
        session.pause()
        await asyncio.sleep(60.1)
        assert session.clocks.game.left_s == left_s


@virtual
async def test_a_bee_bot_is_given_its_buttons_and_confirmed_once():
    async with playing(TURNS, "floor") as session:
        session.clocks.call_s = 4  # which is for children, and never hurries a toy
        hand_in(session, [("Ada", "forward, left, backward, backward")])
        for count in 1, 2:
            await asyncio.sleep(60)
            assert len(session.prompts) == count
            session.table.vouch()
        await until(lambda: session.game.round == 2 and session.robots_stand)
        assert [it.prompt.sentence() for it in session.prompts] == [
            "Put the toy on B2, facing north.",
            "Clear the toy's memory. Press forward, left, backward, backward, and then GO.",
        ]
        session.undo("turn")
        await asyncio.sleep(5)
        assert session.game.awaiting.slot == 1


@virtual
async def test_a_bee_bot_with_a_tag_is_confirmed_by_the_camera():
    async with playing(TURNS, [{"model": "toy", "tag": 9}]) as session:
        hand_in(session, [("Ada", "forward, right, forward, forward")])
        await until(lambda: session.game.round == 2 and session.robots_stand, 300)
        (run,) = session.moves
        assert (run.buttons, str(run.to)) == (("forward", "right", "forward", "forward"), "D3")
        assert session.table.fleet.tracks

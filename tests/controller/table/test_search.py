import asyncio

import pytest

from controller.table.discovery.search import Search
from controller.table.practice_room import PracticeRoom
from tests.support.practice import Person, assert_untouched, watching
from tests.support.virtual import now_s, virtual


def truth(room):
    return {tag: it.found for tag, it in room.ours.items()}


def everyone(room):
    return [*room.ours.values(), *room.decoys]


async def identify(room, robots, tags, watch=None, ask=None):
    search = Search(room, robots, tags)
    await search.run(watch, ask)
    return search.matched


async def find(room, **how):
    return await identify(room, (await room.scan()).robots, room.ours, **how)


@pytest.mark.parametrize("seed", range(6))
@virtual
async def test_asking_finds_ours_and_leaves_every_robot_as_it_was(seed):
    room = PracticeRoom(seed)
    person = Person(room)
    assert await find(room, ask=person.which) == truth(room)
    assert person.questions <= 18
    assert any(it.peer.connections for it in room.decoys)
    assert_untouched(everyone(room))


@virtual
async def test_a_robot_that_is_switched_off_is_left_out():
    room = PracticeRoom(2)
    room.ours[1].peer.link.silent = True
    found = await find(room, ask=Person(room).which)
    assert found == {tag: it for tag, it in truth(room).items() if tag != 1}
    assert_untouched(everyone(room))


@pytest.mark.parametrize("after_s", [3.05, 5.0, 8.3, 12.1, 14.9, 17.7, 21.0])
@virtual
async def test_cancelling_releases_everything(after_s):
    room = PracticeRoom(3)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(find(room, ask=Person(room).which), after_s)
    assert_untouched(everyone(room))


@virtual
async def test_cancelling_under_the_camera_releases_everything():
    room = PracticeRoom(3)
    robots = (await room.scan()).robots
    async with watching(room) as watch:
        search = asyncio.ensure_future(identify(room, robots, room.ours, watch=watch))
        await asyncio.sleep(3)
        assert any(it.connected for it in room.decoys)
        search.cancel()
        await asyncio.wait([search])
    assert_untouched(everyone(room))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 7))
@virtual
async def test_the_camera_finds_four_among_thirty_within_a_minute(seed):
    room = PracticeRoom(seed)
    async with watching(room) as watch:
        assert await find(room, watch=watch) == truth(room)
    print(f"seed {seed}: {now_s():.0f} s")
    assert now_s() < 60
    assert_untouched(everyone(room))


@pytest.mark.long
@pytest.mark.parametrize("lag_s", [1.2, 2.0])
@virtual
async def test_a_late_picture_finds_them_too(lag_s):
    room = PracticeRoom(3)
    async with watching(room, lag_s) as watch:
        assert await find(room, watch=watch) == truth(room)
    assert_untouched(everyone(room))


@virtual
async def test_a_stranger_is_let_go_long_before_the_end_of_its_code():
    room = PracticeRoom(1)
    stranger = room.decoys[5]
    async with watching(room) as watch:
        assert await identify(room, [stranger.found], room.ours, watch=watch) == {}
    assert stranger.peer.connections == 1
    assert now_s() - stranger.peer.connect_s < 7  # which sending a whole code takes


@pytest.mark.long
@virtual
async def test_only_a_hidden_lamp_is_asked_about():
    room = PracticeRoom(1)
    hidden = next(tag for tag, it in room.ours.items() if it.found.address)
    room.world.robots[str(hidden)].lamp_hidden = True
    asked = set()

    async def ask(tags, robot):
        asked.update(tags)
        return await Person(room).which(tags)

    async with watching(room) as watch:
        robots = [it.found for it in (*room.decoys[5:8], *room.ours.values())]
        assert await identify(room, robots, room.ours, watch=watch, ask=ask) == truth(room)
    assert asked == {hidden}
    assert_untouched(everyone(room))

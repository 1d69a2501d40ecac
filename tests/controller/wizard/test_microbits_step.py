"""The wizard's step for micro:bits, with fake drives, in virtual time."""

import asyncio
import errno
from contextlib import asynccontextmanager

import pytest

from controller.core.errors import RuleError
from controller.flashing.checklist import BUGGIES
from controller.flashing.flasher import Flasher
from controller.table.devices import Found, Scan
from drivers.errors import LinkUnavailable, Reason
from tests.support.daplink import MicroBit, QuickFlasher
from tests.support.virtual import now_s, virtual
from tests.support.wizard import Unwatched, teaching
from tests.tools import catalogue


class Desk:
    """A teacher at the step, with a box of micro:bits."""

    def __init__(self, teacher, folder):
        self.teacher, self.do, self.flasher = teacher, teacher.do, teacher.room.microbits
        self.boards = [MicroBit(folder, f"990600{number}") for number in range(4)]

    @property
    def view(self):
        return self.teacher.view

    async def begin(self, *roles):
        for role in roles:
            await self.do(lambda flow: flow.microbits.add(role, 1))  # noqa: B023
        await self.do(lambda flow: flow.microbits.begin())

    async def until(self, stage, words=""):
        """Whatever the page is told can be translated, and names no command."""
        async with asyncio.timeout(120):
            view = await self.teacher.until(
                lambda it: it["stage"] == stage and words in (it["say"] or {"text": ""})["text"]
            )
        if say := view["say"]:
            assert "'floorbots " not in say["text"]
            assert catalogue.translated(say, catalogue.read("de")) != say["text"]
        return view

    async def plug(self, *boards):
        self.flasher.plugged.clear()
        await asyncio.sleep(2)
        self.flasher.plugged += boards
        await asyncio.sleep(1)

    async def agree(self):
        seq = (await self.until("asking"))["question"]["seq"]
        await self.do(lambda flow: flow.microbits.replace(seq))
        return seq

    async def flash(self, board):
        await self.plug(board)
        await self.agree()
        await self.until("done")


@asynccontextmanager
async def at_the_step(folder, room=None):
    if room is None:
        room = Unwatched()
        room.microbits = QuickFlasher()
    async with teaching(room) as teacher:
        await teacher.skip_cameras()
        await teacher.next(skipping=None)
        assert teacher.view["step"] == "microbits"
        yield Desk(teacher, folder)


def ticks(view):
    return [(it["program"], it["done"]) for it in view["boards"]]


@virtual
async def test_one_press_passes_it_and_no_drive_is_looked_at(tmp_path):
    async with at_the_step(tmp_path) as desk:
        desk.flasher.plugged_in = None
        await asyncio.sleep(30)
        await desk.teacher.next()
        assert desk.view["step"] == "robots"


@pytest.mark.parametrize("role", BUGGIES)
@virtual
async def test_each_board_is_written_only_after_its_own_yes_and_the_bridge_is_last(tmp_path, role):
    async with at_the_step(tmp_path) as desk:
        await desk.begin(role, role)
        for index, board in enumerate(desk.boards[:3]):
            await desk.plug(board)
            await asyncio.sleep(60)
            assert (desk.view["in_hand"], board.files_taken) == (index, 0)
            seq = await desk.agree()
            with pytest.raises(RuleError):
                await desk.do(lambda flow: flow.microbits.replace(seq))  # noqa: B023
            assert not desk.view["ready"]
            assert (await desk.until("done"))["in_hand"] == index
        assert [it.role for it in desk.boards] == [role, role, "bridge", None]
        assert [it.files_taken for it in desk.boards] == [1, 1, 1, 0]
        assert ticks(desk.view) == [(role, True), (role, True), ("bridge", True)]
        assert desk.view["ready"]


@virtual
async def test_a_yes_never_reaches_a_board_that_came_afterwards(tmp_path):
    async with at_the_step(tmp_path) as desk:
        first, second, third, _ = desk.boards
        await desk.begin()
        await desk.plug(first)
        old = (await desk.until("asking"))["question"]["seq"]
        await desk.plug(second)
        with pytest.raises(RuleError):
            await desk.do(lambda flow: flow.microbits.replace(old))
        seq = desk.view["question"]["seq"]
        desk.flasher.plugged[:] = [third]  # too quickly to be noticed before the press
        await desk.do(lambda flow: flow.microbits.replace(seq))
        await desk.until("failed", "changed meanwhile")
        await asyncio.sleep(60)
        assert not list(tmp_path.glob("*/*/*.HEX"))
        assert not any(it.files_taken for it in desk.boards)


@virtual
async def test_whatever_is_plugged_in_wrongly_is_explained(tmp_path):
    async with at_the_step(tmp_path) as desk:
        first, second, unmounted, _ = desk.boards
        await desk.begin("maqueen")
        assert (await desk.until("plug-in"))["say"] is None
        assert (await desk.until("blocked", "only charge"))["by_hand"]
        await desk.plug(first, second)
        assert not (await desk.until("blocked", "2 micro:bits"))["question"]
        await desk.plug(MicroBit(tmp_path, "9900", mode="Bootloader"))
        await desk.until("blocked", "MAINTENANCE")
        unmounted.away_until_s = 1e12
        await desk.plug(unmounted)
        assert (await desk.until("blocked", "drive is not there"))["by_hand"]
        await desk.flash(first)
        await desk.plug(first)
        await desk.until("blocked", "already for a Maqueen")
        await desk.flash(second)
        assert (first.role, first.files_taken, second.role) == ("maqueen", 1, "bridge")


@pytest.mark.parametrize(
    ("flaw", "value", "words"),
    [("complaint", "error: timed out", "timed out"), ("runs", False, "take it out of the buggy")],
)
@virtual
async def test_a_failure_stays_on_show_and_the_board_can_be_tried_again(
    tmp_path, flaw, value, words
):
    async with at_the_step(tmp_path) as desk:
        board = desk.boards[0]
        sound = getattr(board, flaw)
        setattr(board, flaw, value)
        await desk.begin()
        await desk.plug(board)
        await desk.agree()
        assert ticks(await desk.until("failed", words)) == [("bridge", False)]
        await desk.plug()
        await desk.until("plug-in", words)
        setattr(board, flaw, sound)
        await desk.flash(board)
        assert ticks(desk.view) == [("bridge", True)]


@pytest.mark.parametrize("stage", ["copying", "restarting"])
@virtual
async def test_unplugging_in_mid_copy_is_soon_noticed(tmp_path, stage):
    async with at_the_step(tmp_path) as desk:
        await desk.begin()
        await desk.plug(desk.boards[0])
        await desk.agree()
        await desk.until(stage)
        await asyncio.sleep(0.5)
        unplugged_s = now_s()
        await desk.plug()
        view = await desk.until("plug-in", "went away")
        assert now_s() - unplugged_s < 7
        assert (ticks(view), view["by_hand"]) == ([("bridge", False)], False)


@virtual
async def test_a_drive_that_may_not_be_written_leads_to_the_files(tmp_path):
    def refuse(board, content):
        raise OSError(errno.EROFS, "Read-only file system")

    async with at_the_step(tmp_path) as desk:
        desk.flasher.copy = refuse
        await desk.begin()
        await desk.plug(desk.boards[0])
        await desk.agree()
        assert (await desk.until("failed", "Read-only"))["by_hand"]


@virtual
async def test_a_board_whose_port_is_busy_counts_with_a_warning(tmp_path):
    async with at_the_step(tmp_path) as desk:
        desk.boards[0].port_opens = False
        await desk.begin()
        await desk.plug(desk.boards[0])
        await desk.agree()
        assert ticks(await desk.until("unchecked", "Close MakeCode")) == [("bridge", True)]


@virtual
async def test_back_in_mid_copy_finishes_the_board_and_keeps_the_checklist(tmp_path):
    async with at_the_step(tmp_path) as desk:
        await desk.begin("cutebot")
        await desk.plug(desk.boards[0])
        await desk.agree()
        await asyncio.sleep(1)
        for order in (
            lambda it: it.next("microbits"),
            lambda it: it.microbits.choose_again(afresh=True),
        ):
            with pytest.raises(RuleError):
                await desk.do(order)
        await desk.do(lambda flow: flow.back("microbits"))
        assert (desk.view["step"], desk.boards[0].role) == ("mat", "cutebot")
        await desk.teacher.next(skipping=None)
        assert ticks(desk.view) == [("cutebot", True), ("bridge", False)]


@virtual
async def test_a_wrong_choice_can_be_mended_on_the_same_boards(tmp_path):
    async with at_the_step(tmp_path) as desk:
        buggy, bridge, *_ = desk.boards
        await desk.begin("maqueen")
        await desk.flash(buggy)
        await desk.flash(bridge)
        await desk.do(lambda flow: flow.microbits.choose_again(afresh=False))
        await desk.do(lambda flow: flow.microbits.add("maqueen", -5))
        await desk.begin("cutebot")
        await desk.until("blocked", "already the bridge")
        await desk.flash(buggy)
        assert (buggy.role, ticks(desk.view)) == ("cutebot", [("cutebot", True), ("bridge", True)])
        await desk.do(lambda flow: flow.microbits.choose_again(afresh=False))
        await desk.do(lambda flow: flow.microbits.add("maqueen", 1))
        assert ticks(desk.view)[0] == ("maqueen", False)
        await desk.do(lambda flow: flow.microbits.choose_again(afresh=True))
        assert not any(done for _, done in ticks(desk.view))
        with pytest.raises(RuleError, match="not a kind of buggy"):
            await desk.do(lambda flow: flow.microbits.add("bridge", 1))


@virtual
async def test_the_practice_room_has_microbits_of_its_own(tmp_path, monkeypatch):
    for method in "plugged_in", "write", "link":
        monkeypatch.delattr(Flasher, method)
    async with at_the_step(tmp_path, Unwatched()) as desk:
        await desk.begin(*BUGGIES)
        for _ in desk.view["boards"]:
            await desk.agree()
            await desk.until("done", "it answers as")
        assert ticks(desk.view) == [(role, True) for role in (*BUGGIES, "bridge")]


class LoneMicrobit(Unwatched):
    """It is no bridge, or else one that no buggy answers."""

    is_bridge = False

    async def ports(self):
        return [Found("maqueen", "COM3", "COM3", usb="0d28:0204")]

    async def scan(self):
        return Scan(await self.ports())

    def hub(self, port):
        return self

    async def units(self):
        if not self.is_bridge:
            raise LinkUnavailable(Reason.NOT_FLASHED)
        return []


@pytest.mark.parametrize(("is_bridge", "words"), [(False, "not a radio"), (True, "No buggy")])
@virtual
async def test_a_search_that_lacks_a_program_offers_the_step(tmp_path, is_bridge, words):
    room = LoneMicrobit()
    room.is_bridge = is_bridge
    async with at_the_step(tmp_path, room) as desk:
        await desk.teacher.next()
        assert not desk.view["needs_flashing"]
        await desk.do(lambda flow: flow.again())
        view = await desk.teacher.until(lambda it: it["searched"] and not it["busy"])
        assert view["needs_flashing"] and words in view["problems"][0]["text"]


def test_no_page_names_a_command_to_type():
    texts = [it.text or "" for it in catalogue.templates()]
    assert len(texts) > 1000
    assert [it for it in texts if "'floorbots " in it or "start.py " in it] == []

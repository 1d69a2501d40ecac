"""Starting, steering and looking back over a game. Only the laptop may send these commands."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from controller.core.errors import RuleError, not_awaited
from controller.core.notation import as_json, parse_place
from controller.core.phrase import Phrase
from controller.engine.game import EndNow, PlaceCorrection, ScoreCorrection
from controller.engine.shown_board import ShownBoard
from controller.motion.schedule import Pace
from controller.session.screen import AnyTable, Screen
from controller.session.session import Session
from controller.session.undo import Corrections, last_round
from controller.storage.game_file import GameFile
from controller.table.events import Remedy
from controller.web import planning, recap, switching
from controller.web.console import Console
from controller.web.dispatch import for_facilitator
from controller.web.game_json import board_json
from controller.web.listener import CannotListen
from controller.web.refusals import Code, Refusal
from controller.web.settings import CallSeconds, Entry, Speed
from controller.web.state import seat_looks

_LAST_REPLY_S = 0.3  # for the reply to `quit` to reach the page

for_facilitator(planning.save_board)
for_facilitator(Session.step)
for_facilitator(Session.mend)
for_facilitator(Session.undo)


@for_facilitator
async def catalogue(console: Console) -> dict[str, Any]:
    await console.read_tables()
    return await asyncio.to_thread(planning.catalogue)


@for_facilitator
async def check(console: Console, game: dict[str, Any], table: str = "screen") -> dict[str, Any]:
    plan, new_table = await _prepare(console, game, table)
    first = board_json(plan, ShownBoard(plan.game))
    return {"setup": plan.setup, "game": first, "seats": list(seat_looks(plan, new_table))}


@for_facilitator
async def new(
    console: Console,
    game: dict[str, Any],
    table: str | None = None,
    entry: Entry | None = None,
    lay_out: bool = False,
    wall_clock: bool = False,
) -> None:
    stops = console.stops
    await console.read_tables()
    table = table or console.tables.names[0]
    plan, new_table = await _prepare(console, game, table)
    if entry == "camera":
        await console.cards.load(plan.game)
    console.settings = replace(console.settings, entry=entry or console.settings.entry)
    await switching.start(
        console, plan, table, new_table, stops, lay_out=lay_out, wall_clock=wall_clock
    )


@for_facilitator
def choose_table(console: Console, table: str) -> None:
    console.tables.choose(table)
    console.changed()


@for_facilitator
async def remove_table(console: Console, title: str) -> None:
    console.tables.remove(title)
    await console.read_tables()


@for_facilitator
async def close(console: Console, keep_table: bool = False) -> None:
    await switching.close_game(console, left=True, keep_table=keep_table)
    await console.look_for_interrupted()


@for_facilitator
async def quit_(console: Console) -> None:
    await switching.close_for_now(console)
    asyncio.get_running_loop().call_later(_LAST_REPLY_S, console.quitting.set)


@for_facilitator
def stop(console: Console) -> None:
    console.stop()


@for_facilitator
def release(console: Console) -> None:
    console.table_user.release()


@for_facilitator
def play(console: Console) -> None:
    console.table_user.play()


@for_facilitator
def pause(console: Console) -> None:
    console.table_user.pause()


@for_facilitator
async def settings(
    console: Console,
    speed: Speed | None = None,
    pace: Pace | None = None,
    entry: Entry | None = None,
    preview: bool | None = None,
    hints: bool | None = None,
    pieces: bool | None = None,
    call_s: CallSeconds | None = None,
    lan: bool | None = None,
) -> None:
    if entry == "camera":
        await console.cards.load(console.session.game if console.playing else None)
    if entry in ("paper", "camera") and entry != console.settings.entry:
        console.paper_cards = True
    given = {"speed": speed, "pace": pace, "entry": entry, "preview": preview, "hints": hints}
    given |= {"pieces": pieces, "call_s": call_s}
    chosen: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    console.settings = replace(console.settings, **chosen)
    console.apply_settings()
    try:
        if lan is not None:
            await console.set_lan(lan)
    except CannotListen:
        raise RuleError(
            Phrase("Another program is in the way of the tablets. Close it, then try again.")
        ) from None
    finally:
        console.changed()


@for_facilitator
def begin(console: Console) -> None:
    if console.cards.round:
        console.cards.round.adopt_all()
    console.session.begin()


@for_facilitator
def add_time(
    session: Session,
    minutes: Annotated[float, Field(gt=0, le=60)],
    clock: Literal["game", "programming"] = "game",
) -> None:
    countdown = session.clocks.game if clock == "game" else session.clocks.programming
    if countdown.minutes is None:
        raise RuleError(Phrase("There is no time limit to add to."), "clock")
    if clock == "game":
        session.add_time(minutes)
    else:
        session.check_writing()
        countdown.add(minutes)
        session.wake()


@for_facilitator
def undo_preview(session: Session) -> dict[str, Any]:
    history, told = session.history, session.playback.told
    turn, began = session.playback.last_turn, last_round(told)
    return {
        "turn": None if turn is None else told[turn].input.to_json(),
        "round": as_json(Corrections() if began is None else Corrections.since(history, began)),
    }


@for_facilitator
def next_(session: Session) -> None:
    session.end_review()


@for_facilitator
def correct(
    session: Session,
    player: str,
    place: str | None = None,
    score: Annotated[int, Field(le=999)] | None = None,
) -> None:
    if place is not None and score is None:
        session.overrule(PlaceCorrection(player, parse_place(place)))
    elif score is not None and place is None:
        session.overrule(ScoreCorrection(player, score))
    else:
        raise Refusal(Code.MALFORMED, "correct: Give either a place or a score.")


@for_facilitator
def end(session: Session) -> None:
    session.overrule(EndNow())


@for_facilitator
def free(console: Console, player: str) -> None:
    console.seating.free(player)
    console.changed()


@for_facilitator
def vouch(session: Session) -> None:
    session.table.vouch()


@for_facilitator
def remedy(console: Console, choice: Remedy) -> None:
    if console.table_user.fault:
        console.table_user.release()
    else:
        console.table_user.table.answer(choice)


@for_facilitator
def pieces_done(console: Console, seq: int) -> None:
    if console.pieces is None or seq != console.pieces.seq:
        raise not_awaited()
    console.pieces.confirm()


@for_facilitator
def pieces_cleared(console: Console) -> None:
    if console.pieces is None or not console.session.is_laying_out:
        raise not_awaited()
    console.pieces.start_from_nothing()
    console.changed()


@for_facilitator
async def picture(console: Console, grid_only: bool = False) -> Mapping[str, Any] | None:
    scanner, queue = console.cards.scanner, console.classroom.queue
    has_secrets = scanner and scanner.entry.table_has_secrets and not grid_only
    if not (console.playing or queue) or has_secrets:
        return None
    if isinstance(table := console.table_user.table, Screen):
        return None
    from controller.web.picture import game_picture_json

    board = queue.board if queue else console.session.game.size
    return await game_picture_json(table, board, grid_only=grid_only)


@for_facilitator
def replay(session: Session, step: Annotated[int, Field(ge=0)] = 0) -> dict[str, Any]:
    return recap.replay(session.plan, session.history, step)


@for_facilitator
def summary(session: Session) -> list[dict[str, Any]]:
    return recap.summary(session.history)


async def _prepare(console: Console, game: dict[str, Any], table: str) -> tuple[GameFile, AnyTable]:
    plan = await asyncio.to_thread(planning.read_plan, game)
    plan = await asyncio.to_thread(console.tables.clear_of_tags, table, plan)
    return plan, await asyncio.to_thread(console.tables.table, table, plan)

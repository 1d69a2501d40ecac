"""A game's board, story and drafts, and its table's prompts and trouble, as the API gives them."""

from functools import lru_cache
from typing import Any

from controller.core.notation import as_json
from controller.core.phrase import phrase_json
from controller.engine.events import Event, PlayerEvent
from controller.engine.game import Draft
from controller.engine.shown_board import RunningBlock, ShownBoard
from controller.session.pieces import LoosePieces
from controller.session.session import Session
from controller.session.story import STORY_LENGTH, StoryEntry
from controller.storage.game_file import GameFile
from controller.table.events import ShownPrompt, Trouble


def board_json(plan: GameFile, board: ShownBoard) -> dict[str, Any]:
    features = {cell: on for cell, on in board.features.items() if on}
    places = {name: it for name, it in board.places.items() if name not in board.left_over}
    parts = as_json({"places": places, "features": features, "players": board.players})
    return {"name": plan.game_type.name, "level": None, **board.view, **parts}


def running_json(running: RunningBlock | None) -> dict[str, Any] | None:
    if running is None:
        return None
    began, inner, why = running.began, running.inner, running.failure
    return {
        "player": began.player,
        "slot": began.slot,
        "block": began.block,
        "inner": inner and {"of": inner[0], "slot": inner[1]},
        "blocked": why and {"say": phrase_json(why.sentence()), "after_tiles": running.moves},
    }


def event_json(event: Event) -> dict[str, Any]:
    way = {"way": event.way} if isinstance(event, PlayerEvent) and event.way else {}
    return {"event": event.to_json(), "say": phrase_json(event.sentence()), **way}


@lru_cache(maxsize=2 * STORY_LENGTH)  # the whole story is asked for at every change
def entry_json(entry: StoryEntry) -> dict[str, Any]:
    return {"seq": entry.seq, **event_json(entry.event)}


def draft_json(seat: str, draft: Draft) -> dict[str, Any]:
    return {
        "player": seat,
        "draft": list(draft.blocks),
        "slots": draft.slots,
        "palette": [{"block": block, "left": left} for block, left in draft.palette.items()],
        "problem": draft.problem and phrase_json(draft.problem),
        **draft.extras,
    }


def pieces_json(pieces: LoosePieces, session: Session) -> dict[str, Any] | None:
    laying_out = session.is_laying_out and not session.game.finished
    if not (pieces.asked or laying_out):
        return None
    lift, lay = (
        [{"cell": str(it.cell), **as_json(it.feature)} for it in counts.elements()]
        for counts in (pieces.asked.lift, pieces.asked.lay)
    )
    about = {"seq": pieces.seq, "laying_out": laying_out, "clear_first": pieces.clear_first}
    return about | {"from_last_game": pieces.from_last_game, "lift": lift, "lay": lay}


def prompt_json(shown: ShownPrompt) -> dict[str, Any]:
    prompt = shown.prompt
    return {
        "seq": shown.seq,
        "occasion": prompt.occasion.value,
        "who": prompt.who,
        "place": prompt.place and str(prompt.place),
        "steps": prompt.steps and list(prompt.steps),
        "buttons": list(prompt.buttons),
        "say": phrase_json(prompt.sentence()),
        "simulated": not prompt.needs_person,
    }


def trouble_json(trouble: Trouble) -> dict[str, Any]:
    spare, seen = trouble.spare, trouble.seen
    return {
        "seq": trouble.seq,
        "say": phrase_json(trouble.words),
        "robot": trouble.robot,
        "player": trouble.player,
        "expected": trouble.expected and str(trouble.expected),
        "seen": seen
        and {"x": round(seen[0], 2), "y": round(seen[1], 2), "heading_deg": round(seen[2]) % 360},
        "spare": spare and {"name": spare.name, "say": phrase_json(spare.request)},
        "choices": list(trouble.choices),
    }

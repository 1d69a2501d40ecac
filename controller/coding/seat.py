"""A pupil's function `play(view)` chooses a seat's programme."""

import re
from dataclasses import dataclass, replace
from typing import Any

from controller.coding.complaints import Complaint
from controller.coding.source import statements
from controller.core.errors import RuleError
from controller.core.notation import as_json
from controller.core.phrase import Phrase, words_of
from controller.engine.game import Game

_LONGEST_BLOCK = 40  # letters


@dataclass(frozen=True)
class SeatAnswer:
    blocks: tuple[str, ...] = ()
    printed: str = ""
    complaint: Complaint | None = None


def view_of(game: Game, seat: str) -> dict[str, Any]:
    """It is made from what that seat may know, so it cannot hold a secret."""
    seen = game.as_seen_by(seat)
    players = seen.result()["players"]
    about = {
        "round": seen.round,
        "columns": seen.size.columns,
        "rows": seen.size.rows,
        "others": {name: it for name, it in players.items() if name != seat},
        "things": seen.features(),
    }
    return dict(as_json({**players[seat], **seen.senses(seat), **about}))


def seat_answer(game: Game, seat: str, text: str) -> SeatAnswer:
    """It waits for the sandbox, so keep it off the console's loop."""
    from controller.coding import worker

    lines = enumerate(statements(text), start=1)
    line = next((number for number, it in lines if re.match(r"def\s+play\b", it)), None)
    if line is None:
        say = Phrase("Your code needs a function that begins like this: def play(view):")
        return SeatAnswer(complaint=Complaint(1, say))
    inputs = {"view": view_of(game, seat)}
    result = worker.run(text, {}, then="play(view)", inputs=inputs, seed=game.round)
    answer, blocks = SeatAnswer((), result.printed, result.complaint), result.value
    if result.complaint:
        return answer
    if not isinstance(blocks, list | tuple) or not all(isinstance(it, str) for it in blocks):
        say = Phrase('The function play must return a list of blocks, such as ["forward", "left"].')
        return replace(answer, complaint=Complaint(line, say))
    try:
        most = game.draft(seat, ()).slots + 1
        draft = game.draft(seat, [it[:_LONGEST_BLOCK] for it in blocks[:most]])
    except RuleError as error:
        say = Phrase("The game does not allow these blocks. {why}", why=words_of(error))
        return replace(answer, complaint=Complaint(line, say))
    return replace(answer, blocks=draft.blocks)

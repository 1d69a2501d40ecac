"""Names for what the game is asking, so that a late answer cannot answer the next question."""

from collections.abc import Callable

from controller.engine.registry import GAMES
from controller.session.session import Phase
from controller.web.classroom_json import task_of
from controller.web.client import Client
from controller.web.console import Console

_ANSWERS = ("draft", "ready", "begin", "mend", "next", "vouch", "remedy")
_CARD_ANSWERS = ("cards-confirm", "cards-answer")


def command_name(function: Callable[..., object]) -> str:
    return function.__name__.rstrip("_").replace("_", "-")


def answers() -> list[str]:
    """The commands that answer a question, and so may name it."""
    return [*_ANSWERS, *_CARD_ANSWERS, *_of_games(outcomes=False), *_of_games(outcomes=True)]


def open_questions(console: Console, client: Client) -> dict[str, str]:
    """For each of the `answers`, the name of the question that it would answer now."""
    if workplace := console.classroom.workplace_of(client):
        return dict.fromkeys(answers(), task_of(workplace))
    if console.playing is None:
        queue = console.classroom.queue
        trouble = queue and queue.table.status.trouble
        return dict.fromkeys(answers(), "none") | (
            {"remedy": f"trouble {trouble.seq}"} if trouble else {}
        )
    session, about = console.session, dict[str, str]()
    phase, status, steps = session.phase, session.table.status, len(session.history.steps)
    if phase is Phase.PROGRAMMING:
        this_round = f"round {session.game.round}"
        about = dict.fromkeys(("begin", *_CARD_ANSWERS), this_round)
        writing = ("draft", "ready", *_of_games(outcomes=False))
        about |= dict.fromkeys(writing, f"{this_round} of {client.seat}")
    elif phase is Phase.OUTCOME:
        about = dict.fromkeys((*_of_games(outcomes=True), "cards-confirm"), f"outcome {steps}")
    elif phase is Phase.REVIEW:
        about = dict.fromkeys(("mend", "next", "cards-confirm"), f"review {steps}")
    if status.awaited_prompt:
        about["vouch"] = f"call {status.awaited_prompt.seq}"
    if session.fault:
        about["remedy"] = f"fault {steps}"
    elif status.trouble:
        about["remedy"] = f"trouble {status.trouble.seq}"
    return {it: f"{console.playing.id} {about.get(it, 'none')}" for it in answers()}


def _of_games(*, outcomes: bool) -> list[str]:
    commands = (it for game_type in GAMES.values() for it in game_type.commands)
    return [command_name(it.make) for it in commands if it.is_outcome == outcomes]

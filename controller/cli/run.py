"""`floorbots run` with no table, and what every run prints."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from controller.cli.board_view import BoardView
from controller.cli.output import say, say_json
from controller.engine.game import Game
from controller.session.history import History
from controller.session.screen import Screen
from controller.session.script import NextInput, Script, Watcher
from controller.session.session import Session
from controller.storage.game_file import GameFile, load_game


def run_by_the_rules(path: Path, *, autoplay: bool, as_json: bool) -> None:
    plan = load_game(path)
    play_by_the_rules(plan, plan.autoplay_input if autoplay else plan.next_input, as_json)


def play_by_the_rules(plan: GameFile, next_input: NextInput, as_json: bool) -> None:
    session = Session(plan, Screen())
    with watching(plan, plan.game, as_json, instant=True) as watch:
        session.run_by_the_rules(Script(next_input, watch))
    print_result(session.history, as_json)


@contextmanager
def watching(
    plan: GameFile,
    game: Game,
    as_json: bool,
    styles: Mapping[str, str] | None = None,
    *,
    typing: bool = False,
    instant: bool = False,
) -> Iterator[Watcher]:
    if as_json:
        yield lambda game, events: None
    else:
        with BoardView(game, plan.game_type.looks, styles, typing=typing, instant=instant) as view:
            yield view.show


def print_result(history: History, as_json: bool) -> None:
    if as_json:
        say_json(history.game.result() | {"events": [event.to_json() for event in history.events]})
    elif not history.game.finished:
        say("The rounds have run out, and nobody has won yet.")

"""A saved game as an ordinary game file, which `run` plays to the same result."""

from collections import defaultdict
from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import yaml

from controller.core.notation import as_json
from controller.engine.events import RoundBegan
from controller.engine.game import EndNow, Game, PlaceCorrection, ScoreCorrection, TimeUp
from controller.storage.document import VERSION
from controller.storage.errors import FileError
from controller.storage.game_file import format_of
from controller.storage.game_format import MOST_ROUNDS
from controller.storage.saved_game import SavedGame, Step


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        """Out of quotes, our reader would take a name's own curly quotes and spaces for layout."""
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if text.isascii() else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


@dataclass
class _Round:
    programmes: dict[str, list[str]] = field(default_factory=dict)
    """Empty until it has begun."""
    corrections: list[dict[str, Any]] = field(default_factory=list)
    own_keys: dict[str, Any] = field(default_factory=dict)
    turns: int = 0

    def correct(self, **correction: object) -> None:
        when = {"before_turn": self.turns + 1} if self.programmes else {}
        self.corrections.append(as_json(correction) | when)

    def to_json(self, players: Collection[str]) -> dict[str, Any]:
        return {
            _keyword("corrections", players): self.corrections or None,
            **self.programmes,
            **{_keyword(key, players): it for key, it in self.own_keys.items()},
        }


def game_file_text(saved: SavedGame) -> str:
    """What was undone is left out, and so is a round that had not begun. Raises FileError."""
    setup, game = deepcopy(saved.plan.setup), saved.game
    setup["rules"]["minutes"] = None  # or a slower table would end it sooner
    rounds: dict[int, _Round] = defaultdict(_Round)
    export_own = format_of(saved.plan.game_type).export
    for step in saved.played():
        _write_down(step, game, rounds[game.round], setup)
        if export_own:
            export_own(step.input, step.after, setup, rounds[game.round].own_keys)
        game = step.after
    played = [it.to_json(game.players) for it in rounds.values() if it.programmes or game.finished]
    if len(played) > MOST_ROUNDS:
        cause = f"A game file may hold only {MOST_ROUNDS} rounds. Replay this one without --export."
        raise FileError(saved.path, None, cause)
    content = _without_nulls({"version": VERSION, **setup, "rounds": played})
    return yaml.dump(
        content, Dumper=_Dumper, default_flow_style=None, sort_keys=False, allow_unicode=True
    )


def _write_down(step: Step, before: Game, this: _Round, setup: dict[str, Any]) -> None:
    this.turns += step.input.is_a_turn
    match step.input:
        case PlaceCorrection(player, place):
            this.correct(player=player, place=place)
        case ScoreCorrection(player, score):
            this.correct(player=player, score=score)
        case EndNow() | TimeUp() if step.after.finished:
            this.correct(end=True)
        case TimeUp():
            setup["rules"]["max_rounds"] = before.round
    for told in step.events:
        if isinstance(told, RoundBegan):
            this.programmes = {it: list(map(str, told.programmes[it])) for it in before.players}


def _keyword(word: str, players: Collection[str]) -> str:
    """A round's key means a player, if one has just that name."""
    return word.upper() if word in players else word


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(it) for key, it in value.items() if it is not None}
    return [_without_nulls(it) for it in value] if isinstance(value, list) else value

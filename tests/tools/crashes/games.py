"""Short games of every kind, with what the rules alone make of them."""

from dataclasses import dataclass

from controller.engine.computer import Strength, computer_programme, unattended_input
from controller.engine.game import AwaitingTurn
from controller.storage.saved_game import read_journal
from controller.web.planning import read_plan

_KINDS = [
    {"game": "polygon", "level": 1},
    {"game": "easy-coding", "level": "challenge"},
    {"game": "program-people", "board": {"size": "6x6"}},
    {"game": "polygon", "level": 3},
    {"game": "easy-coding", "level": "basic"},
]
PEOPLE = ("Zoë", "Ben")


@dataclass
class Lesson:
    setup: dict
    rounds: list
    """Each person's programme. A computer has the third seat."""
    turns: list
    """Each that is shown, as its round, player and slot."""
    events: list
    result: dict

    @classmethod
    def draw(cls, seed):
        players = [*({"name": it} for it in PEOPLE), {"name": "Robo", "computer": "weak"}]
        setup = _KINDS[seed % len(_KINDS)] | {"seed": seed, "players": players}
        plan = read_plan(setup := setup | {"rules": {"max_rounds": 3}})
        game, rounds, turns, events = plan.game, {}, [], []
        while not game.finished:
            if isinstance(turn := game.awaiting, AwaitingTurn) and not game.next_turn_is_a_repeat:
                turns.append((game.round, turn.player, turn.slot))
            if (input := unattended_input(game)) is None:
                seat = game.awaiting.players[0]
                input = computer_programme(game, seat, Strength.WEAK, plan.strategy, seed)
                if seat in PEOPLE:
                    rounds.setdefault(game.round, {})[seat] = list(map(str, input.blocks))
            game, more = game.step(input)
            events += [it.to_json() for it in more]
        return cls(setup, list(rounds.values()), turns, events, game.result())

    def check_journal(self, home):
        """One journal holds every turn, once. Who is ready first is up to the room."""
        (path,) = (home / "games").iterdir()
        stored = [event for step in read_journal(path).steps for event in step.events]
        assert _but_ready(stored) == _but_ready(self.events), "the journal tells another game"


def _but_ready(events):
    return [it for it in events if it["type"] != "ready"]

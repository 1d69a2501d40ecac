"""The house rules `change_functions` and `energy`."""

import pytest

from controller.core.errors import RuleError
from controller.engine.game import Programme
from controller.games.polygon.rules.drafting import Equip
from controller.session.script import Script
from controller.storage.errors import FileError
from controller.storage.export import game_file_text
from controller.storage.game_file import load_game, read_game
from controller.storage.journal import Journal
from controller.storage.saved_game import read_journal
from tests.support.scripts import by_the_rules, session_of
from tests.support.tables import document

PLAYERS = [{"name": "Ada", "start": "A1 north", "alpha": "forward"}, {"name": "Ben"}]
ROUNDS = [
    {"Ada": "alpha"},
    {"functions": {"ada": {"alpha": "right, forward"}}, "Ada": "alpha"},
    {"Ada": "alpha"},
]


def plan(rounds=(), **keys):
    board = {"size": "4x4", "items": {"D4": "paper"}, "bins": {"C4": "paper"}, "starts": "D1 west"}
    keys = {"level": 3, "board": board, "players": PLAYERS, "rounds": rounds, **keys}
    return read_game(document(game="polygon", **keys))


def second_round(**keys):
    file = plan(ROUNDS[:1], **keys)
    return by_the_rules(file.game, file.next_input).game


def test_functions_change_between_rounds_only_by_the_house_rule_which_presets_have():
    change = Equip("Ada", ("left",))
    with pytest.raises(RuleError, match="before round 1"):
        second_round().step(change)
    with pytest.raises(RuleError, match="before round 1"):
        second_round(preset="30", rules={"change_functions": False}).step(change)
    assert second_round(preset="30").step(change)[0].setup.player("Ada").alpha == ("left",)


def test_new_functions_are_secret_until_the_round_begins_and_the_old_ones_stay_shown():
    game, _ = second_round(preset="30").step(Equip("Ada", ("left",)))
    assert game.view()["players"]["Ada"]["alpha"] == ["forward"]
    assert game.as_seen_by("Ben").setup.player("Ada").alpha == ("forward",)
    for player in "Ada", "Ben":
        game, _ = game.step(Programme(player, ("wait",)))
    assert game.view()["players"]["Ada"]["alpha"] == ["left"]


def test_a_file_changes_them_in_a_round_and_an_export_does_the_same(tmp_path):
    file = plan(ROUNDS, rules={"change_functions": True})
    with Journal.create(tmp_path, file.setup) as journal:
        session = session_of(file.game, journal=journal)
        session.run_by_the_rules(Script(file.next_input))
    assert str(session.game.places["Ada"]) == "B1 south"
    (path := tmp_path / "again.yaml").write_text(game_file_text(read_journal(journal.path)))
    again = load_game(path)
    assert by_the_rules(again.game, again.next_input).game.result() == session.game.result()


def test_a_file_that_changes_them_without_the_rule_is_refused():
    with pytest.raises(FileError, match="before round 1"):
        plan(ROUNDS)


def test_robots_start_with_the_energy_that_the_rules_give():
    assert plan(rules={"energy": 2}).game.robots["Ben"].energy == 2
    with pytest.raises(FileError, match="7"):
        plan(rules={"energy": 8})

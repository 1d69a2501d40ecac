import json
import re

import pytest

from controller.games.easy_coding.rules.board import STANDARD
from controller.storage.document import Document
from controller.storage.game_file import load_game, read_opening
from tests.controller.games.easy_coding.missions import board, outcome
from tests.controller.storage.writing import EXAMPLES, changed, last_state, refusal, steps, write

GAME = """\
game: easy-coding
level: basic
rules: {target: 2}
board:
  size: 4x3
  obstacles: [C1, D2]
players:
  - {name: Ada, robot: red}
  - {name: Ben, robot: red, computer: strong}
missions:
  - {start: A1, goal: A2}
  - start: A1
    goal: C3
    via: [B1]
rounds:
  - Ada: up
  - Ada:
      - right
      - up
"""
BARE = "game: easy-coding\nplayers: [name: Ada]\n"


def load(folder, text):
    return load_game(write(folder, text))


def test_a_file_is_played_with_its_shared_robot_and_its_computer_seat(tmp_path):
    file = load(tmp_path, GAME)
    game = last_state(file)
    assert (file.robots, file.computers) == ({"Ada": "red", "Ben": "red"}, {"Ben": "strong"})
    assert (outcome(game), outcome(game, "Ben")) == (("B2", False, 2), ("C3", True, 4))
    assert game.winners == ("Ben",)


def test_the_defaults_are_the_rulebooks(tmp_path):
    setup = load(tmp_path, BARE).setup
    assert (setup["level"], setup["board"]["obstacles"]) == ("basic", ["A1", "A6", "F1", "F6"])
    assert setup["rules"] == {
        "target": 4,
        "max_rounds": None,
        "minutes": None,
        "count_numbers": True,
        "needs_best": False,
        "pass_through": 0,
        "placed_by_players": False,
        "steering": "arrows",
        "ramp": False,
    }
    assert len(load(tmp_path, BARE + "level: Challenge").game.mission.via) == 2


@pytest.mark.parametrize("text", [GAME, BARE + "level: challenge\npreset: 45\nseed: 9"])
def test_the_stored_setup_opens_the_same_game(tmp_path, text):
    file = load(tmp_path, text)
    again = read_opening(Document.of(json.loads(json.dumps(file.setup)), tmp_path, 1))
    assert (again.game, again.robots, again.computers) == (file.game, file.robots, file.computers)


def test_a_preset_fills_in_only_what_the_file_leaves_out(tmp_path):
    setup = load(tmp_path, BARE + "preset: 30").game.setup
    assert (setup.board, setup.rules.target, setup.rules.minutes) == (STANDARD, 5, 26)
    own = "preset: 30\nrules: {target: 4, minutes: none}\nboard: {size: 4x4}"
    setup = load(tmp_path, BARE + own).game.setup
    assert (setup.board, setup.rules.target, setup.rules.minutes) == (board("4x4"), 4, None)


def test_a_board_may_be_named_or_have_a_file_of_its_own(tmp_path):
    write(tmp_path, "obstacles: C3, D4", "pond.yaml")
    assert load(tmp_path, BARE + "board: Standard").game.setup.board == STANDARD
    assert load(tmp_path, BARE + "board: pond.yaml").game.setup.board == board("6x6 C3 D4")
    write(tmp_path, "size: 2x2\nobstacles: [C3]", "pond.yaml")
    error = refusal(load_game, write(tmp_path, BARE + "board: pond.yaml"))
    assert (error.path.name, error.line) == ("pond.yaml", 2)


def test_a_players_start_is_allowed_and_the_run_still_begins_on_the_missions(tmp_path):
    file = load(tmp_path, changed(GAME, "name: Ada,", "name: Ada, start: B3 south,"))
    assert last_state(file) == last_state(load(tmp_path, GAME))


def test_a_whole_class_may_play(tmp_path):
    players = ", ".join(f"name: Child {number}" for number in range(30))
    assert len(load(tmp_path, f"game: easy-coding\nplayers: [{players}]").game.players) == 30


def test_the_game_places_for_players_who_are_not_there(tmp_path):
    text = BARE + "rules: {placed_by_players: true}\nrounds: [Ada: up, Ada: up]"
    assert last_state(load(tmp_path, text)).round == 3


def test_placing_a_mission_is_not_a_turn_for_a_correction_to_come_before(tmp_path):
    text = """\
rules: {placed_by_players: true}
rounds:
  - corrections: [{player: Ada, score: 1}, {player: Ada, score: 2, before_turn: 1}]
    Ada: up
"""
    inputs = [input.to_json()["type"] for input, _, _ in steps(load(tmp_path, BARE + text))]
    assert inputs == [
        "place-mission", "score-correction", "programme", "score-correction", "next-turn",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("level: basic", "level: 2", 2, "basic or challenge"),
        ("target: 2", "target: 0", 3, "at least 1"),
        ("target: 2", "pass_through: 2", 3, "Ask for 0 to 1"),
        ("board:\n  size: 4x3\n  obstacles: [C1, D2]", "board: standart", 4, "Did you mean"),
        ("[C1, D2]", "[C1, E2]", 6, "E2 is off this 4x3 board"),
        ("4x3\n  obstacles: [C1, D2]", "1x1\n  obstacles: [A1]", 6, "Every cell"),
        ("name: Ben", "name: Ada", 9, "Two players"),
        ("{start: A1, goal: A2}", "{start: A1}", 11, "'goal' is missing"),
        ("{start: A1, goal: A2}", "{start: C1, goal: A2}", 11, "obstacle on C1"),
        ("goal: C3", "goal: D1", 13, "impossible"),
        ("goal: C3", "goal: A4", 13, "off this 4x3 board"),
        ("via: [B1]", "via: [D1]", 14, "impossible"),
        ("via: [B1]", "via: [B1, B2]", 14, "this level allows 1"),
        ("      - up", "      - up 3", 19, "the basic level has none"),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, old, new, line, cause):
    error = refusal(load_game, write(tmp_path, changed(GAME, old, new)))
    assert (error.line, cause in str(error)) == (line, True), str(error)


def test_a_game_needs_a_player(tmp_path):
    error = refusal(load_game, write(tmp_path, "game: easy-coding\nplayers: []"))
    assert (error.line, "needs a player" in str(error)) == (2, True)


@pytest.mark.parametrize("level", ["basic", "challenge"])
def test_each_levels_example_is_played_to_one_winner(level):
    game = last_state(load_game(EXAMPLES / f"easy-coding-{level}.yaml"))
    assert (game.setup.level, game.winners) == (level, ("Ada",))


def test_the_manuals_example_loads(tmp_path):
    manual = (EXAMPLES.parent / "docs/reference/easy-coding.md").read_text("utf-8")
    [text] = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert outcome(last_state(load(tmp_path, text))) == ("F5", True, 5)

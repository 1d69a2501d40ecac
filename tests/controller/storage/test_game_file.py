import json

import pytest

from controller.engine.game import AwaitingTurn, TimeUp
from controller.games.polygon.rules.boards import BOARDS
from controller.storage.errors import FileError
from controller.storage.game_file import load_game
from tests.controller.storage.writing import GAME, changed, last_state, refusal, steps, write

SMALL = """\
game: polygon
board: {size: 3x1, items: {A1: flower}}
players: [{name: Ada, start: A1 east}, {name: Ben, start: C1 west}]
"""


@pytest.fixture
def load(tmp_path):
    return lambda text: load_game(write(tmp_path, text))


def test_a_file_with_every_kind_of_key_is_played(load):
    file = load(GAME)
    empty = {"score": 0, "bays": [None] * 3}
    assert file.robots == {"Ada": "red", "Ben": None}
    assert last_state(file).result() == {
        "finished": False,
        "winners": [],
        "players": {
            "Ada": {"cell": "B3", "facing": "east", "energy": 7, **empty},
            "Ben": {"cell": "G6", "facing": "south", "energy": 5, **empty},
        },
        "items": {"B2": ["paper"], "E4": ["organic", "paper"]},
    }


def test_keys_keywords_and_cells_may_have_any_letter_case(load):
    shouted = GAME.swapcase().replace("aDA", "Ada").replace("bEN", "Ben")
    assert last_state(load(shouted)) == last_state(load(GAME))


@pytest.mark.parametrize("spelling", ["unload_a", "Unload-A", "'unload   a'"])
def test_hyphens_and_underscores_count_as_spaces(load, spelling):
    assert last_state(load(changed(GAME, "unload a", spelling))) == last_state(load(GAME))


@pytest.mark.parametrize("name", ["No", "010", "corrections", "Zoë", "<b>[red]", "Mr Bean"])
def test_any_name_stays_as_it_is_written(load, name):
    written = name if name.isalnum() else repr(name)
    file = load(SMALL.replace("Ada", written) + f"rounds:\n  - {written}: left")
    assert last_state(file).result()["players"][name]["facing"] == "north"


def test_a_round_may_spell_a_name_in_another_case_unless_that_is_another_player(load):
    rounds = "rounds: [{ada: left}]"
    assert last_state(load(SMALL + rounds)).places["Ada"].facing == "north"
    assert last_state(load(SMALL.replace("Ben", "ada") + rounds)).places["Ada"].facing == "east"


@pytest.mark.parametrize("rounds", ["", "rounds:", "rounds: []"])
def test_without_rounds_nothing_is_played(load, rounds):
    assert list(steps(load(SMALL + rounds))) == []


@pytest.mark.parametrize("empty", ["", "{}", "Ada:", "Ada: []", "Ada: ''", "corrections:"])
def test_an_empty_round_counts_as_a_round(load, empty):
    game = last_state(load(f"{SMALL}rules: {{max_rounds: 1}}\nrounds:\n  - {empty}"))
    assert game.winners == ("Ada", "Ben")


def test_rounds_after_the_end_are_ignored_even_if_they_are_wrong(load):
    file = load(SMALL + "rounds: [{Ada: [collect, unload a]}, {Eve: jump}, 7]")
    assert last_state(file).winners == ("Ada",)


def test_every_house_rule_reaches_the_game(load):
    rules = {
        "target": 5, "max_rounds": 9, "minutes": 0.5,
        "rotate_start": True, "shared_stock": False, "edge_is_obstacle": True,
        "change_functions": True, "energy": 3,
    }  # fmt: skip
    game = load(f"{SMALL}rules: {json.dumps(rules | {'stock': {'Unload': 3}})}").game
    shown = game.view()["rules"]
    stock = shown.pop("stock")
    assert (shown, stock["unload"], stock["collect"], game.minutes) == (rules, 3, 2, 0.5)
    assert load(SMALL + "rules: {max_rounds: None, minutes: null}").game == load(SMALL).game


def test_time_called_by_the_runner_ends_the_game_after_that_round(load):
    file = load(SMALL + "rounds: [{Ada: [left, left]}, {Ada: left}]")
    game = next(game for _, game, _ in steps(file) if isinstance(game.awaiting, AwaitingTurn))
    game, _ = game.step(TimeUp())
    while input := file.next_input(game):
        game, _ = game.step(input)
    assert (game.finished, game.places["Ada"].facing) == (True, "west")


def test_corrections_come_before_their_rounds_programmes(load):
    rounds = """\
rounds:
  - Ada: forward
    corrections:
      - {player: Ada, place: B1 west}
      - {player: Ben, score: 2}
  - corrections: [{player: Ben, place: B1 south, score: 1}]
"""
    ada, ben = last_state(load(SMALL + rounds)).result()["players"].values()
    assert (ada["cell"], ben["cell"], ben["facing"], ben["score"]) == ("A1", "B1", "south", 1)


@pytest.mark.parametrize(("level", "name"), [(1, "meadow"), (2, "park"), (3, "scrapyard")])
def test_without_a_board_or_starts_the_level_has_its_own(load, level, name):
    game = load(f"game: polygon\nlevel: {level}\nplayers: [name: Ada, name: Ben]").game
    assert game.setup.board == BOARDS[name]
    assert [str(place) for place in game.places.values()] == ["A1 north", "F6 south"]


def test_a_board_may_be_listed_drawn_or_kept_in_a_file_beside_the_game(load, tmp_path):
    listed = "{size: 2x2, obstacles: A2, items: {B2: flower}, starts: [A1 east]}"
    write(tmp_path, "version: 1\nmap: |\n  # *\n  > .\n", "drawn.yaml")
    write(tmp_path, listed, "listed.yaml")
    forms = [listed, "|\n  # *\n  > .", "\n  map: |\n    # *\n    > .", "drawn.yaml", "listed.yaml"]
    games = [load(f"game: polygon\nplayers: [name: Ada]\nboard: {form}\n").game for form in forms]
    assert games == [games[0]] * len(forms)


def test_a_mistake_in_a_board_file_is_blamed_on_that_file(load, tmp_path):
    board = write(tmp_path, "map: |\n  . *\n\n  ^ !\n", "board.yaml")
    error = refusal(load, "game: polygon\nplayers: [name: Ada]\nboard: board.yaml")
    assert (error.path, error.line) == (board, 4)


@pytest.mark.parametrize(
    "text", [GAME, SMALL, "game: polygon\nlevel: 3\nseed: -5\nboard: Big Park\nplayers: [name: A]"]
)
def test_the_setup_is_json_that_gives_the_same_first_state(load, text):
    file = load(text)
    again = load(json.dumps(file.setup))
    assert isinstance(file.setup["board"], dict)
    assert (again.game, again.robots, again.setup) == (file.game, file.robots, file.setup)


def test_a_caller_can_blame_a_line(load):
    file = load(GAME)
    for keys, line in [(("players", 0, "robot"), 14), (("players", 1, "robot"), 17)]:
        with pytest.raises(FileError, match=f"file.yaml, line {line}: No such robot"):
            file.fail(*keys, cause="No such robot")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("game: polygon", "game: polgon", 1, "Did you mean 'polygon'"),
        ("game: polygon", "game: chess", 1, "Choose from polygon, easy-coding or program-people"),
        ("game: polygon", "version: 1", 1, "'game' is missing"),
        ("level: 3", "version: 2\nflavour: mint", 2, "Update floorbots"),
        ("level: 3", "version: 0", 2, "no version 0"),
        ("level: 3", "level: 4", 2, "at most 3"),
        ("level: 3", "level: 2", 15, "come with level 3"),
        ("level: 3", "level: 3\nLevel: 3", 3, "given twice"),
        ("seed: 7", "sead:", 3, "Did you mean 'seed'"),
        ("seed: 7", "seed: lucky", 3, "'seed' cannot be 'lucky'. Write a whole number"),
        ("max_rounds: 10", "max_round: 10", 4, "Did you mean 'max_rounds'"),
        ("max_rounds: 10", "max_rounds: 0", 4, "at least 1"),
        ("max_rounds: 10", "minutes: nan", 4, "a number"),
        ("max_rounds: 10", "rotate_start: maybe", 4, "true or false"),
        ("max_rounds: 10", "stock: {unload a: 3}", 4, "Did you mean 'unload'"),
        ("max_rounds: 10", "stock: {left: -1}", 4, "at least 0"),
        ("  size: 8x6\n", "", 5, "'size' is missing"),
        ("8x6", "80x6", 6, "1 to 26 cells"),
        ("8x6", "8x6\n  map: . *", 10, "takes everything from it"),
        ("[C3, D5]", "\n    - C3\n    - D7", 9, "D7 is off this 8x6 board"),
        ("[A3]", "[3A]", 8, "not a cell"),
        ("H6: organic", "H6: glass", 9, "not a kind of bin"),
        ("H6: organic", "h1: organic", 9, "given twice"),
        ("H6: organic", "H6: paper", 10, "organic waste on E4 has no bin"),
        ("B2: [paper]", "c3: [paper]", 10, "obstacle on C3"),
        ("  items: {B2: [paper], E4: [organic, paper]}\n", "", 5, "no items"),
        ("- name: Ada\n   ", "-", 12, "'name' is missing"),
        ("name: Ada", 'name: "A\\e[2J"', 12, "control character"),
        ("A1 north", "A1", 13, "as in 'A1 north'"),
        ("A1 north", "C3 north", 13, "obstacle on C3"),
        ("[forward, forward]", "[forward, beta]", 15, "cannot start a function"),
        ("object-under", "object-undr", 16, "Did you mean 'object-under'"),
        ("name: Ben", "name: Ada", 17, "Two players are called 'Ada'"),
        ("H6 west", "A1 west", 17, "Ada already starts on A1"),
        ("H6 west", "H6 west, robot: red", 17, "and Ben both have the robot 'red'"),
        (", start: H6 west", "", 17, "no start cell"),
        ("  - Ada: [alpha", "    Ada: [alpha", 18, "Write a list"),
        ("[alpha, right", "[beta, right", 19, "has not defined beta"),
        ("right, forward, unload a]", "forward, forward,\n      forward]", 20, "too few forward"),
        ("unload a", "unload", 19, "Did you mean 'unload a'"),
        ("Ben: forward", "Benn: forward", 20, "Did you mean 'Ben'"),
        ("Ben: forward", "ada: forward", 20, "two programmes"),
        ("Ben: forward,", "Ben: forward,,", 20, "'' is not a block"),
        ("left, laser", "left, left, left, left", 20, "only 4 slots"),
        ("forward, left, laser", "{forward: 2}", 20, "Write a list"),
        ("laser\n", "laser\n  - forward", 21, "Entry 2 of 'rounds' cannot be 'forward'"),
        ("laser\n", "laser\n  - corrections: [player: Ada]", 21, "changes nothing"),
        (
            "laser\n",
            "laser\n  - corrections:\n    - {player: Ada, place: G6 east}",
            22,
            "Ben is on",
        ),
    ],
)
def test_a_mistake_is_reported_with_its_file_line_and_cause(tmp_path, old, new, line, cause):
    path = write(tmp_path, changed(GAME, old, new))
    message = str(refusal(load_game, path))
    assert message.startswith(f"{path}, line {line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "file is empty"),
        ("- polygon", "The file cannot be a list"),
        ("game: polygon", "'players' is missing"),
        ("game: polygon\nplayers: [name: A]\nboard: medow", "Did you mean 'meadow'"),
        ("game: polygon\nplayers: [name: A]\nboard: lost.yaml", "no board file 'lost.yaml'"),
        ("game: polygon\nplayers: [name: A]\nboard: meadow\nlevel: 2", "not made for level 2"),
        pytest.param(SMALL + "rounds:\n" + "- {}\n" * 1001, "only 1000 rounds", id="rounds"),
        pytest.param(
            "game: easy-coding\nplayers:\n" + "- name: A\n" * 101, "only 100 players", id="players"
        ),
    ],
)
def test_other_refusals(load, text, cause):
    assert cause in refusal(load, text).cause

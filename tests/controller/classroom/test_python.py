"""Pupils' Python, in the real sandbox."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from controller.bench.coding import RUNAWAYS
from controller.classroom.code_run import answer_from
from controller.classroom.ladder import ladder
from controller.classroom.mistakes import mistake_in
from controller.coding.seat import seat_answer, view_of
from controller.coding.source import cost_of
from controller.coding.worker import _pool
from controller.engine.game import Programme
from controller.games.polygon.rules.drafting import Equip
from controller.motion.arranger import Arranger
from controller.storage.game_file import read_opening
from tests.support.command import floorbots
from tests.support.mission_search import WAYS, Delivery, cell, cheapest
from tests.support.tables import document

IN_CODE = [id for id, it in ladder().items() if it.mission.best_code]
WITH_CARDS = [id for id in ladder() if id not in IN_CODE]
MANUAL = Path(__file__).parents[3] / "docs/teachers/python.md"


def tried(id, text, board=0):
    mission = ladder()[id].mission
    answer = answer_from(mission, text, board)
    return answer, mission.attempt(answer)


def complaint(text, id="loops-1"):
    return tried(id, text)[0].code.complaint


@pytest.mark.parametrize("id", WITH_CARDS)
def test_the_best_cards_as_python_take_the_same_way(id):
    mission = ladder()[id].mission
    answer, attempt = tried(id, mission.as_python(mission.best))
    assert (attempt.miss, attempt.end) == (None, mission.attempt(mission.best).end)
    if not id.startswith("events"):  # whose reaction must be called before each block
        assert mission.stars(answer) == 3


@pytest.mark.parametrize("id", IN_CODE)
def test_the_best_code_solves_every_board_and_what_is_given_does_not(id):
    mission = ladder()[id].mission
    for board in range(len(mission.boards)):
        answer, attempt = tried(id, mission.best_code, board)
        assert (attempt.miss, answer.code.board, mission.stars(answer)) == (None, board, 3)
    assert tried(id, mission.given_code)[1].miss


@pytest.mark.parametrize("id", IN_CODE)
def test_no_fixed_list_of_cards_solves_every_board(id):
    setups = [it.setup for it in ladder()[id].mission.boards]
    if setups[0]["game"] == "easy-coding":  # the same cards would end the same way from each start
        starts = [it["missions"][0]["start"].split() for it in setups]
        goals = [complex(*cell(it["missions"][0]["goal"])) for it in setups]
        ways = {
            (goal - complex(*cell(start))) / complex(*WAYS[facing])
            for goal, (start, facing) in zip(goals, starts, strict=True)
        }
        assert len(ways) > 1
        return
    boards = list(map(Delivery, setups))

    def moves(states):
        for block in max((it.blocks for it in boards), key=len):
            after = tuple(it.after(state, block) for it, state in zip(boards, states, strict=True))
            if all(after):
                yield 1, block, after

    first = tuple(it.first for it in boards)
    assert all(it.best() for it in boards)
    assert cheapest(first, moves, lambda states: all(map(boards[0].is_done, states))) is None


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_code_that_runs_away_ends_with_its_line_and_a_sentence(kind):
    words = {
        "an endless loop": "never ends",
        "endless steps": "Does your loop end?",
        "runaway memory": "too big",
        "deep recursion": "calling itself",
        "a file": "cannot reach files",
        "an import": "Only random and math",
        "huge output": "prints too much",
        "a syntax error": "colon",
    }
    line, say = complaint(RUNAWAYS[kind])
    assert line == (3 if kind == "runaway memory" else 2) and words[kind] in say
    assert tried("loops-1", "while not on_goal(): forward()")[1].miss is None


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("forward()\nforwad()", 2, "I do not know forwad. Did you mean forward?"),
        ("Forward()", 1, "Did you mean forward?"),
        ("steps = 2\nforward(stepz)", 2, "Did you mean steps?"),
        ("while true:\n    left()", 1, "Did you mean True?"),
        ("# Zoë's\n\ndance()", 3, "define it above"),
        ("forward\nleft()", 1, "like this: forward()"),
        ("if on_goal:\n    left()", 1, "like this: on_goal()"),
        ("forward('far')", 1, "does not fit in the brackets"),
        ("forward(10**30)", 1, "does not fit in the brackets"),
        ("on_goal(1)", 1, "does not fit in the brackets"),
        ("for i in range(2):\nleft()", 2, "to the right"),
        ("left()\n  left()", 2, "does not line up"),
        ("left(\nright()\nright()", 1, "bracket is missing"),
        ("print('hi)", 1, "quotation mark"),
        ("x = 1\nif x = 1:\n    left()", 2, "=="),
        ("For i in range(3):\n    left()", 1, "capital letters"),
        ("def f():\n    return 1 / 0\nf()", 2, "zero"),
        ("[1][4]", 1, "not there"),
        ("for i in 3:\n    left()", 1, "Python says: 'int' object is not iterable"),
        ("i = 0\nwhile i < 3: i += 1\nleft()\nwhile i:\n    pass", 4, "never ends"),
        ("while True:\n    on_goal()", 2, "never ends"),
        ("while True:\n    try:\n        left()\n    except BaseException:\n        pass", 3, "60"),
        ("x = 1; import math, socket", 1, "Only random and math"),
        ("exec('imp' + 'ort socket')", 1, "cannot reach"),
        ("exec('imp' + 'ort os; os.listdir()')", 1, "cannot reach"),
        ("input()", 1, "I do not know input"),
        ("a = []\nfor i in range(60): a = [a, a]\nforward(a)", 3, ""),
        ("left()\n" * 101, 101, "at most 100 lines"),
        ("x = 1\n" + "#" * 201, 2, "too long"),
    ],
    ids=lambda it: str(it)[:30],
)
def test_an_error_names_its_line_in_plain_words(text, line, words):
    found = complaint(text)
    assert found.line == line and words in found.say


def test_a_file_is_neither_read_nor_written(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hidden", "utf-8")
    for use in "print(open({!r}).read())", "open({!r}, 'w').write('x')":
        code = tried("loops-1", use.format(secret.as_posix()))[0].code
        assert (code.printed, code.complaint.line) == ("", 1)
    assert secret.read_text("utf-8") == "hidden"


def test_one_childs_variables_are_not_the_next_ones():
    assert complaint("secret = 1") is None
    assert "I do not know secret" in complaint("print(secret)").say


def test_each_card_knows_its_line_and_a_miss_comes_before_a_later_error():
    answer, attempt = tried("loops-2", "def go():\n    forward(2)\ngo()\ngo()\nforwad()")
    assert (answer.code.lines, answer.code.line_of(attempt.miss)) == ((2, 2, 2, 2), 2)
    assert "bush" in attempt.miss.say


@pytest.mark.parametrize(
    ("text", "board", "mistake"),
    [("forward(2)", 1, "one-board"), ("left()", 0, "other"), ("lft()", 0, "code")],
)
def test_the_board_that_fails_is_shown_and_the_mistake_is_named(text, board, mistake):
    answer, attempt = tried("loops-1", text)
    found = mistake_in(ladder()["loops-1"].mission, answer, attempt)
    assert (answer.code.board, found) == (board, mistake)


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("up(3)\nleft() # right()", 3),
        ("def hop():\n    up(); up()\nfor i in range(4):\n    hop()\nprint(1)", 4),
        ("while not (on_goal()):\n    forward ()", 2),
    ],
)
def test_each_call_that_is_written_counts_as_a_card(text, cost):
    assert cost_of(text) == cost


def test_a_hint_is_the_first_line_that_is_missing():
    hint = ladder()["loops-2"].mission.code_advice
    assert hint("while not obstacle_ahead( ):\n  forward()").say.endswith(": left()")
    assert "order" in hint("forward()\nleft()\nforward()\nwhile not obstacle_ahead():").say


@pytest.mark.parametrize(
    "saved",
    [
        b'forward()\ncollect()\nbackward()\nunload("a")\n',
        b"\xef\xbb\xbfif True:\r\n\tforward()\r\n    collect()\r\nbackward()\r\nunload()\r\n\r\n",
        "forward()\ncollect()\nbackward()\nunload(\u201cA\u201d) # Zoë".encode("utf-16"),
    ],
)
def test_the_command_runs_a_file_as_editors_save_it(capfd, tmp_path, saved):
    (path := tmp_path / "robo.py").write_bytes(saved)
    result = floorbots(capfd, "missions", "collect-1", "--code", path, "--json").json
    cards = ["forward", "collect", "backward", "unload a"]
    assert [result[it] for it in ("solved", "cards", "error")] == [True, cards, None]


def test_a_pupils_error_is_a_result_and_not_a_bad_file(capfd, tmp_path):
    (path := tmp_path / "robo.py").write_text("print('\\x1b[2J')\nright()\nrihgt()", "utf-8")
    result = floorbots(capfd, "missions", "arrows-1", "--code", path, "--json").json
    say = "I do not know rihgt. Did you mean right?"
    assert (result["solved"], result["error"]) == (False, {"line": 3, "say": say})
    plain = floorbots(capfd, "missions", "arrows-1", "--code", path)
    assert (plain.status, plain.out.splitlines()) == (0, ["[2J", "Cards: right", f"Line 3: {say}"])


def test_the_command_drives_a_robot_and_lists_the_missions_that_need_code(
    capfd, tmp_path, driven_to
):
    (path := tmp_path / "robo.py").write_text(ladder()["loops-2"].mission.best_code, "utf-8")
    result = floorbots(capfd, "missions", "loops-2", "--code", path, "--table", "sim", "--json")
    assert result.json["solved"] and driven_to[-1] == "C3"
    listed = floorbots(capfd, "missions", "--json").json["code_missions"]
    assert (len(listed), listed[0]) == (12, {"id": "loops-1", "stage": "loops"})


@pytest.fixture
def driven_to(monkeypatch):
    """The cells that robots were driven to."""
    cells, drive = [], Arranger.drive

    async def noted(self, name, cell, *more):
        await drive(self, name, cell, *more)
        cells.append(str(cell))

    monkeypatch.setattr(Arranger, "drive", noted)
    return cells


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["loops-9", "--code", "robo.py"], "no mission"),
        (["loops-1", "--code", "missing.py"], "no such file"),
        (["loops-1"], "Name a mission and a file"),
    ],
)
def test_the_command_names_what_is_wrong_with_its_arguments(capfd, arguments, cause):
    result = floorbots(capfd, "missions", *arguments)
    assert result.status == 2 and cause in result.err


@pytest.mark.parametrize("worker", ["missing", sys.executable], ids=["missing", "dies at once"])
def test_a_sandbox_that_cannot_start_is_not_blamed_on_the_child(
    capfd, tmp_path, monkeypatch, worker
):
    monkeypatch.setenv("MONTY_BIN", str(tmp_path / worker))
    monkeypatch.setattr("controller.coding.worker._pool", _pool.__wrapped__)
    (path := tmp_path / "robo.py").write_text("left()", "utf-8")
    result = floorbots(capfd, "missions", "loops-1", "--code", path)
    assert result.status == 3 and "IT department" in result.err


def test_the_console_opens_without_the_sandbox_and_python_runs_without_the_robots_code():
    for module, unwanted in ("play", "pydantic_monty"), ("mission_code", "scipy"):
        script = f"import sys, controller.cli.{module}; assert {unwanted!r} not in sys.modules"
        subprocess.run([sys.executable, "-c", script], check=True)


@pytest.fixture
def polygon():
    players = [{"name": "Ada"}, {"name": "Ben"}]
    return read_opening(document(game="polygon", level=3, players=players)).game


def test_a_seat_sees_nothing_of_what_another_has_laid_or_built(polygon):
    game, _ = polygon.step(Equip("Ben", ("laser", "laser")))
    game, _ = game.step(Programme("Ben", ("alpha", "wait")))
    view = view_of(game, "Ada")
    assert view == view_of(polygon, "Ada")
    assert (view["cell"], view["energy"], view["others"]["Ben"]["cell"]) == ("A1", 7, "F6")


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("return 'forward'", 2, "must return a list"),
        ("return ['forwad']", 2, "Did you mean 'forward'"),
        ("return ['left'] * 10_000", 2, "does not allow"),
        ("return view['secret']", 3, "not there"),
        ("while True: pass", 3, "never ends"),
        ("forward()", 3, "I do not know forward"),
    ],
)
def test_a_seats_function_that_fails_hands_in_nothing(polygon, body, line, words):
    answer = seat_answer(polygon, "Ada", f"\ndef play(view):\n    {body}")
    assert (answer.blocks, answer.complaint.line) == ((), line) and words in answer.complaint.say


def test_the_manuals_snippets_run(polygon):
    loop, decision, seat = re.findall(r"(?s)```python\n(.*?)```", MANUAL.read_text("utf-8"))
    assert [tried("loops-1", loop)[1].miss, tried("decisions-1", decision)[1].miss] == [None, None]
    answer = seat_answer(polygon, "Ada", seat)
    assert answer.blocks and answer.complaint is None

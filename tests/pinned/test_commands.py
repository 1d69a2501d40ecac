"""What the commands print, their exit statuses, and the journals that they write."""

import re

import pytest

from tests.pinned.expected import check, differences, recorded
from tests.pinned.user import User

EXAMPLES = [
    "easy-coding-basic",
    "easy-coding-challenge",
    "polygon-1",
    "polygon-2",
    "polygon-3",
    "polygon-computers",
    "polygon-deutsch",
    "program-people-mat",
    "program-people",
]

# Drawing the camera's pictures takes most of a simulated table's time, and these have no camera.
BLIND_MAT = """\
simulated: true
cameras: []
robots: {red: {model: root}, blue: {model: root}, green: {model: root}, yellow: {model: root}}
"""
BLIND_FLOOR = """\
simulated: true
cameras: []
mat: {size: 10x10, cell_mm: 305}
robots:
""" + "".join(f"  {it}: {{model: person}}\n" for it in ["red", "blue", "green", "gold", "purple"])

SHORT_GAMES = {
    "polygon": """\
game: polygon
rules: {max_rounds: 1, minutes: "7,5"}
board: {size: 3x3, items: {A2: [flower]}}
players: [{name: Ada, start: A1 north}, {name: Ben, start: B2 west}]
rounds: [{Ada: "forward, collect", Ben: left}]
""",
    "easy-coding": """\
game: easy-coding
rules: {target: 1}
board: {size: 3x3}
players: [{name: Ada}]
missions: [{start: A1, goal: B2}]
rounds: [{Ada: "up, right"}]
""",
    "program-people": """\
game: program-people
rules: {target: 1, free_cards: true}
board: {size: 4x4, platforms: [A3], obstacles: []}
players: [{name: Ada, start: A1 north}, {name: Ben, start: D4 west}]
rounds: [{Ada: "forward, place, left, left, left", Ben: "left, left, left, left, left"}]
""",
}


@pytest.fixture
def user(tmp_path):
    user = User(tmp_path)
    user.write("blind-mat.yaml", BLIND_MAT)
    user.write("blind-floor.yaml", BLIND_FLOOR)
    return user


def test_run_by_the_rules(user):
    commands = {it: [f"run {it}.yaml", f"run {it}.yaml --json"] for it in EXAMPLES}
    results = user.run_each([it for pair in commands.values() for it in pair])
    for example, pair in commands.items():
        check(f"run/{example}", {it: results[it] for it in pair})
    assert not user.home.exists()


def test_computers_play_on(user):
    players = "[{name: Ada, computer: strong}, {name: Ben, computer: weak}, {name: Cy}]"
    for game in SHORT_GAMES:
        user.write(f"{game}.yaml", f"game: {game}\nrules: {{max_rounds: 2}}\nplayers: {players}")
    check("autoplay", user.run_each([f"run {it}.yaml --autoplay --json" for it in SHORT_GAMES]))


@pytest.mark.long
def test_computers_play_a_whole_lesson(user):
    result = user.run("run polygon-computers.yaml --autoplay --json")
    result["out"]["events"] = [it for it in result["out"]["events"] if "programmes" in it]
    check("autoplay-lesson", result)


def test_solve(user):
    user.write("dealt.yaml", "game: easy-coding\nlevel: challenge\nseed: 3\nplayers: [{name: Ada}]")
    files = ["easy-coding-basic", "easy-coding-challenge", "dealt", "polygon-1"]
    commands = [f"solve {it}.yaml{flag}" for it in files for flag in ("", " --json")]
    check("solve", user.run_each(commands))


def test_help(user):
    names = "play run resume replay solve print detect read locate drive calibrate scan flash"
    commands = [f"{it} --help" for it in [*names.split(), "doctor", "shortcut", "bench"]]
    commands += ["missions --help", "report --help"]
    check("help", user.run_each(["--help", *commands]))


def test_commands_that_are_refused(user):
    user.write("damaged.jsonl", '{"format": "floorbots-journal", "version": 1}\n')
    user.write("newer.jsonl", '{"format": "floorbots-journal", "version": 99}\n')
    user.write("one-robot.yaml", "simulated: true\nrobots: {blue: {model: root}}")
    commands = [
        "dance",
        "run",
        "run missing.yaml",
        "run table-simulated.yaml",
        "run polygon-1.yaml --pace slow",
        "run polygon-1.yaml --record film.mp4",
        "run polygon-1.yaml --table missing",
        "run polygon-1.yaml --table polygon-2.yaml",
        "run polygon-1.yaml --table one-robot.yaml",
        "run polygon-1.yaml --table blind-mat.yaml --record film.mp4",
        "run polygon-1.yaml --table sim --record film.txt",
        "run easy-coding-basic.yaml --table one-robot.yaml",
        "run program-people.yaml --table table-simulated.yaml",
        "resume",
        "resume missing.jsonl",
        "resume damaged.jsonl",
        "replay",
        "replay newer.jsonl",
        "replay polygon-1.yaml",
        "replay --export out.yaml --table sim",
        "drive pink stop --table table-simulated.yaml",
        "drive red jump --table table-simulated.yaml",
        "drive red 'forward 9000' --table table-simulated.yaml",
        "drive red left -90 --table table-simulated.yaml",
        "drive red 'forward 100' --table blind-floor.yaml",
        "calibrate pink --table table-simulated.yaml",
        "calibrate --flip --table table-simulated.yaml",
        "calibrate --table blind-mat.yaml",
        "calibrate --table blind-floor.yaml",
        "print polygon-1.yaml",
        "print polygon-1.yaml --dry-run --robots tank",
        "print polygon-1.yaml --dry-run --layout tiles --cell-mm 5",
        "print polygon-1.yaml --dry-run --robots root --table table-simulated.yaml",
    ]
    check("refused", user.run_each(commands))


@pytest.mark.parametrize(
    ("example", "table"),
    [
        pytest.param("polygon-3", "blind-mat", marks=pytest.mark.long),
        pytest.param("easy-coding-challenge", "blind-mat", marks=pytest.mark.long),
        ("program-people", "blind-floor"),
    ],
)
def test_run_resume_and_replay_on_a_table(user, example, table):
    ran = user.run(f"run {example}.yaml --table {table}.yaml")
    journal, path = user.journal(), user.journal_path()
    lines = path.read_bytes().splitlines(keepends=True)
    user.write("half.jsonl", b"".join(lines[: len(lines) // 2]))
    path.write_bytes(b"".join(lines[:-4]) + lines[-4][:20])  # as a crash leaves it

    as_json = ["resume half.jsonl --json", "resume half.jsonl --json ", "replay --json"]
    as_json += [f"replay --json --table {table}.yaml --pace together", "run out.yaml --json"]
    exports = ["replay --export out.yaml", "replay --export out.yaml --json"]
    results = user.run_each(["resume", "resume --json", "replay", *exports, *as_json])
    for command in as_json:
        _same_as_by_the_rules(example, results[command].pop("out"))
    assert user.journal() == journal
    exported = (user.folder / "out.yaml").read_text(encoding="utf-8").splitlines()
    pins = {"run": ran, "journal": journal, **results, "out.yaml": user.anywhere(exported)}
    check(f"table/{example}", pins)


@pytest.mark.parametrize(
    "game",
    [
        "polygon",
        pytest.param("easy-coding", marks=pytest.mark.long),
        pytest.param("program-people", marks=pytest.mark.long),
    ],
)
def test_a_short_run_under_the_simulated_camera(user, game):
    user.write("game.yaml", SHORT_GAMES[game])
    check(f"sim/{game}", {"run": user.run("run game.yaml --table sim"), "journal": user.journal()})


@pytest.mark.long
@pytest.mark.parametrize(
    ("example", "pace"),
    [
        ("polygon-2", "together"),
        ("easy-coding-basic", "turns"),
        ("program-people-mat", "turns"),
    ],
)
def test_an_example_under_the_simulated_camera(user, example, pace):
    result = user.run(f"run {example}.yaml --table sim --pace {pace} --json")
    _same_as_by_the_rules(example, result.pop("out"))
    check(f"sim/example-{example}", {"run": result, "journal": user.journal()})


def test_drive_and_calibrate(user):
    """Figures that the simulator's noise decides are left out."""
    results = user.run_each(
        [
            "drive red 'forward 160' 'left 90' stop --table table-simulated.yaml",
            "drive blue 'backward 100' 'right 45' --table table-simulated.yaml",
            "calibrate blue --table table-simulated.yaml --json",
            "calibrate red --flip --table table-simulated.yaml",
        ]
    )
    check("drive-and-calibrate", _without_measurements(results))


@pytest.mark.long
def test_calibrate_two_makes(user):
    result = user.run("calibrate red blue --table table-simulated.yaml")
    check("calibrate-two-makes", _without_measurements(result))


def _same_as_by_the_rules(example, printed):
    pinned = recorded(f"run/{example}")[f"run {example}.yaml --json"]["out"]
    assert list(differences(pinned, printed)) == []


def _without_measurements(value):
    if isinstance(value, dict):
        return {key: _without_measurements(it) for key, it in value.items()}
    if isinstance(value, list):
        return [_without_measurements(it) for it in value]
    if isinstance(value, str) and not re.match(r"\w+: (forward|backward|left|right) ", value):
        return re.sub(r"-?\d+(\.\d+)?", "<number>", value)
    return "<number>" if isinstance(value, float) else value

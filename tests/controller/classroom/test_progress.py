"""A class's file, a lesson with it, and the report that comes of both."""

import csv
import io
import json
from datetime import UTC, date, datetime

import pytest

from controller.classroom.lesson import Lesson
from controller.classroom.mission import Answer
from controller.classroom.mistakes import Mistake
from controller.classroom.report import report
from controller.classroom.school_class import SchoolClass
from controller.core.errors import RuleError
from controller.printing.report_csv import report_csv
from controller.storage.class_file import HintGiven, Try, new_class_path
from controller.storage.errors import FileError
from tests.support.command import floorbots
from tests.support.queues import lesson_of

ADA, BEN, CLEO = range(3)


@pytest.fixture
def lesson(nothing_of_the_users):
    return lesson_of(["Ada", "Ben", "Cleo"], new_class_path("3b"))


def at_a_tablet(lesson, *children):
    lesson.sit_down(f"tablet {children}", children, online=())
    return lesson.workplace_of(children[0])


def solve(lesson, workplace):
    return lesson.note_try(workplace, workplace.rung, workplace.rung.mission.best, None)


def miss(lesson, workplace, *cards, mistake=Mistake.ONE_TOO_FEW):
    lesson.write(workplace, Answer(cards))
    lesson.note_try(workplace, workplace.rung, workplace.answer, mistake)


def next_week(lesson):
    return Lesson(SchoolClass.read(lesson.school_class.path))


def test_next_week_a_child_goes_on_where_they_stopped_with_their_last_cards(lesson):
    ada, ben = at_a_tablet(lesson, ADA), at_a_tablet(lesson, BEN)
    solve(lesson, ada)
    miss(lesson, ben, "up")
    later = next_week(lesson)
    assert at_a_tablet(later, ADA).rung.id == "arrows-2"
    assert (at_a_tablet(later, BEN).rung.id, later.workplace_of(BEN).answer.cards) == (
        "arrows-1",
        ("up",),
    )


def test_a_new_child_with_a_deleted_childs_id_is_not_called_in_their_place(lesson):
    lesson.rename(CLEO, "Clio")
    lesson.rename(BEN, "Benji")
    lesson.remove(CLEO)
    (dev,) = lesson.add(["Dev"])
    assert dev.id == CLEO
    assert [lesson.whose_turn(["Ben", "Cleo"], round) for round in (1, 2)] == ["Benji", "Cleo"]


def test_a_function_that_was_built_is_there_next_week(lesson):
    ada = at_a_tablet(lesson, ADA)
    lesson.open(ada, "functions-1")
    solve(lesson, ada)
    later = next_week(lesson)
    later.open(again := at_a_tablet(later, ADA), "functions-1")
    assert again.answer == ada.rung.mission.best


def test_both_of_a_pair_earn_the_stars_and_a_worse_answer_takes_none_away(lesson):
    pair = at_a_tablet(lesson, ADA, BEN)
    assert solve(lesson, pair) == 3
    assert lesson.note_try(pair, pair.rung, Answer(("up", "right", "right", "down")), None) == 2
    assert [next_week(lesson).stars([it], "arrows-1") for it in (ADA, BEN, CLEO)] == [3, 3, 0]


def test_running_the_same_cards_again_is_not_another_try(lesson):
    ada = at_a_tablet(lesson, ADA)
    for _ in range(3):
        miss(lesson, ada, "right")
        lesson.note_hint(ada)
    result = report(lesson.school_class)[ADA].stages["arrows"]
    assert (result.tries, result.hints, ada.misses) == (1, 1, 1)


def test_a_name_is_at_one_tablet_unless_that_one_has_gone(lesson):
    lesson.sit_down("first", [ADA, BEN], online=())
    lesson.write(lesson.workplace_of(ADA), Answer(("up",)))
    with pytest.raises(RuleError, match="Ben is already at another tablet"):
        lesson.sit_down("second", [BEN], online={"first"})
    lesson.sit_down("second", [BEN], online=())
    assert (list(lesson.workplaces), lesson.workplace_of(BEN).answer.cards) == (["second"], ("up",))


def test_a_stage_that_the_teacher_picks_holds_until_it_is_solved(lesson):
    ada, ben = at_a_tablet(lesson, ADA), at_a_tablet(lesson, BEN)
    lesson.assign("turns", [ADA, CLEO])
    places = [it.rung.id for it in (ada, ben, at_a_tablet(lesson, CLEO))]
    assert places == ["turns-1", "arrows-1", "turns-1"]
    with pytest.raises(RuleError):
        lesson.open(ada, "arrows-1")
    for _ in range(6):
        solve(lesson, ada)
        lesson.open(ada, lesson.next_rung(ada).id)
    assert (ada.rung.id, lesson.required_stage([ADA])) == ("mend-1", None)


def test_a_deleted_child_leaves_no_trace_and_a_new_one_inherits_nothing(lesson):
    miss(lesson, at_a_tablet(lesson, CLEO), "up", "up")
    solve(lesson, at_a_tablet(lesson, ADA))
    lesson.remove(CLEO)
    path = lesson.school_class.path
    assert [it.name for it in path.parent.iterdir()] == [path.name]
    assert b"Cleo" not in path.read_bytes() and b'"up"' not in path.read_bytes()
    (dario,) = lesson.school_class.add(["Dario", "ada"])
    assert [next_week(lesson).stars([it], "arrows-1") for it in (ADA, dario.id)] == [3, 0]


def test_a_crash_at_any_byte_of_a_try_loses_only_that_try(lesson):
    solve(lesson, at_a_tablet(lesson, ADA))
    path = lesson.school_class.path
    before = len(path.read_bytes())
    solve(lesson, at_a_tablet(lesson, BEN))
    whole = path.read_bytes()
    for end in range(before, len(whole) + 1):
        path.write_bytes(whole[:end])
        later = next_week(lesson)
        solve(later, at_a_tablet(later, CLEO))
        stars = [next_week(lesson).stars([it], "arrows-1") for it in (ADA, BEN, CLEO)]
        assert stars == [3, 3 if end >= len(whole) - 1 else 0, 3]


def test_a_file_that_notepad_has_saved_again_is_read(lesson):
    solve(lesson, at_a_tablet(lesson, ADA))
    path = lesson.school_class.path
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert next_week(lesson).stars([ADA], "arrows-1") == 3


@pytest.mark.parametrize(
    ("change", "line", "cause"),
    [
        (lambda it: it.replace(b'"version": 1', b'"version": 2'), 1, "Update floorbots"),
        (lambda it: b"Ada\nBen\n", 1, "not a class"),
        (lambda it: b"", 1, "not a class"),
        (lambda it: it.replace(b'"stars":3', b'"stars":9'), 2, "Delete that line"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_and_left_alone(lesson, change, line, cause):
    solve(lesson, at_a_tablet(lesson, ADA))
    path = lesson.school_class.path
    path.write_bytes(damaged := change(path.read_bytes()))
    with pytest.raises(FileError, match=cause) as refusal:
        next_week(lesson)
    assert (refusal.value.line, path.read_bytes()) == (line, damaged)


def test_a_try_that_cannot_be_saved_is_not_counted(lesson):
    ada = at_a_tablet(lesson, ADA)
    lesson.school_class.path.unlink()
    with pytest.raises(FileError, match="cannot be saved"):
        solve(lesson, ada)
    assert lesson.stars([ADA], "arrows-1") == 0


def two_weeks(school_class):
    def tried(day, mission, stars, mistake=None):
        at = datetime(2027, 1, day, 10, tzinfo=UTC)
        return Try(child=ADA, at=at, mission=mission, cards=(), stars=stars, mistake=mistake)

    school_class.note(
        [
            tried(5, "turns-1", 3),
            tried(5, "turns-2", 0, "other"),
            tried(5, "turns-2", 0, "other"),
            tried(5, "turns-2", 0, "left-for-right"),
            tried(12, "turns-2", 2),
            HintGiven(child=ADA, mission="turns-3", at=datetime(2027, 1, 12, 10, tzinfo=UTC)),
            tried(12, "turns-3", 3),
            tried(12, "of-a-later-release-1", 3),
        ]
    )


@pytest.mark.parametrize(
    ("week", "expected"),
    [
        (None, (3, 3, 1, 8, 1, "left-for-right")),
        (date(2027, 1, 4), (2, 1, 1, 3, 0, "left-for-right")),
        (date(2027, 1, 11), (2, 2, 0, 5, 1, None)),
    ],
)
def test_the_report_counts_a_first_try_only_once_and_never_after_a_hint(lesson, week, expected):
    two_weeks(lesson.school_class)
    it = report(lesson.school_class, week)[ADA].stages["turns"]
    assert (it.tried, it.solved, it.first_try, it.stars, it.hints, it.usual_mistake) == expected


def test_the_command_writes_a_row_for_each_child(lesson, capfd, tmp_path):
    two_weeks(lesson.school_class)
    result = floorbots(capfd, "report", "3B", "--out", tmp_path / "3b.csv")
    ada, ben, _ = csv.DictReader(io.StringIO((tmp_path / "3b.csv").read_text("utf-8-sig")))
    assert (result.status, ada["Child"], ada["Days"], ada["Last day"]) == (
        0,
        "Ada",
        "2",
        "2027-01-12",
    )
    assert (ada["Turning: Stars"], ada["Turning: Usual mistake"]) == ("8", "Left for right")
    assert (ben["Turning: Stars"], ben["Last day"]) == ("0", "")


@pytest.mark.parametrize(
    ("name", "out", "cause"),
    [("3c", "a.csv", "3b"), ("3b", "a.xlsx", ".csv"), ("3b", "folder.csv", "cannot be written")],
)
def test_the_command_names_what_is_wrong(lesson, capfd, tmp_path, name, out, cause):
    (tmp_path / "folder.csv").mkdir()
    result = floorbots(capfd, "report", name, "--out", tmp_path / out)
    assert result.status == 2 and cause in result.err


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("de", ";")])
def test_names_stay_text_in_a_spreadsheet(language, delimiter):
    names = ["=1+1", "+Ada", "-Ben", "@Cleo", "007", "3/4", 'Jo "J", Jr;', "Zoë"]
    content = report_csv(report(lesson_of(names).school_class), language)
    _, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter)
    assert [it[0] for it in rows] == [f"'{it}" for it in names[:6]] + names[6:]
    assert content.startswith(b"\xef\xbb\xbf")


def test_the_file_begins_with_its_format_and_version(lesson):
    header = json.loads(lesson.school_class.path.read_bytes().splitlines()[0])
    assert (header["format"], header["version"]) == ("floorbots-class", 1)
    assert header["children"][BEN] == {"id": 1, "name": "Ben", "picture": 1}

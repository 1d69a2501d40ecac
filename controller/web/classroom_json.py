"""Missions, the class and the robots' queue, as the API gives them."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from controller.classroom.ladder import Rung, rungs_of, stages
from controller.classroom.lesson import Lesson, Workplace
from controller.classroom.mission import ROBO, Answer, Attempt, Miss, Mission, PupilCode
from controller.classroom.report import ReportRow, StageResult
from controller.classroom.robot_queue import QueuedRun, RobotQueue
from controller.core.notation import as_json
from controller.core.phrase import phrase_json
from controller.core.seat_colours import colour_of_picture
from controller.engine.events import Moved, TurnBegan, Turned
from controller.engine.game import Game
from controller.engine.shown_board import ShownBoard
from controller.storage.class_file import Pupil
from controller.web.classroom import Classroom, Spotlight
from controller.web.game_json import board_json, draft_json, event_json

Json = dict[str, Any]


@cache
def ladder_json() -> list[Json]:
    return [
        {
            "stage": it.name,
            "title": phrase_json(it.title),
            "task": phrase_json(it.task),
            "on_paper": phrase_json(it.on_paper),
            "sprite": it.sprite,
            "missions": [rung.id for rung in rungs_of(it.name)],
        }
        for it in stages().values()
    ]


def pupil_json(pupil: Pupil) -> Json:
    looks = {"colour": colour_of_picture(pupil.picture), "emblem": pupil.picture}
    return {"id": pupil.id, "name": pupil.name, **looks}


def children_json(lesson: Lesson, children: Sequence[int]) -> list[Json]:
    return [pupil_json(lesson.school_class.pupils[it]) for it in children]


# One mission


def opening_json(mission: Mission, *, revealed: bool = False) -> Json:
    """Its board, with the robot on its start."""
    return _board_json(mission, _first_board(mission, mission.plan.game), revealed=revealed)


def _first_board(mission: Mission, game: Game) -> ShownBoard:
    board = ShownBoard(game)
    board.places[ROBO] = mission.start
    return board


def _board_json(mission: Mission, board: ShownBoard, *, revealed: bool) -> Json:
    game = board_json(mission.plan, board)
    hidden = [*mission.hidden]
    if mission.asks_for_cell and not revealed:
        hidden += mission.hidden_until_found
        game["mission"] = None
    piles = game["features"].items()
    left = {cell: [it for it in pile if it["kind"] not in hidden] for cell, pile in piles}
    return game | {"features": {cell: pile for cell, pile in left.items() if pile}}


def scenes_json(
    mission: Mission, answer: Answer, attempt: Attempt, *, revealed: bool = True
) -> Iterator[Json]:
    """The board after each happening, with the card that runs and the block inside it."""
    mission = mission.board_of(answer)
    board = _first_board(mission, attempt.first)
    for event, slot in attempt.happenings:
        board.show(event)
        inner = board.running.inner if board.running else None
        yield {
            "game": _board_json(mission, board, revealed=revealed),
            "is_acted": isinstance(event, Moved | Turned) or event.cue is not None,
            "slot": slot,
            "line": answer.code and answer.code.lines[slot - 1],
            "inner": inner and {"of": inner[0], "slot": inner[1]},
            "entry": None if isinstance(event, TurnBegan) else event_json(event),
        }


def verdict_json(mission: Mission, answer: Answer, attempt: Attempt) -> Json:
    miss = attempt.miss
    return {
        "stars": 0 if miss else mission.stars(answer),
        "say": miss and phrase_json(miss.say),
        "slot": miss and miss.slot,
        "cost": mission.cost(answer),
        "best": mission.cost(mission.best),
        "code": answer.code and _code_json(answer.code, miss),
    }


def _code_json(code: PupilCode, miss: Miss | None) -> Json:
    about = {"line": code.line_of(miss), "board": code.board, "printed": code.printed}
    return about | {"works_elsewhere": bool(miss) and code.works_elsewhere}


@cache
def _python_json(mission: Mission) -> Json:
    return {
        "only": mission.best_code is not None,
        "commands": mission.commands,
        "senses": list(mission.senses(())),
        "boards": [opening_json(it) for it in mission.boards] if mission.other_boards else [],
    }


@lru_cache(maxsize=200)  # for every device, at every change
def you_json(rung: Rung, answer: Answer) -> Json:
    return draft_json(ROBO, rung.mission.draft(answer)) | {"ready": False, "sealed": False}


def task_of(workplace: Workplace) -> str:
    """Names what a device is writing, so that a late edit cannot land in the next mission."""
    return " ".join(map(str, [workplace.rung.id, *workplace.children]))


def workplace_state(classroom: Classroom, workplace: Workplace) -> Json:
    """The keys that a device has in place of the game's, but for `you`."""
    lesson, children, rung = classroom.lesson, workplace.children, workplace.rung
    pupils = children_json(lesson, children)
    tried = lesson.school_class.progress[children[0]].stars
    following = lesson.next_rung(workplace)
    mission = {
        "id": rung.id,
        "stage": rung.stage.name,
        "children": pupils,
        "asks_for_cell": rung.mission.asks_for_cell,
        "given": rung.mission.given,
        "python": _python_json(rung.mission),
        "note": rung.mission.note and phrase_json(rung.mission.note),
        "best": rung.mission.cost(rung.mission.best),
        "stars": {it: stars for it in tried if (stars := lesson.stars(children, it))},
        "required_stage": lesson.required_stage(children),
        "next": following and following.id,
        "queue": classroom.queue and _place_in_queue(classroom.queue, children),
    }
    return {
        "mission": mission,
        "match": {"id": task_of(workplace), "phase": "programming"},
        "game": opening_json(rung.mission),
        "seats": [{"player": ROBO, "colour": pupils[0]["colour"], "emblem": pupils[0]["emblem"]}],
    }


def _place_in_queue(queue: RobotQueue, children: Collection[int]) -> Json:
    def is_theirs(run: QueuedRun) -> bool:
        return not set(run.children).isdisjoint(children)

    place = next((n for n, it in enumerate(queue.waiting, start=1) if is_theirs(it)), None)
    return {"place": place, "running": bool(queue.running and is_theirs(queue.running.queued))}


def worksheet_json(rung: Rung) -> Json:
    mission = rung.mission
    return {
        "id": rung.id,
        "game": opening_json(mission),
        "solved_game": opening_json(mission, revealed=True),
        "asks_for_cell": mission.asks_for_cell,
        "you": you_json(rung, Answer(mission.given)),
        "answer": you_json(rung, Answer(mission.best.cards, mission.best.preparation)),
        "python": _python_json(mission),
        "best_code": mission.best_code,
        "note": mission.note and phrase_json(mission.note),
        "cell": as_json(mission.best.cell),
        "best": mission.cost(mission.best),
    }


# The class


def classroom_json(classroom: Classroom, online: Collection[str]) -> tuple[Json, Json]:
    """For any device, and for the facilitator. `online` has the digests of connected devices."""
    lesson = classroom.lesson
    school_class = lesson.school_class
    at = {id: (device, it) for device, it in lesson.workplaces.items() for id in it.children}
    children, details = [], []
    for id, pupil in school_class.pupils.items():
        device, workplace = at.get(id, ("", None))
        if workplace or school_class.name:
            children.append(pupil_json(pupil) | {"online": device in online})
            details.append(children[-1] | _details(lesson, id, workplace))
    public = {"name": school_class.name, "frozen": lesson.frozen}
    note = classroom.interrupted
    return public | {"children": children if school_class.name else []}, public | {
        "children": details,
        "classes": classroom.classes,
        "stage_for_all": lesson.stage_for_all,
        "interrupted": note and {"queue": note.queue is not None},
    }


def _details(lesson: Lesson, id: int, workplace: Workplace | None) -> Json:
    progress = lesson.school_class.progress[id]
    return {
        "absent": id in lesson.absent,
        "stage": lesson.required_stage([id]),
        "stars": progress.stars.total(),
        "turns": progress.turns,
        "runs": lesson.runs[id],
        "work": workplace
        and {
            "mission": workplace.rung.id,
            "solved": progress.stars[workplace.rung.id] > 0,
            "misses": workplace.misses,
            "since_s": round(workplace.since_s),
        },
    }


def _answer_json(lesson: Lesson, shown: Spotlight | QueuedRun) -> Json:
    return {
        "children": children_json(lesson, shown.children),
        "mission": shown.rung.id,
        "you": you_json(shown.rung, Answer() if shown.answer.code else shown.answer),
        "code": shown.answer.code and shown.answer.code.text,
    }


def spotlight_json(lesson: Lesson, shown: Spotlight) -> Json:
    game, scenes, verdict = _played(shown.rung, shown.answer)
    about = {"seq": shown.seq, "runs": shown.runs, "scenes": scenes, "verdict": verdict}
    board = game if shown.runs else opening_json(shown.rung.mission.board_of(shown.answer))
    return _answer_json(lesson, shown) | about | {"game": board}


@lru_cache(maxsize=4)
def _played(rung: Rung, answer: Answer) -> tuple[Json, list[Json], Json]:
    mission = rung.mission
    attempt = mission.attempt(answer)
    scenes = list(scenes_json(mission, answer, attempt))
    game = opening_json(mission.board_of(answer), revealed=True)
    return game, scenes, verdict_json(mission, answer, attempt)


def queue_json(classroom: Classroom, queue: RobotQueue) -> Json:
    lesson, running = classroom.lesson, None
    if run := queue.running:
        game, scenes, verdict = _played(run.queued.rung, run.queued.answer)
        shown = scenes[: run.shown]
        running = _answer_json(lesson, run.queued) | {
            "id": run.queued.id,
            "robot": run.robot,
            "scene": shown[-1] if shown else {"game": game, "slot": None, "inner": None},
            "story": [
                it["entry"] | {"seq": f"{run.queued.id} {n}"}
                for n, it in enumerate(shown)
                if it["entry"]
            ],
            "verdict": verdict if run.is_over else None,
        }
    return {
        "table": classroom.queue_table,
        "paused": queue.controls.paused,
        "stopped": queue.controls.stopped,
        "speed": queue.controls.speed,
        "running": running,
        "waiting": [
            {"id": it.id, "children": children_json(lesson, it.children), "mission": it.rung.id}
            for it in queue.waiting
        ],
    }


def report_row_json(row: ReportRow) -> Json:
    def result_json(it: StageResult) -> Json:
        counts = {key: getattr(it, key) for key in ("tried", "solved", "first_try", "stars")}
        mistake = it.usual_mistake
        about = {"mistake": mistake, "say": mistake and phrase_json(mistake.words)}
        return counts | {"tries": it.tries, "hints": it.hints} | about

    results = {name: result_json(it) for name, it in row.stages.items()}
    return pupil_json(row.pupil) | {"days": len(row.days), "stages": results}

"""`floorbots missions` and `floorbots report`."""

from pathlib import Path

from controller.classroom.ladder import ladder, rungs_of, stages
from controller.classroom.report import report
from controller.classroom.school_class import SchoolClass
from controller.cli.exits import BAD_INPUT, Failure
from controller.cli.output import say, say_json
from controller.core.errors import quoted, unknown
from controller.storage.class_file import class_names, classes_folder, find_class
from controller.storage.writing import write_whole


def list_missions(as_json: bool) -> None:
    if as_json:
        missions = [
            {"id": it.id, "stage": it.stage.name, "game": it.mission.game_file()}
            for it in ladder().values()
            if not it.mission.best_code
        ]
        in_code = (it for it in ladder().values() if it.mission.best_code)
        code_missions = [{"id": it.id, "stage": it.stage.name} for it in in_code]
        say_json({"missions": missions, "code_missions": code_missions})
        return
    for name, stage in stages().items():
        say(f"{stage.title} ({stage.missions[0].plan.game_type.title})")
        for rung in rungs_of(name):
            mission = rung.mission
            boards, cost = len(mission.boards), mission.cost(mission.best)
            about = f"{boards} boards, {cost} calls" if mission.best_code else f"{cost} cards"
            say(f"  {rung.id:<12} {mission.plan.game.size}, {about}")


def write_report(name: str, out: Path, language: str) -> None:
    from controller.printing.report_csv import report_csv

    if (path := find_class(name)) is None:
        if names := class_names():
            raise Failure(BAD_INPUT, unknown(name, "a saved class", names))
        cure = "Add one in the console, under Class."
        raise Failure(BAD_INPUT, f"There is no class {quoted(name)} in {classes_folder()}. {cure}")
    if out.suffix.lower() != ".csv":
        raise Failure(BAD_INPUT, f"{out}: A report is a CSV file. End its name with .csv.")
    rows = report(SchoolClass.read(path))
    try:
        write_whole(out, report_csv(rows, language))
    except OSError as error:
        cure = "Close any program that has it open, or name another file."
        raise Failure(BAD_INPUT, f"{out} cannot be written ({error.strerror}). {cure}") from None
    say(f"The progress of {len(rows)} children is in {out}")

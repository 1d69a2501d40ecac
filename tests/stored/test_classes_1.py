"""A class as version 1 of its format has it. Never change its file: add another folder."""

import os
import shutil
from pathlib import Path

from tests.support.console import running_console


def test_a_class_opens_with_its_progress_and_a_childs_last_answer():
    stored = Path(__file__).with_name("classes-1")
    shutil.copytree(stored, Path(os.environ["FLOORBOTS_HOME"]), copy_function=shutil.copyfile)
    with running_console() as console:
        console.teacher.send("class-open", name="3b")
        children = console.teacher.now()["classroom"]["children"]
        rows = console.teacher.send("class-report")["rows"]
        noah = console.line(code=console.code)
        noah.send("missions-join", children=[13])
        noah.send("mission-open", mission="functions-1")
        assert noah.now()["you"]["alpha"] == ["forward", "forward", "right"]
        assert noah.send("mission-try")["verdict"]["stars"] == 3
    assert [(it["name"], it["stars"], it["turns"]) for it in children] == [
        ("Dario", 0, 0),
        ("Noah", 6, 0),
        ("Zoë", 0, 1),
    ]
    assert (rows[0]["stages"]["arrows"]["tries"], rows[1]["stages"]["functions"]["hints"]) == (3, 1)

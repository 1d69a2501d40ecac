"""`floorbots locate`: where the robots are in a picture or a video."""

from pathlib import Path
from typing import Any

from calibration.mat import Mat
from calibration.pose import Pose
from controller.cli.exits import BAD_INPUT, Failure
from controller.cli.look import frames
from controller.cli.output import say, say_json
from controller.core.grid import Cell, Facing, Size
from controller.motion.track import body_pose
from controller.storage.table_calibrations import TableCalibrations
from controller.storage.table_file import load_table
from controller.storage.table_store import find_table
from vision.tracker import Tracker

_FRAME_S = 1 / 30  # only for predicting where tags will be


def locate_robots(path: Path, table_path: Path, as_json: bool) -> None:
    table = load_table(find_table(table_path))
    tracker = Tracker(table.mat, {name: it.tag for name, it in table.robots.items() if it.tag})
    known = TableCalibrations(table)
    mounts = {name: known.mount_of(it) for name, it in table.robots.items()}
    fitted, located, problem = False, False, None
    for frame, image in enumerate(frames(path, grey=True)):
        snapshot = tracker.track(image, frame * _FRAME_S)
        fitted, problem = fitted or snapshot.model is not None, snapshot.problem
        located |= bool(snapshot.sightings)
        robots = {
            name: _describe(body_pose(snapshot.sightings[name], mounts[name]), table.mat)
            for name in table.robots
            if name in snapshot.sightings
        }
        if as_json:
            say_json({"frame": frame, "robots": robots})
        else:
            say(f"Frame {frame}: {'; '.join(map(_in_words, robots.items())) or 'no robots seen'}")
    if not fitted or (problem and not located):
        raise Failure(BAD_INPUT, f"{path}: {problem}")


def _describe(pose: Pose, mat: Mat) -> dict[str, Any]:
    cell = Cell(*mat.cell_under(pose))
    return {
        "x_mm": round(pose.x_mm, 1),
        "y_mm": round(pose.y_mm, 1),
        "heading_deg": round(pose.heading_deg, 1) % 360,
        "cell": str(cell) if Size(mat.columns, mat.rows).holds(cell) else None,
        "facing": Facing.nearest(pose.heading_deg).value,
    }


def _in_words(robot: tuple[str, dict[str, Any]]) -> str:
    name, it = robot
    where = f"on {it['cell']}" if it["cell"] else "off the grid"
    numbers = f"{it['x_mm']:.0f}, {it['y_mm']:.0f} mm, {it['heading_deg']:.0f} degrees"
    return f"{name} {where} facing {it['facing']} ({numbers})"

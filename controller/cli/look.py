"""`floorbots detect`, and the pictures that commands read from files."""

from collections.abc import Iterator
from pathlib import Path

from controller.cli.exits import BAD_INPUT, Failure
from controller.cli.output import say, say_json
from vision.detector import Detection, mirror_px
from vision.errors import CameraError
from vision.search import Search
from vision.sightings import Image
from vision.sources import read_frames


def detect_tags(path: Path, as_json: bool) -> None:
    image = next(frames(path, grey=True))
    found, mirrored = Search().either_way(image)
    if mirrored:
        found = [Detection(it.tag, mirror_px(it.corners, image.shape[1])) for it in found]
    found.sort(key=lambda it: it.tag)
    if as_json:
        tags = [{"id": it.tag, "corners": it.corners.round(2).tolist()} for it in found]
        say_json({"tags": tags} | ({"mirrored": True} if mirrored else {}))
        return
    if mirrored:
        say("The picture is mirrored. floorbots reads it all the same.")
    for it in found:
        x_px, y_px = it.corners.mean(axis=0)
        say(f"Tag {it.tag} at pixel {x_px:.0f}, {y_px:.0f}")
    if not found:
        say("No tags. Check that they are tag36h11, sharp, and 28 pixels wide or more.")


def frames(path: Path, *, grey: bool = False) -> Iterator[Image]:
    try:
        yield from read_frames(path, grey=grey)
    except CameraError as error:
        raise Failure(BAD_INPUT, str(error)) from None

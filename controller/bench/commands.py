"""What whole commands cost, each in a process of its own, with its start and its decoding."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import cv2
import numpy as np
import psutil

from calibration.label import label_on
from controller.bench import lesson
from controller.bench.client import ConsoleProcess
from controller.bench.figure import Figure, Unmeasurable, at_most, at_most_times, losing_at_most
from controller.bench.tracking import GOOD, MAT, TAGS, film, pose_at
from simulators import optics
from vision.detector import Detector, to_grey
from vision.sources import read_frames

_GLANCE_S = 0.01
_FILM_FRAMES, _BASELINE_EVERY = 270, 10  # ten seconds, with the frames before the robots set off
_PHOTOGRAPH_PX, _GRAIN_LEVELS = (8000, 6000), 10
_DECODE = "import cv2, sys; cv2.imread(sys.argv[1])"
# On two cores, where the baselines take 0.3 and 0.45 s: half of commit 45f8705's CPU, and 2 s.
_RUN_TIMES, _RECORDED_TIMES, _DETECT_TIMES = 13.0, 28.0, 4.5


class _Cost(NamedTuple):
    cpu_s: float
    memory_mb: float
    printed: list[str]


def measure(*, quick: bool) -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        for part in _locating, _running, _detecting:
            yield from part(_Commands(Path(name), runs=1 if quick else 3))


class _Commands(NamedTuple):
    folder: Path
    runs: int

    def file(self, name: str, keys: dict[str, Any]) -> str:
        (self.folder / name).write_text(json.dumps(keys), encoding="utf-8")
        return str(self.folder / name)

    def floorbots(self, *arguments: str | Path) -> _Cost:
        return self.python("-m", "floorbots", *arguments)

    def python(self, *arguments: str | Path) -> _Cost:
        """The median run."""
        return sorted(self._once(arguments) for _ in range(self.runs))[self.runs // 2]

    def _once(self, arguments: tuple[str | Path, ...]) -> _Cost:
        output, cpu_s, memory_mb = self.folder / "output", 0.0, 0.0
        home = {**os.environ, "FLOORBOTS_HOME": str(self.folder)}
        with (
            output.open("wb") as file,
            subprocess.Popen([sys.executable, *arguments], stdout=file, env=home) as process,
        ):
            while process.poll() is None:
                with suppress(psutil.Error):  # it has just ended
                    usage = ConsoleProcess("", process.pid).usage()
                    cpu_s, memory_mb = max(cpu_s, usage.cpu_s), max(memory_mb, usage.memory_mb)
                time.sleep(_GLANCE_S)
        if process.returncode:
            raise Unmeasurable(f"'python {' '.join(map(str, arguments))}' failed.")
        return _Cost(cpu_s, memory_mb, output.read_text(encoding="utf-8").splitlines())


def _locating(commands: _Commands) -> Iterator[Figure]:
    """The baseline is spared its start, and searches only some frames, which stand for all."""
    _, shown, jpegs = zip(*film(GOOD, _FILM_FRAMES), strict=True)
    video = commands.folder / "film.mjpeg"
    video.write_bytes(b"".join(jpegs))
    robots = {name: {"model": "mbot", "tag": tag.tag} for name, tag in TAGS.items()}
    mat = {"size": f"{MAT.columns}x{MAT.rows}", "cell_mm": MAT.cell_mm}
    table = commands.file("table.yaml", {"mat": mat, "robots": robots})
    cost = commands.floorbots("locate", video, "--table", table, "--json")
    located = (json.loads(line)["robots"] for line in cost.printed)
    ours = [name in seen for names, seen in zip(shown, located, strict=True) for name in names]

    cv2.setNumThreads(1)
    detector, theirs, began_s, searching_s = Detector(), [], time.process_time(), 0.0
    for frame, image in enumerate(read_frames(video)):
        if frame % _BASELINE_EVERY == 0:
            from_s = time.process_time()
            found = {it.tag for it in detector.detect(to_grey(image))}
            searching_s += time.process_time() - from_s
            theirs += [TAGS[name].tag in found for name in shown[frame]]
    theirs_s = time.process_time() - began_s + (_BASELINE_EVERY - 1) * searching_s

    name, baseline = f"locate on {len(jpegs)} frames of 1080p MJPEG", "full-frame pyapriltags"
    yield Figure(f"{name}, CPU", "s", cost.cpu_s, at_most_times(1 / 12), baseline, theirs_s)
    percent, their_percent = (100 * float(np.mean(it)) for it in (ours, theirs))
    yield Figure(
        f"{name}, robots found", "%", percent, losing_at_most(0.5), baseline, their_percent
    )


def _running(commands: _Commands) -> Iterator[Figure]:
    programmes = dict.fromkeys(lesson.STARTS, ", ".join(lesson.PROGRAMME))
    game = commands.file("game.yaml", lesson.game(rounds=1) | {"rounds": [programmes]})
    bare_s = commands.floorbots("run", game).cpu_s
    for name, flags, times in [
        ("run --table sim", (), _RUN_TIMES),
        ("run --table sim --record", ("--record", commands.folder / "game.mp4"), _RECORDED_TIMES),
    ]:
        cpu_s = commands.floorbots("run", game, "--table", "sim", *flags).cpu_s
        yield Figure(f"{name}, CPU", "s", cpu_s, at_most_times(times), "with no table", bare_s)


def _detecting(commands: _Commands) -> Iterator[Figure]:
    path = commands.folder / "photograph.jpg"
    laid = _photograph(path)
    cost, bare = commands.floorbots("detect", path, "--json"), commands.python("-c", _DECODE, path)
    found = laid & {it["id"] for it in json.loads("".join(cost.printed))["tags"]}
    name, baseline = "detect on 48 megapixels", "decoding it in colour"
    yield Figure(
        f"{name}, CPU", "s", cost.cpu_s, at_most_times(_DETECT_TIMES), baseline, bare.cpu_s
    )
    yield Figure(f"{name}, memory", "MB", cost.memory_mb, at_most(500), baseline, bare.memory_mb)
    yield Figure(f"{name}, tags found", "", len(found), losing_at_most(0), "in view", len(laid))


def _photograph(path: Path) -> set[int]:
    """Gives the tags in it. It is drawn small and enlarged, and so is as soft as a phone's."""
    width, height = _PHOTOGRAPH_PX
    view = replace(optics.Viewpoint.tidy(MAT), size_px=(width // 2, height // 2), noise=0.0)
    robots = [
        optics.Figure(name, tag, 170.0, (60, 60, 220), pose_at(index, 0.0))
        for index, (name, tag) in enumerate(TAGS.items())
    ]
    small = optics.Renderer(MAT, view.framing(MAT, 0.95), Random(1)).render(robots)
    picture = cv2.resize(small, _PHOTOGRAPH_PX, interpolation=cv2.INTER_CUBIC)
    grain = np.random.default_rng(1).integers(_GRAIN_LEVELS, size=(height, width), dtype=np.uint8)
    cv2.add(picture, cv2.cvtColor(grain, cv2.COLOR_GRAY2BGR), picture)
    path.write_bytes(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes())
    return {it.tag for it in (*MAT.anchors, *label_on(MAT))} | {it.tag for it in TAGS.values()}

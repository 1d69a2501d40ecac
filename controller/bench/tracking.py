"""The tracker's processor time and recall, beside AprilTag searching every whole frame."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from calibration.mat import Mat
from calibration.pose import Pose
from calibration.tags import FlatTag
from controller.bench.figure import Figure, at_most_times, losing_at_most
from simulators import optics
from vision.detector import Detector, to_grey
from vision.freeze import decoded
from vision.tracker import Tracker

MAT = Mat.printed(6, 6, 250)
TAGS = {f"robot {number}": FlatTag(number, 80.0, 95.0) for number in range(1, 5)}
_FRAMES_PER_S = 30
_SETTLING_FRAMES = 30  # the camera is fitted once, before the game
_FRAMES = 120
_HIDDEN_FRAMES = range(40, 55)
_SPEED_MM_S, _TURN_DEG_S, FASTEST_DEG_S = 300.0, 70.0, 320.0
_QUICK_BASELINE_EVERY = 10


@dataclass(frozen=True)
class Light:
    name: str
    blur_px: float
    noise: float
    fall_off: float
    jpeg_quality: int


GOOD = Light("good light", 0.8, 2.0, 0.15, 85)
POOR = Light("poor light", 1.3, 5.0, 0.7, 60)


def measure(*, quick: bool) -> Iterator[Figure]:
    for light in (GOOD,) if quick else (GOOD, POOR):
        yield from compare(light, _QUICK_BASELINE_EVERY if quick else 1)
    if not quick:
        whirling = replace(
            POOR, name=f"{POOR.name}, turning at {FASTEST_DEG_S:.0f} degrees a second"
        )
        yield from compare(whirling, 1, FASTEST_DEG_S)


def compare(
    light: Light, baseline_every: int, turn_deg_s: float = _TURN_DEG_S
) -> tuple[Figure, Figure]:
    """Both see the same frames, by turns, so that a busy computer slows both alike."""
    cv2.setNumThreads(1)  # as a live camera has it
    tracker, detector = Tracker(MAT, TAGS), Detector()
    ours_s, theirs_s = [], []
    ours_seen: list[bool] = []
    theirs_seen: list[bool] = []
    for frame, shown, jpeg in film(light, turn_deg_s=turn_deg_s):
        image = decoded(jpeg)
        assert image is not None
        began_s = time.process_time()
        sightings = tracker.track(image, frame / _FRAMES_PER_S).sightings
        took_s = time.process_time() - began_s
        if frame < 0:
            continue
        ours_s.append(took_s)
        ours_seen += [name in sightings for name in shown]
        if frame % baseline_every == 0:
            grey, began_s = to_grey(image), time.process_time()
            found = {each.tag for each in detector.detect(grey)}
            theirs_s.append(time.process_time() - began_s)
            theirs_seen += [TAGS[name].tag in found for name in shown]
    baseline = "full-frame pyapriltags"
    return (
        Figure(
            f"Tracking CPU a frame, {light.name}",
            "ms",
            1000 * float(np.mean(ours_s)),
            at_most_times(1 / 25),
            baseline,
            1000 * float(np.mean(theirs_s)),
        ),
        Figure(
            f"Robots found, {light.name}",
            "%",
            100 * float(np.mean(ours_seen)),
            losing_at_most(0.5),
            baseline,
            100 * float(np.mean(theirs_seen)),
        ),
    )


def film(
    light: Light, frames: int = _FRAMES, turn_deg_s: float = _TURN_DEG_S
) -> Iterator[tuple[int, list[str], bytes]]:
    """Each frame's number, who shows in it, and its JPEG. From frame 0 on, all four drive."""
    view = replace(
        optics.Viewpoint.tidy(MAT),
        size_px=(1920, 1080),
        blur_px=light.blur_px,
        noise=light.noise,
        fall_off=light.fall_off,
    ).framing(MAT, 0.95)
    renderer = optics.Renderer(MAT, view, Random(1))
    for frame in range(-_SETTLING_FRAMES, frames):
        time_s, figures, opened_at = frame / _FRAMES_PER_S, [], {}
        for index, (name, tag) in enumerate(TAGS.items()):
            pose = pose_at(index, time_s, turn_deg_s)
            hidden = index == 0 and frame in _HIDDEN_FRAMES
            figures.append(optics.Figure(name, tag, 170.0, (60, 60, 220), pose, hidden))
            opened_at[name] = pose_at(index, time_s - view.exposure_s / 2, turn_deg_s)
        picture = renderer.render(figures, opened_at)
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, light.jpeg_quality])[1]
        yield frame, [it.name for it in figures if not it.covered], jpeg.tobytes()


def pose_at(index: int, time_s: float, turn_deg_s: float = _TURN_DEG_S) -> Pose:
    """Each circles in its own quarter of the mat."""
    row, column = divmod(index, 2)
    heading_deg = 90 * index + turn_deg_s * max(time_s, 0.0)
    middle = Pose((0.25 + column / 2) * MAT.width_mm, (0.25 + row / 2) * MAT.depth_mm, heading_deg)
    return middle.shifted(0.0, -_SPEED_MM_S / float(np.radians(turn_deg_s)))

import json
import threading
from dataclasses import replace

import pytest

from calibration.motion import DistanceCalibration, Mount, Wheel, WheelCalibration, Wiring
from controller.storage.calibration import CalibrationStore
from controller.storage.writing import write_whole

MBOT = WheelCalibration(
    Wiring(True, True, True),
    Wheel(0.4, 140, 430, -25, 2, -1),
    Wheel(0.45, 120, 400, -20, 0, 1),
    0.3,
)
ROOT = DistanceCalibration(1.05, 0.97, 0.5, -0.2, 4.0, 0.35)

VERSION_1 = {
    ("mbot", MBOT): """{"version": 1, "motion": {
        "wiring": {"swapped": true, "left_reversed": true, "right_reversed": true},
        "left": {"start_effort": 0.4, "half_effort_mm_s": 140, "gain_mm_s": 430,
                 "spin_mm_s": -25, "reverse_mm_s": 2, "start_mm": -1},
        "right": {"start_effort": 0.45, "half_effort_mm_s": 120, "gain_mm_s": 400,
                  "spin_mm_s": -20, "reverse_mm_s": 0, "start_mm": 1},
        "delay_s": 0.3}}""",
    ("root", ROOT): """{"version": 1, "motion": {"drive_gain": 1.05, "turn_gain": 0.97,
        "drive_extra_mm": 0.5, "turn_extra_deg": -0.2, "veer_deg_per_m": 4.0, "delay_s": 0.35}}""",
}


@pytest.mark.parametrize(("model", "calibration"), VERSION_1)
def test_version_1_is_read_whole(tmp_path, model, calibration):
    store, stored = CalibrationStore(tmp_path / "new"), VERSION_1[model, calibration]
    store.save(model, 3, calibration)
    assert store.load(model, 3) == calibration  # On Windows, only this waits for the save.
    path = tmp_path / "new" / f"{model}-tag-3.json"
    assert json.loads(path.read_text("utf-8"))["version"] == 2
    path.write_text(stored, "utf-8")
    assert store.load(model, 3) == calibration
    assert store.load(model, 4) is None


@pytest.mark.parametrize(
    "content",
    [
        "",
        "{",
        '{"version": 3, "motion": {}}',
        '{"version": 1, "motion": {"drive_gain": 0}}',
        '{"version": 1, "motion": {"drive_gain": NaN}}',
        '{"version": 1, "motion": {"wiring": {}}}',
    ],
)
def test_an_unusable_file_is_kept_aside_with_a_warning(tmp_path, caplog, content):
    (tmp_path / "root-tag-1.json").write_text(content, "utf-8")
    assert CalibrationStore(tmp_path).load("root", 1) is None
    assert (tmp_path / "root-tag-1.unreadable").read_text("utf-8") == content
    assert "learn to drive again" in caplog.text


def test_a_folder_that_cannot_be_written_only_warns(tmp_path, caplog):
    (tmp_path / "file").touch()
    store = CalibrationStore(tmp_path / "file" / "calibration")
    store.save("root", 1, ROOT)
    assert store.load("root", 1) is None
    assert "cannot be saved" in caplog.text


def test_how_the_tag_sits_is_kept_too(tmp_path):
    store, mount = CalibrationStore(tmp_path), Mount(12.0, -3.0, 178.0, 120.0)
    store.save("mbot", 3, replace(MBOT, mount=mount))
    store.save("root", 3, replace(ROOT, mount=Mount(ahead_mm=900)))
    assert store.mount("mbot", 3) == mount
    assert store.mount("root", 3) == store.mount("root", 4) == Mount()


@pytest.mark.parametrize("calibration", [MBOT, ROOT])
def test_flipping_twice_changes_nothing(calibration):
    mounted = replace(calibration, mount=Mount(12.0, -3.0, 7.0))
    assert mounted.flipped() != mounted == mounted.flipped().flipped()


def test_a_save_that_windows_holds_up_does_not_hold_up_the_robots(tmp_path, monkeypatch):
    def held(path, text):
        assert released.wait(30)
        write_whole(path, text)

    store, released = CalibrationStore(tmp_path), threading.Event()
    monkeypatch.setattr("controller.storage.calibration._LONGEST_WAIT_S", 0.001)
    monkeypatch.setattr("controller.storage.calibration.write_whole", held)
    store.save("root", 1, ROOT)
    store.save("root", 1, later := replace(ROOT, drive_gain=0.99))
    assert not list(tmp_path.iterdir())
    released.set()
    assert store.load("root", 1) == later

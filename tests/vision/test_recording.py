import tracemalloc

import cv2
import numpy as np
import pytest
from PIL import Image

from vision import recording as recording_module
from vision.errors import CameraError
from vision.recording import Recording
from vision.sources import read_frames
from vision.thumbnail import resized

NOISE = np.random.default_rng(0).normal(0, 2, (7, 120, 160, 3))


def frame(index):
    """A red square crossing a noisy grey floor."""
    picture = np.full((120, 160, 3), 180.0)
    picture[50:70, index % 140 : index % 140 + 20] = (30, 30, 220)
    return (picture + NOISE[index % 7]).astype(np.uint8)


def record(path, pictures, frames_per_s=15):
    recording = Recording(path, frames_per_s)
    for picture in pictures:
        recording.add(picture)
    recording.close()
    recording.close()


def gif_seconds(path):
    with Image.open(path) as gif:
        return sum(gif.seek(n) or gif.info["duration"] for n in range(gif.n_frames)) / 1000


@pytest.mark.parametrize("name", ["jeu é.mp4", "a.AVI", "ゲーム.gif"])
def test_the_first_and_last_pictures_come_back_with_no_trail(tmp_path, name):
    record(tmp_path / name, (frame(2 * index) for index in range(46)), frames_per_s=17.31234)
    first, *_, last = read_frames(tmp_path / name)
    for shown, true in [(first, frame(0)), (last, frame(90))]:
        assert np.percentile(np.abs(shown.astype(int) - true), 99) < 20


def test_a_gif_lasts_as_long_as_the_game_even_when_it_is_thinned(tmp_path, monkeypatch):
    record(tmp_path / "full.gif", map(frame, range(450)))
    monkeypatch.setattr(recording_module, "_GIF_BUDGET_BYTES", 15_000)
    record(tmp_path / "thin.gif", map(frame, range(450)))
    assert (tmp_path / "thin.gif").stat().st_size < (tmp_path / "full.gif").stat().st_size * 0.6
    for name in ("full.gif", "thin.gif"):
        assert gif_seconds(tmp_path / name) == pytest.approx(30 + 2, abs=0.05)


def test_a_gif_keeps_no_frames_in_memory(tmp_path):
    tracemalloc.start()
    record(tmp_path / "a.gif", map(frame, range(300)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50 * frame(0).nbytes


@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_large_grey_and_changing_pictures_get_one_small_size(tmp_path, name):
    record(tmp_path / name, [np.zeros((2161, 3841), np.uint8), frame(0)])
    [shape] = {picture.shape for picture in read_frames(tmp_path / name)}
    assert max(shape) <= 1024


@pytest.mark.parametrize(
    ("name", "words"), [("a.txt", ".mp4, .avi or .gif"), ("missing/a.gif", "folder that exists")]
)
def test_a_bad_path_is_refused_before_the_game(tmp_path, name, words):
    with pytest.raises(CameraError, match=words):
        Recording(tmp_path / name, 15)


def test_no_pictures_make_no_file_and_spare_an_old_one(tmp_path):
    (tmp_path / "old.mp4").write_bytes(b"last week")
    record(tmp_path / "old.mp4", [])
    record(tmp_path / "new.mp4", [])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"last week"]


@pytest.mark.parametrize("size_px", [(1280, 960), (2600, 1460)])
def test_a_large_picture_follows_what_moves_in_it_into_every_corner(tmp_path, size_px):
    recording, shown = Recording(tmp_path / "a.mp4", 15), []
    for share in 0.5, 0.0, 0.3, 1.0:
        picture = np.full((*size_px[::-1], 3), 180, np.uint8)
        cv2.circle(picture, [round(share * it) for it in size_px], 90, (30, 30, 220), -1)
        recording.add(picture, lambda it: shown.append(it.copy()) or it)
        assert cv2.absdiff(shown[-1], resized(picture, *shown[-1].shape[1::-1])).max() < 15
    recording.close()

import struct
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from vision.detector import to_grey
from vision.errors import CameraError
from vision.recording import Recording
from vision.sources import frames_per_s, read_frames


def write_video(path, count):
    recording = Recording(path, 20)
    for index in range(count):
        recording.add(np.full((48, 64, 3), 20 * index, np.uint8))
    recording.close()


@pytest.mark.parametrize("name", ["größe 写真.png", "a.jpg", "a.bmp", "100%d.png"])
def test_a_picture_is_one_frame_in_bgr(tmp_path, name):
    Image.new("RGB", (30, 20), (200, 100, 0)).save(tmp_path / name)
    [frame] = read_frames(tmp_path / name)
    assert frame.shape == (20, 30, 3)
    assert frame[5, 5].tolist() == pytest.approx([0, 100, 200], abs=3)


def test_a_phones_rotation_deep_grey_and_transparency_are_honoured(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (30, 20)).save(tmp_path / "turned.jpg", exif=exif)
    Image.fromarray(np.full((4, 4), 100 << 8, np.uint16)).save(tmp_path / "deep.png")
    Image.new("RGBA", (4, 4), (0, 0, 0, 0)).save(tmp_path / "clear.png")
    assert next(read_frames(tmp_path / "turned.jpg")).shape == (30, 20, 3)
    assert (next(read_frames(tmp_path / "deep.png")) == 100).all()
    assert (next(read_frames(tmp_path / "clear.png")) == 255).all()


@pytest.mark.parametrize("name", ["vidéo 動画.mp4", "a.avi"])
def test_a_video_is_every_frame_in_order(tmp_path, name):
    write_video(tmp_path / name, 12)
    assert [round(frame.mean() / 20) for frame in read_frames(tmp_path / name)] == list(range(12))
    assert frames_per_s(tmp_path / name) == 20


def write_bad_files(folder):
    noise = np.random.default_rng(0).integers(0, 256, (64, 64), np.uint8)
    write_video(folder / "whole.mp4", 5)
    contents = {
        "empty.png": b"",
        "notes.txt": b"not a picture\n" * 500,
        "noise.mp4": noise.tobytes(),
        "noise.jpg": noise.tobytes(),
        "cut.png": cv2.imencode(".png", noise)[1].tobytes()[:900],
        "cut.mp4": (folder / "whole.mp4").read_bytes()[:200],
    }
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return [str(folder / name) for name in contents]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("missing.png", "no file"),
        (".", "folder"),
        ("empty.png", "empty"),
        ("notes.txt", "not a picture or video"),
        ("noise.mp4", "not a picture or video"),
        ("noise.jpg", "not a picture or video"),
        ("cut.png", "cut short"),
        ("cut.mp4", "damaged"),
    ],
)
@pytest.mark.parametrize("grey", [False, True])
def test_a_bad_file_is_explained(tmp_path, name, words, grey):
    write_bad_files(tmp_path)
    with pytest.raises(CameraError, match=words):
        list(read_frames(tmp_path / name, grey=grey))


def jpeg_claiming(width_px, height_px):
    """A few hundred bytes, whose header promises that size."""
    data = bytearray(cv2.imencode(".jpg", np.zeros((8, 8), np.uint8))[1])
    struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height_px, width_px)
    return data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size_px", [(9000, 8000), (12_000, 12_000), (65_000, 65_000), (17_000, 8)])
def test_too_large_a_picture_is_refused_by_its_header(tmp_path, size_px):
    (tmp_path / "big.jpg").write_bytes(jpeg_claiming(*size_px))
    with pytest.raises(CameraError, match=r"too large\. Shrink it to 70 megapixels"):
        next(read_frames(tmp_path / "big.jpg"))


def test_too_large_a_video_is_refused(tmp_path):
    frame = cv2.imencode(".jpg", np.zeros((16, 17_000, 3), np.uint8))[1].tobytes()
    (tmp_path / "wide.mjpg").write_bytes(frame * 3)
    with pytest.raises(CameraError, match="too large"):
        next(read_frames(tmp_path / "wide.mjpg"))


def test_libraries_write_nothing_to_the_terminal(tmp_path):
    script = (
        "import sys\n"
        "from vision.sources import CameraError, read_frames\n"
        "for path in sys.argv[1:]:\n"
        "    try: list(read_frames(path, grey=True))\n"
        "    except CameraError: pass\n"
    )
    command = [sys.executable, "-c", script, *write_bad_files(tmp_path)]
    result = subprocess.run(command, capture_output=True, check=True, timeout=60)
    assert (result.stdout, result.stderr) == (b"", b"")


def test_grey_frames_are_those_of_the_colour_ones_whatever_the_file(tmp_path):
    rng = np.random.default_rng(0)
    pictures = [cv2.resize(rng.integers(0, 256, (3, 4, 3), np.uint8), (64, 48)) for _ in range(5)]
    jpegs = [cv2.imencode(".jpg", it)[1].tobytes() for it in pictures]
    (tmp_path / "plain.mjpg").write_bytes(b"".join(jpegs))
    (tmp_path / "cut.mjpg").write_bytes(b"".join([*jpegs[:2], jpegs[2][:-150], *jpegs[3:]]))
    write_video(tmp_path / "other.mp4", 5)
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(pictures[0]).save(tmp_path / "turned.jpg", exif=exif)
    for path in tmp_path.iterdir():
        for grey, colour in zip(read_frames(path, grey=True), read_frames(path), strict=True):
            assert cv2.absdiff(to_grey(grey), to_grey(colour)).mean() < 3, path.name
    assert [it.ndim for it in read_frames(tmp_path / "plain.mjpg", grey=True)] == [2] * 5

"""Pictures as phones take them: in tiles, very large, soft, or mirrored."""

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from simulators.optics.artwork import tag_pattern
from tests.support.command import floorbots
from vision.errors import CameraError
from vision.sources import read_frames


def scene(size_px, tags, blur_px):
    """Tags by id, as (x, y, side) in pixels, turned by 12 degrees on noisy paper."""
    picture = np.full(size_px[::-1], 200, np.uint8)
    for tag, (x, y, side) in tags.items():
        bits = tag_pattern(tag)
        bits = np.where(bits.reshape(*bits.shape[:2], -1)[..., 0] > 127, 200, 45).astype(np.uint8)
        whole = round(1.25 * side)
        middle = (whole - 1) / 2
        turn = cv2.getRotationMatrix2D((middle, middle), 12, 1) + np.array(
            [(0, 0, x - middle), (0, 0, y - middle)]
        )
        large = cv2.resize(bits, (whole, whole), interpolation=cv2.INTER_AREA)
        cv2.warpAffine(large, turn, size_px, picture, borderMode=cv2.BORDER_TRANSPARENT)
    noise = np.random.default_rng(0).integers(0, 7, picture.shape, np.uint8)
    return cv2.GaussianBlur(picture, (0, 0), blur_px) + noise


def detect(capfd, path):
    found = floorbots(capfd, "detect", path, "--json").json
    return {it["id"]: np.array(it["corners"]) for it in found["tags"]}, found.get("mirrored")


def heic(path, picture, **options):
    pillow_heif.from_pillow(Image.fromarray(picture).convert("RGB")).save(
        path, quality=70, tile_size=256, enc_params={"preset": "ultrafast"}, **options
    )
    return path


@pytest.mark.parametrize(
    ("size_px", "tags", "blur_px"),
    [
        ((640, 640), {7: (320, 300, 400)}, 6),
        ((1400, 1400), {8: (700, 690, 900)}, 18),
        ((1600, 1000), {1: (500, 500, 600), 2: (1200, 300, 120), 3: (1300, 800, 60)}, 3),
        pytest.param(
            (8000, 6000),
            {n: (900 + 1500 * n, 1000 + 900 * n, 100 + 200 * n) for n in range(5)},
            5,
            marks=pytest.mark.long,
        ),
    ],
)
def test_large_soft_tags_are_found(capfd, tmp_path, size_px, tags, blur_px):
    cv2.imwrite(str(tmp_path / "soft.jpg"), scene(size_px, tags, blur_px))
    found, mirrored = detect(capfd, tmp_path / "soft.jpg")
    assert (found.keys(), mirrored) == (tags.keys(), None)
    for tag, (x, y, side) in tags.items():
        assert found[tag].mean(axis=0) == pytest.approx((x, y), abs=0.01 * side)
        assert np.linalg.norm(found[tag][0] - found[tag][1]) == pytest.approx(side, rel=0.03)


def test_a_mirrored_photograph_gives_the_same_corners_in_its_own_pixels(capfd, tmp_path):
    picture = scene((640, 480), {5: (200, 240, 150)}, 1)
    cv2.imwrite(str(tmp_path / "plain.png"), picture)
    cv2.imwrite(str(tmp_path / "selfie.png"), picture[:, ::-1])
    plain, _ = detect(capfd, tmp_path / "plain.png")
    found, mirrored = detect(capfd, tmp_path / "selfie.png")
    assert mirrored
    assert found[5] == pytest.approx(plain[5] * (-1, 1) + (639, 0), abs=0.02)


def test_a_tiled_heic_is_read_whole_and_upright(capfd, tmp_path):
    picture = scene((768, 512), {1: (130, 120, 90), 2: (512, 256, 140)}, 1)
    path = heic(tmp_path / "IMG_0001.HEIC", picture)
    assert b"grid" in path.read_bytes()
    assert detect(capfd, path)[0].keys() == {1, 2}
    exif = Image.Exif()
    exif[0x0112] = 6
    [turned] = read_frames(heic(tmp_path / "turned.heic", picture, exif=exif.tobytes()))
    assert abs(turned[..., 1].astype(int) - np.rot90(picture, -1)).mean() < 4


@pytest.mark.parametrize("share", [0.01, 0.2, 0.9])
def test_a_heic_that_is_cut_short_is_called_damaged(tmp_path, share):
    path = heic(tmp_path / "cut.heic", scene((768, 512), {1: (130, 120, 90)}, 1))
    whole = path.read_bytes()
    path.write_bytes(whole[: round(share * len(whole))])
    with pytest.raises(CameraError, match="damaged or cut short"):
        next(read_frames(path))


def test_small_tags_are_found_at_a_photographs_edges_and_where_its_tiles_meet(capfd, tmp_path):
    """A pattern all over it leaves no part that can be skipped."""
    tags = {1: (17, 17, 20), 2: (1100, 200, 20), 3: (1095, 500, 48), 4: (2182, 680, 20)}
    plain = scene((2200, 700), tags, 0.7)
    busy = plain.copy()
    for x in range(0, 2200, 30):
        busy[340:350, x : x + 10] = 40
    for y in range(20, 680, 30):
        busy[y : y + 10, 600:610] = 40
    for picture in plain, busy:
        cv2.imwrite(str(tmp_path / "wide.png"), picture)
        assert detect(capfd, tmp_path / "wide.png")[0].keys() == tags.keys()

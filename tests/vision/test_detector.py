import cv2
import numpy as np
import pytest

from vision.detector import Box, Detector

# Tag 0 as AprilRobotics publishes it, without its border; 1 is white.
OFFICIAL_TAG_0 = ["110101", "011101", "011000", "101000", "010110", "000100"]


@pytest.fixture(scope="module")
def detector():
    return Detector()


@pytest.fixture(scope="module")
def picture():
    """The black square covers columns 60 to 139 and rows 40 to 119."""
    bits = np.pad([[255 * int(bit) for bit in row] for row in OFFICIAL_TAG_0], 1)
    square = np.kron(bits, np.ones((10, 10)))
    sharp = np.pad(square, [(40, 40), (60, 60)], constant_values=255).astype(np.uint8)
    return cv2.GaussianBlur(sharp, (0, 0), 0.7)


CORNERS = np.array([(59.5, 119.5), (139.5, 119.5), (139.5, 39.5), (59.5, 39.5)])


@pytest.mark.parametrize("channels", [None, 1, 3, 4])
def test_corner_order_and_pixel_origin_in_grey_and_colour(detector, picture, channels):
    [found] = detector.detect(np.dstack([picture] * channels) if channels else picture)
    assert found.tag == 0
    assert found.corners == pytest.approx(CORNERS, abs=0.2)


@pytest.mark.parametrize("zoom", [0.5, 1, 2])
def test_a_box_that_sticks_out_gives_the_same_corners(detector, picture, zoom):
    [found] = detector.detect_in(picture, Box(25, -30, 900, 150), zoom)
    assert found.corners == pytest.approx(CORNERS, abs=0.2)


def test_a_box_outside_the_picture_is_empty(detector, picture):
    assert detector.detect_in(picture, Box(-500, -500, -10, -10)) == []


@pytest.mark.parametrize(
    "shape", [(0,), (0, 0), (0, 0, 3), (1, 1), (2, 500), (500, 3, 3), (16, 16)]
)
def test_tiny_pictures_do_not_crash_the_process(detector, shape):
    assert detector.detect(np.zeros(shape, np.uint8)) == []

import numpy as np
import pytest

from calibration.crown import crown_size_mm, faces_mm
from calibration.mat import Mat
from calibration.tags import Cap, Crown


@pytest.mark.parametrize(
    ("tiles", "width_px", "size_mm"),
    [(4, 1920, 120), (10, 1920, 120), (12, 1920, 140), (15, 1920, 160), (12, 1280, 160),
     (15, 3840, 120)],
)  # fmt: skip
def test_a_crown_grows_with_the_floor_between_what_fits_a_head_and_a_page(tiles, width_px, size_mm):
    assert crown_size_mm(Mat.floor(tiles, tiles, 305), width_px) == size_mm


def test_the_sides_are_the_childs_own_and_read_from_outside():
    faces = faces_mm(Crown((20, 21, 22, 23), 120))
    centres = [faces[tag].mean(axis=0) for tag in (20, 21, 22, 23)]
    assert np.allclose(centres, [(75, 0, 0), (0, 75, 0), (-75, 0, 0), (0, -75, 0)])
    # Someone facing the child sees the front tag's bottom-left corner on the child's right.
    assert np.allclose(faces[20][:2], [(75, -60, -60), (75, 60, -60)])


def test_a_caps_top_edge_is_to_the_front():
    assert np.allclose(faces_mm(Cap(60, 100))[60][2:], [(50, -50, 0), (50, 50, 0)])

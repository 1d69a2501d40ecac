import pytest

from calibration.mat import Anchor, Mat
from calibration.pose import Pose
from calibration.tags import ALL_IDS, ANCHOR_IDS, ROBOT_IDS


def test_the_printed_anchors_never_move_because_paper_is_a_stored_format():
    anchors = Mat.printed(6, 4, 250).anchors
    assert anchors[0] == Anchor(100, -70, -70, 90, 90)
    assert [(a.tag, round(a.x_mm), round(a.y_mm)) for a in anchors[1:]] == [
        (101, 750, -70), (102, 1570, -70), (103, 1570, 500), (104, 1570, 1070),
        (105, 750, 1070), (106, -70, 1070), (107, -70, 500),
    ]  # fmt: skip


@pytest.mark.parametrize("apron_mm", [0, 200])
def test_anchors_and_their_white_margins_lie_beyond_the_apron(apron_mm):
    mat = Mat.printed(8, 6, 160, apron_mm)
    for anchor in mat.anchors:
        assert mat.inside_mm(Pose(anchor.x_mm, anchor.y_mm, 0)) < -anchor.size_mm * 5 / 8


def test_cells_count_from_a1_and_go_on_beyond_the_grid():
    mat = Mat.printed(6, 4, 250)
    assert mat.centre(1, 3) == (375, 875, 90)
    assert mat.cell_under(mat.centre(5, 2)) == (5, 2)
    assert mat.cell_under(Pose(-1, 1001, 0)) == (-1, 4)


def test_inside_is_measured_to_the_nearest_edge_of_the_apron():
    mat = Mat.printed(6, 4, 250, apron_mm=100)
    assert mat.inside_mm(Pose(700, 970, 0)) == 130
    assert mat.inside_mm(Pose(1650, 500, 0)) == -50


def test_the_ranges_of_ids_exist_and_do_not_overlap():
    assert not set(ROBOT_IDS) & set(ANCHOR_IDS)
    assert {*ROBOT_IDS, *ANCHOR_IDS} <= set(ALL_IDS)


def floor_tiles(mat):
    return [mat.cell_under(Pose(each.x_mm, each.y_mm, 0)) for each in mat.anchors]


def test_the_floor_tags_stay_where_printed_kits_have_them():
    mat = Mat.floor(12, 12, 305)
    names = " ".join(f"{'ABCDEFGHIJKL'[column]}{row + 1}" for column, row in floor_tiles(mat))
    assert names == "C1 J1 A3 L3 D4 G4 I4 D6 I7 D9 F9 I9 A10 L10 C12 J12"
    assert mat.anchors[0] == Anchor(120, 762.5, 152.5, 160, 90)
    assert [each.tag for each in mat.anchors] == list(range(120, 136))
    assert mat.tiled
    assert not Mat.printed(12, 12, 305).tiled


@pytest.mark.parametrize("columns", range(8, 16))
def test_a_full_floor_has_sixteen_tags_and_none_where_teams_start(columns):
    for rows in range(8, 16):
        tiles = set(floor_tiles(Mat.floor(columns, rows, 305)))
        assert len(tiles) == 16
        xs, ys = ({0, (count - 1) // 2, count // 2, count - 1} for count in (columns, rows))
        edge = {(x, y) for x, y in tiles if x in (0, columns - 1) or y in (0, rows - 1)}
        assert not any(x in xs and y in ys for x, y in edge)


@pytest.mark.parametrize("size", [(2, 2), (3, 3), (5, 3), (7, 7), (15, 4)])
def test_a_small_floor_has_fewer_tags_which_fit_their_tiles(size):
    mat = Mat.floor(*size, 150)
    assert 4 <= len(set(floor_tiles(mat))) == len(mat.anchors) <= 8
    assert mat.anchors[0].tag == 140
    assert all(1.25 * each.size_mm <= 150 for each in mat.anchors)

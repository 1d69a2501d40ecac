"""The four tags with which a printed mat tells a camera its own measurements.

They lie in the margin with the anchors, and are as large. Paper is a stored format: nothing here
may change.
"""

from collections.abc import Iterable

from calibration.mat import Anchor, Mat
from calibration.tags import LABEL_IDS

SIDES = range(1, 27)
CELLS_MM = range(60, 451, 10)
APRONS_CELLS = (0.0, 0.5, 1.0)

_FIELDS = (SIDES, SIDES, CELLS_MM, APRONS_CELLS)
_FIRST_IDS = [LABEL_IDS[sum(map(len, _FIELDS[:field]))] for field in range(len(_FIELDS))]


def label_of(mat: Mat) -> tuple[Anchor, ...]:
    """Columns, rows, cell and apron: one on each side, halfway from its corner to its middle.

    Raises ValueError for measurements that a label cannot say.
    """
    values = (mat.columns, mat.rows, mat.cell_mm, mat.apron_mm / mat.cell_mm)
    ring = Mat.printed(mat.columns, mat.rows, mat.cell_mm, mat.apron_mm).anchors
    return tuple(
        Anchor(
            first + [*map(float, choices)].index(value),
            (corner.x_mm + middle.x_mm) / 2,
            (corner.y_mm + middle.y_mm) / 2,
            corner.size_mm,
        )
        for first, choices, value, corner, middle in zip(
            _FIRST_IDS, _FIELDS, values, ring[::2], ring[1::2], strict=True
        )
    )


def label_on(mat: Mat) -> tuple[Anchor, ...]:
    """Its label if it is a printed mat that can have one, and otherwise nothing."""
    if mat != Mat.printed(mat.columns, mat.rows, mat.cell_mm, mat.apron_mm):
        return ()
    try:
        return label_of(mat)
    except ValueError:
        return ()


def ids_on(side: int) -> range:
    """Those that a label may have there: 0 is the south, and the sides count anticlockwise."""
    return range(_FIRST_IDS[side], _FIRST_IDS[side] + len(_FIELDS[side]))


def side_of(tag: int) -> int | None:
    return next((side for side in range(len(_FIELDS)) if tag in ids_on(side)), None)


def mat_labelled(tags: Iterable[int]) -> Mat | None:
    """None unless these ids hold exactly one whole label."""
    ids = set(tags)
    found = [
        [value for tag, value in enumerate(choices, start=first) if tag in ids]
        for first, choices in zip(_FIRST_IDS, _FIELDS, strict=True)
    ]
    if any(len(values) != 1 for values in found):
        return None
    (columns,), (rows,), (cell_mm,), (apron_cells,) = found
    return Mat.printed(int(columns), int(rows), float(cell_mm), float(apron_cells * cell_mm))

"""A camera's picture as JSON, with where the grid and the tags lie in it. It brings OpenCV."""

import asyncio
from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from calibration.camera import CameraModel, Points, tag_corners_mm
from calibration.tags import FlatTag
from controller.core.grid import Size
from controller.storage.table_file import TableConfig
from controller.table.table import Table
from controller.web.grid_picture import cut_to_grid
from controller.wizard.draft import TableDraft
from vision.sightings import Image, Sighting, Snapshot
from vision.thumbnail import jpeg_json, scaled
from vision.viewfinder import Look

_GAME_PX = 960  # half of 1080p, which is quick to make; 1280 takes about twice the CPU
_SMALL_PX = 320
_LARGE_PX = 1280  # sharp enough to focus by
_JPEG_QUALITY = 70  # tags stay crisp

_Encoded = tuple[Image | None, dict[str, Any] | None]
_last_encoded: WeakKeyDictionary[Table, dict[bool, _Encoded]] = WeakKeyDictionary()
"""By table, and by whether the picture is of the grid only."""


async def game_picture_json(
    table: Table, board: Size, *, grid_only: bool = False
) -> dict[str, Any] | None:
    """As in docs/reference/api.md. Each picture is encoded once, however many pages ask."""
    if (snapshot := table.picture()) is None:
        return None
    encoded = _last_encoded.setdefault(table, {})
    if grid_only not in encoded or encoded[grid_only][0] is not snapshot.image:
        make = _of_the_grid if grid_only else _with_robots
        picture = await asyncio.to_thread(make, snapshot, table.config, board)
        encoded[grid_only] = snapshot.image, picture
    return encoded[grid_only][1]


async def wizard_picture_json(draft: TableDraft, camera: int, small: bool) -> dict[str, Any] | None:
    """It never waits for the table's loop, which may be busy rendering."""
    draft.table.tell(draft.table.clock.watch)
    feeds = draft.table.localizer.feeds
    snapshot = feeds[camera].snapshot if camera in range(len(feeds)) else None
    if snapshot is None or snapshot.image is None:
        return None
    return await asyncio.to_thread(_with_tags, snapshot, draft, _SMALL_PX if small else _LARGE_PX)


def _with_robots(snapshot: Snapshot, config: TableConfig, board: Size) -> dict[str, Any]:
    picture, scale = _with_grid(snapshot, board, config.mat.cell_mm, _GAME_PX)
    seen = {}
    for name, sighting in snapshot.sightings.items():
        if snapshot.model:
            at_mm = [*sighting.pose[:2], _height_mm(config, name, sighting)]
            x, y = _on_page(snapshot.model.project(at_mm), scale)
            seen[name] = {"x": x, "y": y}
    return picture | {"seen": seen}


def _of_the_grid(snapshot: Snapshot, config: TableConfig, board: Size) -> dict[str, Any] | None:
    """None until the grid is found. It marks no robots, since pieces belong under them too."""
    image, model, cell_mm = snapshot.in_colour().image, snapshot.model, config.mat.cell_mm
    if image is None or model is None or not (cut := cut_to_grid(image, model, board, cell_mm)):
        return None
    part, corner_px = cut
    scale = min(1.0, _LARGE_PX / part.shape[1])
    grid = _on_page(_grid_pixels(model, board, cell_mm) - corner_px, scale)
    return jpeg_json(scaled(part, scale), _JPEG_QUALITY) | {"grid": grid, "seen": {}}


def _with_tags(snapshot: Snapshot, draft: TableDraft, widest_px: int) -> dict[str, Any]:
    mat = snapshot.mat if isinstance(snapshot, Look) else draft.mat
    cells, cell_mm = (Size(mat.columns, mat.rows), mat.cell_mm) if mat else (None, 0.0)
    picture, scale = _with_grid(snapshot, cells, cell_mm, widest_px)
    tags = {}
    for tag, corners in _tag_corners(snapshot, draft.followed).items():
        middle = corners.mean(axis=0)
        x, y = _on_page(middle, scale)
        radius = float(np.hypot(*(corners - middle).T).max())
        tags[tag] = {"x": x, "y": y, "radius": round(radius * scale, 1)}
    poor = snapshot.poor_cells if isinstance(snapshot, Look) else None
    return picture | {"tags": tags} | ({"poor": [list(it) for it in poor.cells]} if poor else {})


def _with_grid(
    snapshot: Snapshot, cells: Size | None, cell_mm: float, widest_px: int
) -> tuple[dict[str, Any], float]:
    """The picture with the corners of the cells in it, and the scale that it was sent at."""
    image, model, grid = snapshot.image, snapshot.model, None
    assert image is not None
    scale = min(1.0, widest_px / image.shape[1])
    if model and cells:
        grid = _on_page(_grid_pixels(model, cells, cell_mm), scale)
    shown = snapshot.colours(scale <= 0.5) if snapshot.colours else image
    small = scaled(shown, scale * image.shape[1] / shown.shape[1])
    return jpeg_json(small, _JPEG_QUALITY) | {"grid": grid}, scale


def _grid_pixels(model: CameraModel, cells: Size, cell_mm: float) -> Points:
    corners_mm = [
        [(column * cell_mm, row * cell_mm, 0.0) for column in range(cells.columns + 1)]
        for row in range(cells.rows + 1)
    ]
    return model.project(corners_mm)


def _on_page(pixels: Points, scale: float) -> Any:
    """The model counts from the centre of the first pixel, and a page from its corner."""
    return np.round((pixels + 0.5) * scale, 1).tolist()


def _height_mm(config: TableConfig, name: str, sighting: Sighting) -> float:
    if sighting.head:
        return sighting.head.height_mm
    tag = config.robots[name].tag
    return tag.height_mm if isinstance(tag, FlatTag) else 0.0


def _tag_corners(snapshot: Snapshot, followed: Mapping[str, FlatTag]) -> Mapping[int, Points]:
    if isinstance(snapshot, Look):
        return {**snapshot.sheets, **{it.tag: it.corners for it in snapshot.tags}}
    return {
        tag.tag: snapshot.model.project(tag_corners_mm(seen.pose, tag.size_mm, tag.height_mm))
        for name, seen in snapshot.sightings.items()
        if snapshot.model and (tag := followed.get(name))
    }

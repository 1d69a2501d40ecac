"""A table file: one mat, its cameras and its robots."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar, NoReturn

from pydantic import Field, TypeAdapter

from calibration.mat import Anchor, Mat
from calibration.tags import ANCHOR_IDS
from controller.core.errors import Key, quoted
from controller.core.grid import Cell, Size
from controller.storage.document import Document
from controller.storage.quantities import DEGREES, MILLIMETRES
from controller.storage.room_choice import RoomChoice, read_room
from controller.storage.schema import (
    OR_EMPTY,
    CellText,
    Name,
    PlaceText,
    Section,
    SizeText,
    Versioned,
    unique_keys,
)
from controller.storage.table_boards import GameBoard
from controller.storage.table_robots import (
    AnyRobot,
    Entry,
    RobotEntry,
    RobotSection,
    TagId,
    TagMm,
    read_entries,
)
from controller.storage.table_store import tables_folder
from vision.address import Address, parse_source
from vision.network_faults import ADDRESS_FORM

# Wide enough for any real set-up, and narrow enough to catch a length given in metres.
_PositionMm = Annotated[float, Field(ge=-100_000, le=100_000), MILLIMETRES]


@dataclass(frozen=True)
class TableConfig:
    mat: Mat
    cameras: tuple[int | str, ...]
    """Each an index, an Address or the path of a video."""
    simulated: bool
    simulated_camera: bool
    robots: Mapping[str, Entry]
    _document: Document = field(repr=False, compare=False)
    practice_room: int | None = None
    """The seed of the simulated room that holds these cameras and robots."""
    hold_cards_up: bool = False
    """Panels are shown to the laptop's camera, rather than laid beside the mat."""
    printed_for: GameBoard | None = field(default=None, hash=False)
    """The board of the kit that this file came with."""
    room_choice: RoomChoice | None = None
    """What is in the `practice_room`. With none, its seed alone decides that."""

    @property
    def path(self) -> Path:
        return self._document.path

    @property
    def size(self) -> Size:
        return Size(self.mat.columns, self.mat.rows)

    @property
    def tagged_cells(self) -> set[Cell]:
        """Those on which a floor tag lies."""
        cell_mm = self.mat.cell_mm
        cells = (Cell(int(it.x_mm // cell_mm), int(it.y_mm // cell_mm)) for it in self.mat.anchors)
        return set(filter(self.size.holds, cells))

    @property
    def note_name(self) -> str:
        """Its name in `table_boards`. Another kit's file in the same place is another table."""
        path = self.path.resolve()
        saved = path.parent == tables_folder().resolve()
        kit = f" {zlib.crc32(repr(self.printed_for).encode())}" if self.printed_for else ""
        return f"{path.name if saved else path}{kit}"

    @property
    def is_real(self) -> bool:
        """Whether it stands in a real room, where people lay its board."""
        return not self.simulated and self.practice_room is None

    @property
    def can_be_tapped(self) -> bool:
        """Whether the wizard can measure its grid again, after the corner sheets have moved."""
        return self.mat.has_corner_sheets and bool(self.cameras)

    @property
    def has_loose_pieces(self) -> bool:
        """Whether its boards are laid on a plain grid, which has none of a printed mat's tags."""
        tags = {it.tag for it in self.mat.anchors}
        return not self.simulated and bool(tags) and tags.isdisjoint(ANCHOR_IDS)

    @property
    def linked_robots(self) -> dict[str, RobotEntry]:
        """Those that are reached by a port or an address, even if the file gives none yet."""
        robots = self.robots.items()
        return {name: it for name, it in robots if isinstance(it, RobotEntry) and not it.simulated}

    @property
    def linked_cameras(self) -> tuple[int | str, ...]:
        """Those that are opened by their source."""
        return () if self.simulated else self.cameras

    @property
    def has_real_cameras(self) -> bool:
        return bool(self.cameras) and self.practice_room is None

    @property
    def has_secrets(self) -> bool:
        """Whether a camera's address holds a password, which belongs in no other file."""
        return any(isinstance(it, Address) and it.has_secrets for it in self.cameras)

    def fail(self, *key_path: Key, cause: str) -> NoReturn:
        """Blame a line, such as that of `"robots", "red", "port"`."""
        self._document.fail(*key_path, cause=cause)


class _Anchor(Section):
    tag: TagId
    cell: CellText | None = None
    x_mm: _PositionMm | None = None
    y_mm: _PositionMm | None = None
    size_mm: TagMm
    heading_deg: Annotated[float, Field(ge=-360, le=360), DEGREES] = Anchor.heading_deg

    def on(self, mat: Mat, part: Document) -> Anchor:
        x_mm, y_mm = self.x_mm, self.y_mm
        if self.cell is not None:
            if (x_mm, y_mm) != (None, None):
                part.fail(
                    "cell", cause="Give an anchor's 'cell', or its 'x_mm' and 'y_mm'; not both."
                )
            if not Size(mat.columns, mat.rows).holds(self.cell):
                part.fail("cell", cause=f"{self.cell} is not on this mat. Use 'x_mm' and 'y_mm'.")
            x_mm, y_mm, _ = mat.centre(*self.cell)
        if x_mm is None or y_mm is None:
            missing = "x_mm" if x_mm is None else "y_mm"
            part.fail(cause=f"'{missing}' is missing. Add it, or name the anchor's 'cell' instead.")
        return Anchor(self.tag, x_mm, y_mm, self.size_mm, self.heading_deg)


class _Mat(Section):
    size: SizeText
    cell_mm: Annotated[float, Field(ge=10, le=5000), MILLIMETRES]
    apron_mm: Annotated[float, Field(ge=0, le=10_000), MILLIMETRES] = 0
    anchors: tuple[_Anchor, ...] | None = None


class _Camera(Section):
    source: str


class _PrintedFor(Section):
    game: str
    level: str | None = None
    board: Any
    starts: tuple[PlaceText, ...] = ()

    def checked(self, part: Document) -> GameBoard:
        """By reading it as a game, with a player on each start."""
        from controller.storage.game_file import read_opening  # it loads every game

        players = [{"name": str(seat), "start": str(it)} for seat, it in enumerate(self.starts)]
        game = {"game": self.game, "board": self.board, "players": players or [{"name": "0"}]}
        game |= {"level": self.level} if self.level else {}
        return GameBoard.of(read_opening(Document.of(game, part.path, part.node.line)).setup)


class _Table(Versioned):
    inner: ClassVar = {"mat": _Mat, "cameras": _Camera, "robots": RobotSection}

    simulated: bool = False
    practice_room: Any = None
    mat: _Mat | None = None
    cameras: Annotated[tuple[_Camera, ...] | None, OR_EMPTY] = None
    hold_cards_up: bool = False
    printed_for: _PrintedFor | None = None
    robots: Annotated[dict[Name, AnyRobot], unique_keys(str.strip)] = Field(default_factory=dict)


_TABLE = TypeAdapter(_Table)
_STANDARD_MAT = _Mat.model_validate({"size": "6x6", "cell_mm": 250})


def load_table(path: Path | str) -> TableConfig:
    return read_table(Document.read(Path(path)))


def read_table(document: Document) -> TableConfig:
    """A robot's port or address may be missing: only connecting needs one."""
    section = document.parse(_TABLE)
    seed, room_choice = read_room(document.at("practice_room"))
    crowned = any(robot.wears_crown for robot in section.robots.values())
    mat = _mat(section.mat or _STANDARD_MAT, crowned, document.at("mat"))
    cameras = tuple(
        _source(camera.source.strip(), document.at("cameras", index, "source"))
        for index, camera in enumerate(section.cameras or ())
    )
    robots = read_entries(section.robots, mat, section.simulated, document)
    simulated_camera = section.simulated and section.cameras != ()
    return TableConfig(
        mat,
        cameras,
        section.simulated,
        simulated_camera,
        robots,
        document,
        seed,
        section.hold_cards_up,
        section.printed_for.checked(document.at("printed_for")) if section.printed_for else None,
        room_choice,
    )


def _mat(section: _Mat, crowned: bool, part: Document) -> Mat:
    """Children in crowns play on floor tiles, whose own tags lie among them."""
    mat = (Mat.floor if crowned else Mat.printed)(*section.size, section.cell_mm, section.apron_mm)
    if section.anchors is None:
        return mat
    anchors = (it.on(mat, part.at("anchors", index)) for index, it in enumerate(section.anchors))
    return replace(mat, anchors=tuple(anchors))


def _source(text: str, part: Document) -> int | str:
    source = parse_source(text, part.path.parent)
    if isinstance(source, Address):
        if not source.host:
            part.fail(cause=f"This is not the address of a camera. {ADDRESS_FORM}")
    elif isinstance(source, str) and (re.fullmatch(r"[-+0-9.]*", text) or not text.isprintable()):
        part.fail(cause=f"{quoted(text)} is not a camera. Give an index from 0, a video or a URL.")
    return source

"""A table file: one mat, its cameras and its robots."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, NoReturn

from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

from calibration.mat import Anchor, Mat
from calibration.tags import ALL_IDS, ROBOT_IDS, FlatTag
from controller.files.document import Document
from controller.files.schema import Name, Section, SizeText, Versioned, one_of, unique_keys
from controller.games.errors import Key, RuleError, listed, quoted
from controller.games.notation import folded
from drivers.registry import MODELS

_PLANNED_MODELS = (
    "root", "finch", "dash", "toio", "spike", "mbot", "maqueen", "cutebot", "thymio",
    "person", "toy",
)  # fmt: skip

# Wide enough for any real set-up, and narrow enough to catch a length given in metres.
_TagId = Annotated[int, Field(ge=ALL_IDS[0], le=ALL_IDS[-1])]
_TagMm = Annotated[float, Field(ge=5, le=2000)]
_PositionMm = Annotated[float, Field(ge=-100_000, le=100_000)]


@dataclass(frozen=True)
class RobotEntry:
    model: str
    port: str | None
    address: str | None
    simulated: bool
    """By its own key or by the whole table's."""
    tag: FlatTag


@dataclass(frozen=True)
class Table:
    mat: Mat
    cameras: tuple[int | str, ...]
    """Each an index, a URL or the path of a video."""
    simulated: bool
    simulated_camera: bool
    robots: Mapping[str, RobotEntry]
    _document: Document = field(repr=False, compare=False)

    def fail(self, *key_path: Key, cause: str) -> NoReturn:
        """Blame a line, such as that of `"robots", "red", "port"`."""
        self._document.fail(*key_path, cause=cause)


class _Anchor(Section):
    tag: _TagId
    x_mm: _PositionMm
    y_mm: _PositionMm
    size_mm: _TagMm
    heading_deg: Annotated[float, Field(ge=-360, le=360)] = Anchor.heading_deg


class _Mat(Section):
    size: SizeText
    cell_mm: Annotated[float, Field(ge=10, le=5000)]
    apron_mm: Annotated[float, Field(ge=0, le=10_000)] = 0
    anchors: tuple[_Anchor, ...] | None = None


class _Camera(Section):
    source: str


class _Robot(Section):
    model: Annotated[str, one_of(MODELS, "a robot model")]
    port: str | None = None
    address: str | None = None
    simulated: bool = False
    tag: _TagId | None = None
    tag_mm: _TagMm | None = None
    tag_height_mm: Annotated[float, Field(ge=0, le=2500)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _refuse_planned_models(cls, entries: object) -> object:
        """Before the keys are judged, since such a model has keys of its own."""
        for key, value in entries.items() if isinstance(entries, dict) else ():
            model = folded(str(value))
            if folded(key) == "model" and model in _PLANNED_MODELS and model not in MODELS:
                reason = f"The model {model} is not supported in this version."
                raise RuleError(f"{reason} Choose from {listed(MODELS, 'or')}.", key)
        return entries


def _no_cameras(value: object) -> object:
    return [] if folded(str(value)) == "none" else value


class _Table(Versioned):
    simulated: bool = False
    mat: _Mat | None = None
    cameras: Annotated[tuple[_Camera, ...] | None, BeforeValidator(_no_cameras)] = None
    robots: Annotated[dict[Name, _Robot], unique_keys(str.strip)] = Field(default_factory=dict)


_TABLE = TypeAdapter(_Table)
_STANDARD_MAT = Mat.printed(columns=6, rows=6, cell_mm=250)


def load_table(path: Path | str) -> Table:
    return read_table(Document.read(Path(path)))


def read_table(document: Document) -> Table:
    """A robot's port or address may be missing: only connecting needs one."""
    section = document.parse(_TABLE)
    mat = _mat(section.mat) if section.mat else _STANDARD_MAT
    cameras = tuple(
        _source(camera.source.strip(), document.at("cameras", index, "source"))
        for index, camera in enumerate(section.cameras or ())
    )
    _check_links(section.robots, document.at("robots"))
    tags = _tag_ids(section.robots, mat, document)
    robots = {}
    for name, robot in section.robots.items():
        profile = MODELS[robot.model].profile
        tag = FlatTag(
            tags[name],
            robot.tag_mm or profile.tag_mm,
            profile.tag_height_mm if robot.tag_height_mm is None else robot.tag_height_mm,
        )
        simulated = section.simulated or robot.simulated
        robots[name] = RobotEntry(robot.model, robot.port, robot.address, simulated, tag)
    simulated_camera = section.simulated and section.cameras != ()
    return Table(mat, cameras, section.simulated, simulated_camera, robots, document)


def _mat(section: _Mat) -> Mat:
    mat = Mat.printed(section.size.columns, section.size.rows, section.cell_mm, section.apron_mm)
    if section.anchors is None:
        return mat
    return replace(mat, anchors=tuple(Anchor(**dict(anchor)) for anchor in section.anchors))


def _source(text: str, part: Document) -> int | str:
    if re.fullmatch(r"[0-9]{1,3}", text):
        return int(text)
    if re.fullmatch(r"[-+0-9.]*", text) or not text.isprintable():
        part.fail(cause=f"{quoted(text)} is not a camera. Give an index from 0, a video or a URL.")
    return text if "://" in text else str(part.path.parent / text)


def _check_links(robots: Mapping[str, _Robot], part: Document) -> None:
    users: dict[tuple[str, str], str] = {}
    for name, robot in robots.items():
        if robot.port is not None and robot.address is not None:
            part.fail(name, "address", cause=f"{name} has a port and an address. Keep only one.")
        kind, link = ("address", robot.address) if robot.port is None else ("port", robot.port)
        if link is None:
            continue
        if kind not in MODELS[robot.model].links:
            wanted = listed(sorted(MODELS[robot.model].links), "or")
            part.fail(name, kind, cause=f"A {robot.model} has no {kind}. Give its {wanted}.")
        if not link.strip() or not link.isprintable():
            part.fail(name, kind, cause=f"{quoted(link)} cannot be the {kind}. Type it again.")
        # Addresses and COM ports ignore letter case; device paths do not.
        first = users.setdefault((kind, link if "/" in link else link.upper()), name)
        if first != name:
            cause = f"{first} already has the {kind} {quoted(link)}. Give {name} its own."
            part.fail(name, kind, cause=cause)


def _tag_ids(robots: Mapping[str, _Robot], mat: Mat, document: Document) -> dict[str, int]:
    """The nth robot wears the kit's nth tag, unless the file gives it or that tag to another."""
    owners: dict[int, str] = {}

    def claim(tag: int, owner: str, *keys: Key) -> int:
        if tag in owners:
            cause = f"Tag {tag} already belongs to {owners[tag]}. Use each tag only once."
            document.fail(*keys, "tag", cause=cause)
        owners[tag] = owner
        return tag

    for index, anchor in enumerate(mat.anchors):
        claim(anchor.tag, "one of the mat's anchors", "mat", "anchors", index)
    ids = {
        name: claim(robot.tag, name, "robots", name)
        for name, robot in robots.items()
        if robot.tag is not None
    }
    for name, tag in zip(robots, ROBOT_IDS, strict=False):
        if name not in ids and tag not in owners:
            ids[name] = claim(tag, name)
    for name in robots:
        if name not in ids:
            spare = next((tag for tag in ROBOT_IDS if tag not in owners), None)
            if spare is None:
                cause = f"The printed kit has no tag left for {name}. Give it a 'tag'."
                document.fail("robots", name, cause=cause)
            ids[name] = claim(spare, name)
    return ids

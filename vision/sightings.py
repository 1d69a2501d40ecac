"""What a camera tells the rest of floorbots."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from calibration.camera import CameraModel
from calibration.head import Head
from calibration.parallax import Parallax
from calibration.pose import Pose
from vision.errors import CameraError as CameraError
from vision.errors import Problem as Problem
from vision.errors import Reason as Reason

Image = NDArray[np.uint8]
"""Grey (rows, columns) or BGR (rows, columns, 3)."""

FLATTEST_TAG_PX = 9.0
"""How deep a level tag should look to a low camera. Rendered ones are read from 8 pixels."""


@dataclass(frozen=True)
class Sighting:
    """One body in one picture.

    `time_s` is when the picture arrived, on the event loop's clock. It was taken some unknown
    time earlier: webcams do not say when.
    """

    pose: Pose
    time_s: float
    camera: int
    sigma_mm: float
    """The standard deviation of the position, in its worst direction."""
    sight_deg: float | None = None
    """That direction's bearing, from 0 to 180. None, as for a robot, if all are much alike."""
    across_mm: float | None = None
    """The standard deviation across that direction."""
    head: Head | None = None
    """For a crown or a cap. The pose is then the point on the floor under it."""
    parallax: Parallax | None = None
    """For a robot's tag."""
    skipped_s: float = 0.0
    """As its snapshot's."""

    @classmethod
    def of_head(cls, head: Head, time_s: float, camera: int) -> "Sighting":
        sigma_mm, across_mm, sight_deg = head.error_ellipse()
        return cls(head.pose, time_s, camera, sigma_mm, sight_deg, across_mm, head)


@dataclass(frozen=True)
class Snapshot:
    """Everything found in one picture. The unseen are left out."""

    time_s: float
    sightings: Mapping[str, Sighting]
    problem: Problem | None = None
    """Why nothing can be located in this picture, with the cure, for a person to read."""
    image: Image | None = None
    model: CameraModel | None = None
    doubled: Set[str] = frozenset()
    """Those whose tag is there twice, so that the spare may have been taken for them."""
    skipped_s: float = 0.0
    """For how long pictures came before this one, and were dropped because they were not wanted."""
    colours: Callable[[bool], Image] | None = None
    """Decodes the picture in colour, if `image` has been left grey to save time.

    Given True, it halves each side, which is quicker.
    """

    def in_colour(self) -> "Snapshot":
        """It may take some milliseconds."""
        return replace(self, image=self.colours(False), colours=None) if self.colours else self


@dataclass
class CaptureSettings:
    """They may change while the camera runs."""

    rest_s: float = 0.0
    """Pictures that come within this time of the last may be dropped before they are decoded."""
    grey_will_do: bool = False


class Eyes(Protocol):
    """What makes sense of one camera's frames, given in order and from one thread."""

    def track(self, image: Image, time_s: float) -> Snapshot: ...


class Camera(Protocol):
    """A live source of snapshots, real or simulated."""

    async def start(self, deliver: Callable[[Snapshot], None]) -> None:
        """Call `deliver` on the event loop for each picture from now on. Raises CameraError."""

    async def close(self) -> None: ...

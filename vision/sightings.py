"""What a camera tells the rest of floorbots."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from calibration.camera import CameraModel
from calibration.head import Head
from calibration.pose import Pose

Image = NDArray[np.uint8]
"""Grey (rows, columns) or BGR (rows, columns, 3)."""


class CameraError(Exception):
    """A camera cannot be used. The message names the cause and the cure."""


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

    @classmethod
    def of_head(cls, head: Head, time_s: float, camera: int) -> "Sighting":
        sigma_mm, across_mm, sight_deg = head.error_ellipse()
        return cls(head.pose, time_s, camera, sigma_mm, sight_deg, across_mm, head)


@dataclass(frozen=True)
class Snapshot:
    """Everything found in one picture. The unseen are left out."""

    time_s: float
    sightings: Mapping[str, Sighting]
    problem: str | None = None
    """Why nothing can be located in this picture, with the cure, for a person to read."""
    image: Image | None = None
    model: CameraModel | None = None


class Camera(Protocol):
    """A live source of snapshots, real or simulated."""

    async def start(self, deliver: Callable[[Snapshot], None]) -> None:
        """Call `deliver` on the event loop for each picture from now on. Raises CameraError."""

    async def close(self) -> None: ...

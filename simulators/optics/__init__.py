"""The simulator's two cameras: one renders pixels for the real tracker, one only spoils poses."""

from simulators.optics.figure import AnyFigure, ChildFigure, Figure
from simulators.optics.pose_camera import PoseCamera
from simulators.optics.rendered_camera import RenderedCamera
from simulators.optics.renderer import Renderer
from simulators.optics.viewpoint import Viewpoint

__all__ = [
    "AnyFigure",
    "ChildFigure",
    "Figure",
    "PoseCamera",
    "RenderedCamera",
    "Renderer",
    "Viewpoint",
]

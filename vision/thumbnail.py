"""Small copies of a camera's pictures, cheap enough to make many times a second."""

import base64
from typing import Any

import cv2
import numpy as np

from vision.detector import Box
from vision.sightings import Image


def resized(image: Image, width_px: int, height_px: int) -> Image:
    return np.asarray(cv2.resize(_halved(image, width_px, height_px), (width_px, height_px)))


def resized_part(image: Image, size_px: tuple[int, int], box: Box) -> Image:
    """One part of the picture as `resized` gives it."""
    image = _halved(image, *size_px)
    x, y = image.shape[1] / size_px[0], image.shape[0] / size_px[1]
    to_source = np.array([(x, 0, (box.left + 0.5) * x - 0.5), (0, y, (box.top + 0.5) * y - 0.5)])
    part_px, flags = (
        (box.right - box.left, box.bottom - box.top),
        cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR,
    )
    return np.asarray(cv2.warpAffine(image, to_source, part_px, None, flags, cv2.BORDER_REPLICATE))


def _halved(image: Image, width_px: int, height_px: int) -> Image:
    """OpenCV averages quickly only when halving: 1080p to 720p takes it 10 ms, and this 2."""
    while image.shape[1] >= 2 * width_px and image.shape[0] >= 2 * height_px:
        image = np.asarray(cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return image


def scaled(image: Image, scale: float) -> Image:
    return resized(image, *(max(1, round(side * scale)) for side in image.shape[1::-1]))


def jpeg_json(image: Image, quality: int) -> dict[str, Any]:
    _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return {
        "jpeg": base64.b64encode(jpeg.tobytes()).decode("ascii"),
        "width": image.shape[1],
        "height": image.shape[0],
    }

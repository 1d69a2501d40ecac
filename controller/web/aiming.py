"""The small picture by which a child aims a panel, as the JSON of docs/reference/api.md."""

from typing import Any

import cv2
import numpy as np

from controller.cards.cameras import CardPicture
from vision.thumbnail import jpeg_json, scaled

_WIDTH_PX = 480
_BLURRED_WIDTH_PX = 16  # a card is two pixels wide if its panel fills the picture
_JPEG_QUALITY = 60


def aiming_json(picture: CardPicture, *, blurred: bool) -> dict[str, Any]:
    """A blurred one has no colour either, which would tell one card from another."""
    image = picture.snapshot.in_colour().image
    assert image is not None
    scale = _WIDTH_PX / image.shape[1]
    small = scaled(image, scale)
    size_px = small.shape[1], small.shape[0]
    if blurred:
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY) if small.ndim == 3 else small
        shrink = _BLURRED_WIDTH_PX / _WIDTH_PX
        tiny_px = _BLURRED_WIDTH_PX, max(1, round(size_px[1] * shrink))
        tiny = cv2.resize(grey, tiny_px, interpolation=cv2.INTER_AREA)
        small = np.asarray(cv2.resize(tiny, size_px, interpolation=cv2.INTER_CUBIC))
    return jpeg_json(small, _JPEG_QUALITY) | {
        "panels": [np.round(it.outline * scale, 1).tolist() for it in picture.sight.panels],
    }

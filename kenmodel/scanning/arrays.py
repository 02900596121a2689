"""The few things done to pictures everywhere here."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def grey_of(picture: Array) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)


def shrunk(picture: Array, scale: float) -> Array:
    """By averaging, so that a hairline grows faint but is never skipped."""
    if scale >= 1:
        return picture
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def block(height: int, width: int) -> Array:
    """A kernel. Its sides are made odd, so that it shifts nothing."""
    return np.ones((height | 1, width | 1), np.uint8)


def colour_edges(picture: Array) -> Array:
    """How sharply the colour changes, which shows tiles that have no lines between them."""
    red, green, blue = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, block(3, 3)))
    return cv2.max(cv2.max(red, green), blue)

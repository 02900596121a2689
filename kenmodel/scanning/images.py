"""Image operations that the stages of scanning share."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def grey_of(picture: Array) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)


def shrunk(picture: Array, scale: float) -> Array:
    """The picture scaled down by area averaging, so that a hairline fades but is never skipped."""
    if scale >= 1:
        return picture
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def kernel(height: int, width: int) -> Array:
    """A rectangular structuring element. Its sides are made odd, so that it shifts nothing."""
    return np.ones((height | 1, width | 1), np.uint8)


def colour_edges(picture: Array) -> Array:
    """The colour gradient at each pixel, which shows tiles that have no lines between them."""
    red, green, blue = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, kernel(3, 3)))
    return cv2.max(cv2.max(red, green), blue)

"""Draws a scanned puzzle beside its picture, for a person to compare. It needs `kenmodel[scan]`."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from kenmodel.drawing.pictures.board import board
from kenmodel.drawing.pictures.items import Position
from kenmodel.drawing.pictures.measures import measures
from kenmodel.drawing.pictures.pdf import png
from kenmodel.drawing.scene import scene_of
from kenmodel.scanning.lattice import CELL, MARGIN
from kenmodel.scanning.result import Doubt, Scan

_DRAWN_CELL = 40.0
_MARKER = "#ff5a00"
_WALL_BAND = CELL // 6
_GAP = 24


def comparison(scans: Sequence[Scan], format: str, signature: str) -> bytes:
    """A file of the scans, one under another, or in a PDF one to a page.

    `format` is Pillow's name for it. `signature` goes in the metadata, to tell the file from a
    photograph.
    """
    first, *others = sheets = [*map(_pair, scans)]
    stream = BytesIO()
    if format == "PDF":
        first.save(
            stream, format, save_all=True, append_images=others, resolution=200, creator=signature
        )
    else:
        size = max(x.width for x in sheets), sum(x.height for x in sheets)
        whole, top = Image.new("RGB", size, "white"), 0
        for sheet in sheets:
            whole.paste(sheet, (0, top))
            top += sheet.height
        (texts := PngInfo()).add_text("Software", signature)
        whole.save(stream, format, pnginfo=texts, comment=signature)
    return stream.getvalue()


def marked_picture(scan: Scan) -> Image.Image:
    """The straightened picture, with a box round each doubt."""
    return _marked(Image.fromarray(scan._straightened), scan.doubts)


def _pair(scan: Scan) -> Image.Image:
    picture = marked_picture(scan)
    side = picture.width
    pair = Image.new("RGB", (2 * side + 3 * _GAP, side + 2 * _GAP), "white")
    pair.paste(picture, (_GAP, _GAP))
    pair.paste(_marked(_drawn(scan, side), scan.doubts), (side + 2 * _GAP, _GAP))
    return pair


def _drawn(scan: Scan, side: int) -> Image.Image:
    """The puzzle as it was read, scaled so that its cells lie where the picture has them."""
    scene = scene_of(scan.puzzle)
    sizes = measures(scene, _DRAWN_CELL)
    figure = board(scene, scene.layouts[0], sizes, Position.of(scan.entries))
    extent = round(figure.width * CELL / sizes.cell)
    drawn = Image.open(BytesIO(png(figure))).resize((extent, extent), Image.Resampling.LANCZOS)
    sheet = Image.new("RGB", (side, side), "white")
    sheet.paste(drawn, ((side - extent) // 2,) * 2)
    return sheet


def _marked(image: Image.Image, doubts: Sequence[Doubt]) -> Image.Image:
    pen = ImageDraw.Draw(marked := image.copy())
    for doubt in doubts:
        for box in _boxes(doubt):
            pen.rectangle([MARGIN + each for each in box], outline=_MARKER, width=4)
    return marked


def _boxes(doubt: Doubt) -> list[tuple[float, float, float, float]]:
    corners = [(CELL * (column - 1), CELL * (row - 1)) for row, column in doubt.cells]
    if doubt.kind == "rule":
        return [(x, y, x + CELL, y + CELL) for x, y in corners]
    (x, y), (x2, y2) = corners[0], corners[-1]
    if doubt.kind == "clue":
        return [(x - 2, y - 2, x + CELL, y + CELL / 2)]
    if doubt.kind == "entry":
        return [(x + CELL / 5, y + 0.4 * CELL, x + 0.8 * CELL, y + 0.95 * CELL) for x, y in corners]
    if y == y2:
        return [(x2 - _WALL_BAND, y, x2 + _WALL_BAND, y + CELL)]
    return [(x, y2 - _WALL_BAND, x + CELL, y2 + _WALL_BAND)]

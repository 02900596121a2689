"""A figure as SVG.

It has no ids and no style sheet, so any number can stand inline on one page.
"""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from kenmodel.drawing.pictures.fonts import built_in
from kenmodel.drawing.pictures.shapes import Circle, Figure, Point, Stroke, Text, Tint

_FONTS = "'DejaVu Sans','Bitstream Vera Sans',Verdana,sans-serif"


def svg(figure: Figure, label: str) -> str:
    """The figure on white, with a label for those who cannot see it."""
    width, height = _number(figure.width), _number(figure.height)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    root.attrib |= {"width": f"{width}pt", "height": f"{height}pt", "role": "img"}
    root.attrib |= {"font-family": _FONTS, "stroke-linecap": "square", "stroke-linejoin": "round"}
    root.attrib |= {"fill": "#000", "text-rendering": "geometricPrecision"}
    SubElement(root, "title").text = label
    SubElement(root, "rect", width=width, height=height, fill="#fff")
    for shape in figure.shapes:
        match shape:
            case Text():
                SubElement(root, "text", _text_attributes(shape)).text = shape.text
            case Stroke(lines, weight, grey, rounded):
                path = "".join(f"M{_points(line)}" for line in lines)
                pen = {"stroke": _colour(grey), "stroke-width": _number(weight)}
                pen |= {"stroke-linecap": "round"} if rounded else {}
                SubElement(root, "path", pen, fill="none", d=path)
            case Circle(x, y, radius, grey):
                place = {"cx": _number(x), "cy": _number(y), "r": _number(radius)}
                SubElement(root, "circle", place, fill=_colour(grey))
            case Tint(corners, side, grey):
                squares = (
                    [(x, y), (x + side, y), (x + side, y + side), (x, y + side)] for x, y in corners
                )
                path = "".join(f"M{_points(square)}z" for square in squares)
                SubElement(root, "path", fill=_colour(grey), d=path)
    return tostring(root, encoding="unicode") + "\n"


def _text_attributes(text: Text) -> dict[str, str]:
    attributes = {"x": _number(text.x), "y": _number(text.y), "font-size": _number(text.size)}
    if text.bold:
        attributes["font-weight"] = "bold"
    # The viewer's font may be another, but must keep to the room that was measured.
    if set(text.text) <= built_in(text.bold).widths.keys():
        attributes |= {"textLength": _number(text.width), "lengthAdjust": "spacingAndGlyphs"}
    return attributes


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _colour(grey: float) -> str:
    return "#" + 3 * f"{round(255 * grey):02x}"

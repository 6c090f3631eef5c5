"""An image's size, read from its header, so that a huge one is refused before it is unpacked."""

import base64
import io
import re
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element

from game.errors import UserError
from game.tiled import limits
from game.tiled.art import Cutout, Image
from game.tiled.reading.bitmaps import NotABitmapError, opened
from game.tiled.reading.files import locate
from game.tiled.reading.values import colour, shown

_SVG_PIXELS = {"mm": 90 / 25.4, "cm": 90 / 2.54, "in": 90.0}
"""As Tiled has them. It takes any other unit for a pixel."""
_SVG_UNDRAWN = re.compile(r"<(text|image|use|filter|mask|clipPath|pattern)\b")


def image_of(node: Element) -> Element | None:
    """The image of a layer, tileset or tile, whether it is linked or embedded."""
    return next((i for i in node.iterfind("image") if i.get("source") or i.find("data") is not None), None)


class Images:
    """The images of one map, which together keep to the limit on pixels."""

    def __init__(self, warnings: list[str]) -> None:
        self._warnings = warnings
        self._read: dict[Path | bytes, Image] = {}
        self._pixels = 0

    @property
    def paths(self) -> list[Path]:
        return [source for source in self._read if isinstance(source, Path)]

    def whole(self, node: Element, folder: Path) -> Cutout:
        link = node.get("source", "")
        who = f"the image {shown(link)}" if link else "an embedded image"
        source = locate(folder, link, "image") if link else _embedded(node)
        if source not in self._read:
            self._read[source] = self._measured(source, who)
        image = self._read[source]
        return Cutout(image, (0, 0, *image.size), colour(node, "trans"))

    def _measured(self, source: Path | bytes, who: str) -> Image:
        try:
            with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
                size = _bitmap_size(file, who)
                file.seek(0)
                svg = "" if size else file.read(limits.FILE_MEGABYTES * 2**20).decode(errors="replace")
        except OSError as error:
            raise UserError(f"{who} cannot be read: {error.strerror}.") from error
        width, height = size or _svg_size(svg)
        if not width or not height:
            raise UserError(f"{who} is not a readable PNG, JPEG, WebP, AVIF, GIF, BMP, TIFF or SVG.")
        self._pixels += width * height
        limits.check_image(who, (width, height), self._pixels)
        if undrawn := _SVG_UNDRAWN.search(svg):
            self._warnings.append(f"{who} has <{undrawn[1]}>, which is not drawn. Export it as a PNG.")
        return Image(str(source) if isinstance(source, Path) else source, (width, height), svg=not size)


def _embedded(node: Element) -> bytes:
    try:
        return base64.b64decode(node.findtext("data", ""))
    except ValueError as error:
        raise UserError("an embedded image is not base64.") from error


def _bitmap_size(file: BinaryIO, who: str) -> tuple[int, int] | None:
    try:
        with opened(file, who) as picture:
            return picture.size
    except NotABitmapError:
        return None


def _svg_size(text: str) -> tuple[int, int]:
    tag = text.partition("<svg")[2].partition(">")[0]
    number = r"(\d{1,9}(?:\.\d*)?)"
    box = re.search(rf"""viewBox=["']\s*[-\d.]+[\s,]+[-\d.]+[\s,]+{number}[\s,]+{number}""", tag)

    def side(name: str, of_box: float) -> int:
        given = re.search(rf"""\s{name}=["']{number}([a-z%]*)["']""", tag)
        if not given:
            return round(of_box)
        if given[2] == "%":
            return round(of_box * float(given[1]) / 100)
        return int(float(given[1]) * _SVG_PIXELS.get(given[2], 1))

    return side("width", float(box[1]) if box else 0), side("height", float(box[2]) if box else 0)

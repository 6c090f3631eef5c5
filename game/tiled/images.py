"""An image's size, read from its header, so that a huge one is refused before it is unpacked."""

import re
import struct
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element

from game.errors import UserError
from game.tiled import limits
from game.tiled.art import Cutout
from game.tiled.files import locate
from game.tiled.values import colour, shown

_SVG_PIXELS = {"": 1.0, "px": 1.0, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}


class Images:
    """The images of one map, which together keep to the limit on pixels."""

    def __init__(self) -> None:
        self._sizes: dict[Path, tuple[int, int]] = {}
        self._pixels = 0

    def whole(self, image: Element, folder: Path) -> Cutout:
        source = image.get("source", "")
        path = locate(folder, source, "image")
        if path not in self._sizes:
            width, height = self._sizes[path] = _size(path, source)
            self._pixels += width * height
            if max(width, height) > limits.IMAGE_SIDE or self._pixels > limits.IMAGE_MEGAPIXELS * 10**6:
                raise UserError(
                    f"the image {shown(source)} is too large at {width} × {height}: the limits are "
                    f"{limits.IMAGE_SIDE:,} pixels a side and {limits.IMAGE_MEGAPIXELS} megapixels in all."
                )
        return Cutout(str(path), (0, 0, *self._sizes[path]), colour(image, "trans"))


def _size(path: Path, source: str) -> tuple[int, int]:
    try:
        with path.open("rb") as file:
            width, height = _header_size(file)
    except OSError as error:
        raise UserError(f"the image {shown(source)} cannot be read: {error.strerror}.") from error
    except (struct.error, ValueError):
        width = height = 0
    if not width or not height:
        raise UserError(f"the image {shown(source)} is not a readable PNG, JPEG, GIF, BMP, WebP or SVG.")
    return abs(width), abs(height)


def _header_size(file: BinaryIO) -> tuple[int, ...]:
    head = file.read(4096)
    if head.startswith(b"\x89PNG"):
        return struct.unpack_from(">II", head, 16)
    if head.startswith(b"GIF8"):
        return struct.unpack_from("<HH", head, 6)
    if head.startswith(b"BM"):
        return struct.unpack_from("<HH" if head[14:15] == b"\x0c" else "<ii", head, 18)
    if head.startswith(b"\xff\xd8"):
        return _jpeg_size(file)
    return _webp_size(head) if head[8:12] == b"WEBP" else _svg_size(head.decode(errors="replace"))


def _jpeg_size(file: BinaryIO) -> tuple[int, int]:
    file.seek(2)
    while True:
        marker, length = struct.unpack(">HH", file.read(4))
        if 0xFFC0 <= marker <= 0xFFCF and marker not in (0xFFC4, 0xFFC8, 0xFFCC):
            height, width = struct.unpack(">xHH", file.read(5))
            return width, height
        if marker < 0xFF00 or length < 2:
            return 0, 0
        file.seek(length - 2, 1)


def _webp_size(head: bytes) -> tuple[int, int]:
    if head[12:16] == b"VP8X":
        return int.from_bytes(head[24:27], "little") + 1, int.from_bytes(head[27:30], "little") + 1
    if head[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", head, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", head, 26)
    return width & 0x3FFF, height & 0x3FFF


def _svg_size(head: str) -> tuple[int, ...]:
    tag = head.partition("<svg")[2].partition(">")[0]
    sides = [
        re.search(rf"""\s{side}=["']([\d.]{{1,12}})(px|pt|mm|cm|in|)["']""", tag)
        for side in ("width", "height")
    ]
    if all(sides):
        return tuple(round(float(side[1]) * _SVG_PIXELS[side[2]]) for side in sides if side)
    box = re.search(r"""viewBox=["']([-\d.,\s]{1,80})["']""", tag)
    return tuple(round(float(side)) for side in box[1].replace(",", " ").split()[2:]) if box else (0, 0)

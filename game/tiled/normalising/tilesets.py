"""What a tile id stands for: a picture, a class and properties."""

from bisect import bisect_right
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from game.table.lengths import Point
from game.tiled.art import Cutout
from game.tiled.reading.files import Files, locate
from game.tiled.reading.images import Images, image_of
from game.tiled.reading.values import class_of, describe, number, properties, whole

FLIP_BITS = 0xE000_0000
ID_BITS = 0x0FFF_FFFF
_NO_ENTRY = Element("tile")


class Tile(Struct, frozen=True, eq=False):
    cutout: Cutout
    word: str
    """Its class."""
    properties: dict[str, str]
    offset: Point
    anchor: Point
    """Where an object's position lies in its rectangle, from (0, 0) at top left to (1, 1)."""
    fills_cell: bool
    keeps_shape: bool
    entry: Element
    """All that its tileset says of it."""

    @property
    def size(self) -> tuple[int, int]:
        return self.cutout.area[2:]


class Sheet:
    """One image cut into tiles."""

    def __init__(self, tileset: Element, image: Cutout) -> None:
        self._image = image
        self._size = whole(tileset, "tilewidth", least=1), whole(tileset, "tileheight", least=1)
        self._margin, self._spacing = whole(tileset, "margin"), whole(tileset, "spacing")
        self.columns = (image.area[2] - self._margin + self._spacing) // (self._size[0] + self._spacing)

    def cut(self, index: int) -> Cutout | None:
        (width, height), (row, column) = self._size, divmod(index, max(1, self.columns))
        left = self._margin + column * (width + self._spacing)
        top = self._margin + row * (height + self._spacing)
        if self.columns < 1 or top + height > self._image.area[3]:
            return None
        return replace(self._image, area=(left, top, width, height))


class Tileset:
    def __init__(self, node: Element, folder: Path, images: Images, warnings: list[str]) -> None:
        self._node, self._folder, self._images, self._warnings = node, folder, images, warnings
        self._entries = {whole(tile, "id"): tile for tile in node.iterfind("tile")}
        self._tiles: dict[int, Tile | None] = {}
        for image in node.iterfind(".//image[@source]"):
            locate(folder, image.attrib["source"], "image")

    def tile(self, index: int) -> Tile | None:
        if index not in self._tiles:
            self._tiles[index] = self._make(index)
        return self._tiles[index]

    def _make(self, index: int) -> Tile | None:
        entry = self._entries.get(index, _NO_ENTRY)
        first_frame = entry.find("animation/frame")
        cutout = self._cutout(index if first_frame is None else whole(first_frame, "tileid"))
        if cutout is None:
            return None
        return Tile(
            cutout,
            class_of(entry),
            properties(entry),
            offset=self._offset,
            anchor=_anchor(self._node.get("objectalignment", "unspecified")),
            fills_cell=self._node.get("tilerendersize") == "grid",
            keeps_shape=self._node.get("fillmode") == "preserve-aspect-fit",
            entry=entry,
        )

    def _cutout(self, index: int) -> Cutout | None:
        if self._sheet:
            return self._sheet.cut(index)
        entry = self._entries.get(index)
        if entry is None or (image := image_of(entry)) is None:
            return None
        picture = self._images.whole(image, self._folder)
        width, height = (whole(entry, "width") or picture.area[2], whole(entry, "height") or picture.area[3])
        return replace(picture, area=(whole(entry, "x"), whole(entry, "y"), width, height))

    @cached_property
    def _offset(self) -> Point:
        shift = self._node.find("tileoffset")
        return (0, 0) if shift is None else (number(shift, "x"), number(shift, "y"))

    @cached_property
    def _sheet(self) -> Sheet | None:
        if (image := image_of(self._node)) is None:
            return None
        sheet = Sheet(self._node, self._images.whole(image, self._folder))
        if self._node.get("columns", "0") not in ("0", str(sheet.columns)):
            self._warnings.append(
                f"the image of {describe(self._node)} has changed width, so the wrong tiles may show. "
                "Open the map in Tiled and save it again."
            )
        return sheet


def _anchor(alignment: str) -> Point:
    if alignment == "unspecified":
        return (0, 1)
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return (across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5)


class Tilesets:
    """The tilesets of a map or of a template, each of which numbers its tiles in its own way."""

    def __init__(
        self, owner: Element, folder: Path, files: Files, images: Images, warnings: list[str]
    ) -> None:
        self._sets: dict[int, Tileset] = {}
        made: dict[Element, Tileset] = {}
        for link in owner.iterfind("tileset"):
            source = link.get("source")
            node, home = files.linked(folder, source, "tileset") if source else (link, folder)
            if node not in made:
                made[node] = Tileset(node, home, images, warnings)
            self._sets[whole(link, "firstgid", 1, least=1)] = made[node]
        self._firsts = sorted(self._sets)
        self.nodes = list(made)

    def tile(self, gid: int) -> Tile | None:
        place = bisect_right(self._firsts, gid & ID_BITS)
        if not place:
            return None
        first = self._firsts[place - 1]
        return self._sets[first].tile((gid & ID_BITS) - first)

"""What a tile id stands for: a picture, a class and properties."""

from bisect import bisect_right
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from game.table.lengths import Point
from game.tiled.art import Cutout
from game.tiled.files import Files, locate
from game.tiled.images import Images
from game.tiled.values import class_of, number, properties, whole

FLIP_BITS = 0xE000_0000
ID_BITS = 0x0FFF_FFFF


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

    @property
    def size(self) -> tuple[int, int]:
        return self.cutout.area[2:]


class Tileset:
    def __init__(self, node: Element, folder: Path, images: Images) -> None:
        self._node, self._folder, self._images = node, folder, images
        self._entries = {whole(tile, "id"): tile for tile in node.iterfind("tile")}
        self._tiles: dict[int, Tile | None] = {}
        for image in node.iterfind(".//image[@source]"):
            locate(folder, image.attrib["source"], "image")

    def tile(self, index: int) -> Tile | None:
        if index not in self._tiles:
            self._tiles[index] = self._make(index)
        return self._tiles[index]

    def _make(self, index: int) -> Tile | None:
        entry = self._entries.get(index, Element("tile"))
        first_frame = entry.find("animation/frame")
        cutout = self._cutout(index if first_frame is None else whole(first_frame, "tileid"))
        if cutout is None:
            return None
        shift = self._node.find("tileoffset")
        return Tile(
            cutout,
            class_of(entry),
            properties(entry),
            offset=(0, 0) if shift is None else (number(shift, "x"), number(shift, "y")),
            anchor=_anchor(self._node.get("objectalignment", "unspecified")),
            fills_cell=self._node.get("tilerendersize") == "grid",
            keeps_shape=self._node.get("fillmode") == "preserve-aspect-fit",
        )

    def _cutout(self, index: int) -> Cutout | None:
        if (sheet := self._node.find("image[@source]")) is not None:
            return self._from_sheet(self._images.whole(sheet, self._folder), index)
        entry = self._entries.get(index)
        if entry is None or (image := entry.find("image[@source]")) is None:
            return None
        picture = self._images.whole(image, self._folder)
        width, height = (whole(entry, "width") or picture.area[2], whole(entry, "height") or picture.area[3])
        return replace(picture, area=(whole(entry, "x"), whole(entry, "y"), width, height))

    def _from_sheet(self, sheet: Cutout, index: int) -> Cutout | None:
        width, height = whole(self._node, "tilewidth", least=1), whole(self._node, "tileheight", least=1)
        margin, spacing = whole(self._node, "margin"), whole(self._node, "spacing")
        columns = (sheet.area[2] - margin + spacing) // (width + spacing)
        row, column = divmod(index, max(1, columns))
        left, top = margin + column * (width + spacing), margin + row * (height + spacing)
        if columns < 1 or top + height > sheet.area[3]:
            return None
        return replace(sheet, area=(left, top, width, height))


def _anchor(alignment: str) -> Point:
    if alignment == "unspecified":
        return (0, 1)
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return (across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5)


class Tilesets:
    """The tilesets of a map or of a template, each of which numbers its tiles in its own way."""

    def __init__(self, owner: Element, folder: Path, files: Files, images: Images) -> None:
        self._sets: dict[int, Tileset] = {}
        made: dict[Element, Tileset] = {}
        for link in owner.iterfind("tileset"):
            source = link.get("source")
            node, home = files.linked(folder, source, "tileset") if source else (link, folder)
            if node not in made:
                made[node] = Tileset(node, home, images)
            self._sets[whole(link, "firstgid", 1, least=1)] = made[node]
        self._firsts = sorted(self._sets)

    def tile(self, gid: int) -> Tile | None:
        place = bisect_right(self._firsts, gid & ID_BITS)
        if not place:
            return None
        first = self._firsts[place - 1]
        return self._sets[first].tile((gid & ID_BITS) - first)

"""Warnings for what a Tiled file may say and the game does not do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from game.tiled.normalising.kinds import kind_named
from game.tiled.normalising.tilesets import Tile
from game.tiled.reading.values import class_of, describe, flag, properties, property_name, shown, some_of

LAYERS = ("layer", "objectgroup", "imagelayer", "group")
_IN_A_MAP = (*LAYERS, "tileset", "properties", "editorsettings")
_READ_FROM = {
    "height_in": (("object", "tile", "layer"), "the objects or tiles"),
    "look": (("object", "tile", "layer", "map"), "the objects or tiles"),
    "pixels_per_inch": (("map",), "the map"),
}


def unhonoured(source: Element, tilesets: list[Element], used: Iterable[Tile]) -> list[str]:
    """One warning for each cause, however many things share it."""
    causes: dict[str, list[str]] = defaultdict(list)
    for node in (source, *tilesets, *_descendants(source)):
        for cause in _causes(node):
            causes[cause].append(describe(node))
    warnings = [f"{some_of(names)}: {cause}" for cause, names in causes.items()]
    if any(len(tile.entry.findall("animation/frame")) > 1 for tile in used):
        warnings.append("animated tiles show only their first frame.")
    return warnings


def _descendants(parent: Element) -> Iterator[Element]:
    """The layers and objects."""
    for node in parent:
        if node.tag == "object" or (node.tag in LAYERS and len(node)):
            yield node
            yield from _descendants(node)


def _causes(node: Element) -> Iterator[str]:
    custom = properties(node)
    for name, (holders, where) in _READ_FROM.items():
        if name in custom and node.tag not in holders:
            yield f"{name} has no effect there. Set it on {where}."
    for member in node.iterfind("properties/property/properties/property"):
        name = property_name(member)
        if name in _READ_FROM and name not in custom and node.tag in _READ_FROM[name][0]:
            yield f"{name} has no effect inside another property."
    if node.tag in ("map", "group"):
        for tag in dict.fromkeys(child.tag for child in node if child.tag not in _IN_A_MAP):
            yield f"the element {shown(tag)} is unknown, and is left out."
    if node.tag == "map" and node.get("backgroundcolor") and "look" not in custom:
        yield "the background colour is not drawn. The property look chooses the ground."
    if node.tag in ("tileset", "imagelayer") and kind_named(class_of(node)):
        yield "its class makes no terrain. Set it on objects, tiles or a tile layer."
    if node.tag == "tileset" and node.get("tileproperties"):
        yield "its tiles' properties are in the form from before Tiled 1.2. Save it again in Tiled."
    if node.tag in ("objectgroup", "group") and (node.get("x", "0"), node.get("y", "0")) != ("0", "0"):
        yield "x and y have no effect. Use the layer's offset."
    if node.tag in LAYERS and flag(node, "visible", True):
        if (mode := node.get("mode", "normal")) != "normal":
            yield f"the blend mode {shown(mode)} is drawn as normal."
        if (node.get("parallaxx", "1"), node.get("parallaxy", "1")) != ("1", "1"):
            yield "parallax has no effect."

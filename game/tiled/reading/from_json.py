"""Respells Tiled's JSON as its XML, so that everything after reads one format. Numbers arrive as text."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game.errors import UserError
from game.tiled.reading.values import describe, flag, shown

Json = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def from_json(data: Json | list[Any]) -> Element:
    if isinstance(data, list):
        return _classes("objecttypes", _entries({"types": data}, "types"), "properties")
    if "folders" in data or "propertyTypes" in data:
        root = _classes("project", _entries(data, "propertyTypes"), "members")
        root.set("source", str(data.get("objectTypesFile") or ""))
        return root
    kind = data.get("type")
    if kind == "template":
        root = Element("template")
        root.extend(_tileset(entry) for entry in _entries(data, "tileset", single=True))
        root.extend(_object(entry) for entry in _entries(data, "object", single=True))
        return root
    if "layers" in data:
        root = _element("map", data)
        root.extend(_tileset(entry) for entry in _entries(data, "tilesets"))
        root.extend(_layer(entry) for entry in _entries(data, "layers"))
        return root
    return _tileset(data) if kind == "tileset" or "tilecount" in data else Element("unknown")


def _classes(tag: str, classes: list[Json], members: str) -> Element:
    """As in the file of object types that Tiled wrote before it had classes."""
    root = Element(tag)
    for entry in classes:
        node = SubElement(root, "objecttype", name=str(entry.get("name")))
        for member in _entries(entry, members):
            if isinstance(value := member.get("value"), str | bool):
                SubElement(node, "property", name=str(member.get("name")), default=str(value))
    return root


def _entries(data: Json, key: str, single: bool = False) -> list[Json]:
    found = data.get(key)
    if found is None:
        return []
    entries = [found] if single else found
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UserError(f"{shown(key)} does not hold what Tiled writes there.")
    return entries


def _element(tag: str, data: Json) -> Element:
    nested = ("properties", "layers", "objects", "data", "chunks", "tiles", "tilesets", "polygon", "polyline")
    node = Element(
        tag, {key: str(value) for key, value in data.items() if value is not None and key not in nested}
    )
    custom = data.get("properties")
    if not isinstance(custom, dict):  # Tiled before 1.2 wrote a dictionary
        custom = {str(entry.get("name")): entry.get("value") for entry in _entries(data, "properties")}
    if custom:
        holder = SubElement(node, "properties")
        for name, value in custom.items():
            if isinstance(value, dict):
                SubElement(holder, "property", name=name).extend(_element("class", {"properties": value}))
            elif value is not None and not isinstance(value, list):
                SubElement(holder, "property", name=name, value=str(value))
    if node.get("image"):
        SubElement(node, "image", source=node.attrib["image"], trans=node.get("transparentcolor", ""))
    return node


def _tileset(data: Json) -> Element:
    node = _element("tileset", data)
    node.extend(_element("tileoffset", entry) for entry in _entries(data, "tileoffset", single=True))
    for entry in _entries(data, "tiles"):
        tile = _element("tile", entry)
        SubElement(tile, "animation").extend(_element("frame", f) for f in _entries(entry, "animation"))
        for shapes in _entries(entry, "objectgroup", single=True):
            SubElement(tile, "objectgroup").extend(_object(shape) for shape in _entries(shapes, "objects"))
        node.append(tile)
    return node


def _layer(data: Json) -> Element:
    tag = _LAYER_TAGS.get(str(data.get("type")))
    if tag is None:
        raise UserError(f"layer {shown(str(data.get('name')))} is of no known type.")
    node = _element(tag, data)
    del node.attrib["type"]
    node.extend(_layer(entry) for entry in _entries(data, "layers"))
    node.extend(_object(entry) for entry in _entries(data, "objects"))
    if tag == "layer":
        tiles = SubElement(
            node, "data", encoding=node.get("encoding", "csv"), compression=node.get("compression", "")
        )
        tiles.text = _tile_text(data)
        for entry in _entries(data, "chunks"):
            tiles.append(_element("chunk", entry))
            tiles[-1].text = _tile_text(entry)
    return node


def _tile_text(data: Json) -> str:
    tiles = data.get("data", "")
    return ",".join(map(str, tiles)) if isinstance(tiles, list) else str(tiles)


def _object(data: Json) -> Element:
    node = _element("object", data)
    node.extend(Element(shape) for shape in ("ellipse", "capsule", "point", "text") if flag(node, shape))
    for shape in ("polygon", "polyline"):
        if data.get(shape) is not None:
            try:
                points = " ".join(f"{point['x']},{point['y']}" for point in _entries(data, shape))
            except KeyError as error:
                raise UserError(f"a point of {describe(node)} has no {error}.") from error
            SubElement(node, shape, points=points)
    return node

"""From a Tiled or Universal VTT file to a Map."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from game.errors import UserError
from game.table.terrain import Table
from game.tiled.art import Art
from game.tiled.normalising.plain_map import PlainMap
from game.tiled.reading.bitmaps import is_bitmap

VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
_BARE = (
    "the map has no terrain, so the table is bare. To add some, draw a shape on an object layer and set its "
    "class to wall or cover, or name a tile layer Walls."
)


class Map(Struct, frozen=True):
    table: Table
    art: Art
    warnings: tuple[str, ...]
    path: Path


def load_map(path: Path) -> Map:
    """Every refusal and every warning starts with the file's name."""
    try:
        if path.is_file() and is_bitmap(path):
            raise UserError("it is a picture. To make a table of it, drop it on the game's window.")
        table, art, warnings = (_load_vtt if path.suffix.lower() in VTT_SUFFIXES else _load)(path)
    except UserError as error:
        raise UserError(f"{path.name}: {error}") from error
    return Map(table, art, tuple(f"{path.name}: {warning}" for warning in warnings), path)


def title_of(stem: str) -> str:
    stem = stem.encode(errors="replace").decode()  # A file's name need not be valid Unicode.
    words = " ".join(stem.replace("-", " ").replace("_", " ").split())
    return words[:1].upper() + words[1:]


def _load_vtt(path: Path) -> tuple[Table, Art, Sequence[str]]:
    from game.tiled.importing.vtt import read_vtt

    return read_vtt(path, title_of(path.stem))


def _load(path: Path) -> tuple[Table, Art, Sequence[str]]:
    plain = PlainMap(path)
    name = plain.properties.get("title") or title_of(path.stem)
    # Importing pytmx imports pygame, which is slow and which nothing needs until a map is opened.
    import pytmx

    from game.tiled.converting.pieces import read_pieces, read_relics, read_zones
    from game.tiled.converting.stamps import read_art, tiles_of
    from game.tiled.converting.tile_terrain import TileTerrain

    loaded = pytmx.TiledMap(invert_y=False)
    loaded.parse_xml(plain.root)
    tiles, drawn = tiles_of(loaded, plain), read_pieces(loaded, plain)
    pieces, shown = list(drawn.values()), set[int]()
    if drawn:
        TileTerrain(loaded, plain, tiles).leave_out()
    else:
        pieces, shown = TileTerrain(loaded, plain, tiles).read()
    if not pieces:
        plain.warnings.append(_BARE)
    relics = read_relics(loaded, plain.frame, plain.warnings)
    look = plain.properties.get("look", "").lower()
    zones = read_zones(loaded, plain)
    table = Table(*plain.frame.size, tuple(pieces), relics, name, look, zones)
    return table, read_art(loaded, plain, tiles, drawn, shown), plain.warnings

"""Players agree before a battle which pieces count as buildings."""

from functools import lru_cache
from itertools import count

import shapely
from msgspec.structs import replace

from game.table.outlines import footprint, wall_pieces
from game.table.terrain import Kind, Piece, Table

_SOLID = (Kind.WALL, Kind.COVER, Kind.IMPASSABLE)


def why_not_building(piece: Piece, radius: float) -> str | None:
    """A piece can be made a building only if a base of that radius could stand within its corners."""
    floor = footprint(piece).convex_hull
    if piece.kind in _SOLID:
        floor = floor.difference(footprint(piece))
    if piece.kind is not Kind.BUILDING and floor.buffer(-radius).is_empty:
        return "No base could stand inside this piece."
    return None


@lru_cache(maxsize=32)
def designated(table: Table, flipped: frozenset[int]) -> Table:
    """A flipped building leaves only its walls. Any other flipped piece gains the floor of an open ruin."""
    if not flipped:
        return table
    ids = count(max(piece.id for piece in table.pieces) + 1)
    pieces: list[Piece] = []
    for piece in table.pieces:
        if piece.id not in flipped:
            pieces.append(piece)
        elif piece.kind is Kind.BUILDING:
            pieces += [replace(wall, id=next(ids), look="") for wall in wall_pieces(piece, table)]
        else:
            corners = shapely.get_coordinates(footprint(piece).convex_hull)[:-1].tolist()
            floor = tuple((x, y) for x, y in corners)
            pieces += [
                Piece(next(ids), Kind.BUILDING, floor, Kind.BUILDING.default_height, piece.name),
                piece,
            ]
    houses = [footprint(piece) for piece in pieces if piece.kind is Kind.BUILDING]
    kept = (p for p in pieces if p.kind is not Kind.DOOR or any(map(footprint(p).intersects, houses)))
    return replace(table, pieces=tuple(kept))

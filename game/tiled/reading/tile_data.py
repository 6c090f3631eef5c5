"""A tile layer's data in any encoding, unpacked no further than its stated size."""

import base64
import zlib
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.engine.text import count
from game.errors import UserError
from game.tiled import limits
from game.tiled.reading.values import describe, number, shown, whole


class Patch(NamedTuple):
    """A rectangle of tile ids, rows first, and the cell of its north-west corner."""

    column: int
    row: int
    gids: NDArray[np.uint32]


def cell_count(layer: Element) -> int:
    return sum(
        whole(part, "width") * whole(part, "height") for part in layer.findall("data/chunk") or [layer]
    )


def read_tiles(layer: Element, infinite: bool) -> Patch | None:
    """The smallest rectangle that holds all of a layer's tiles; None if it has none."""
    data = layer.find("data")
    if data is None:
        raise UserError(f"corrupt data in {describe(layer)}: there is none.")
    try:
        patches = [_patch(chunk, chunk, data) for chunk in data.iterfind("chunk")]
        if not patches and (not infinite or len(data) or (data.text or "").strip()):
            patches = [_patch(layer, data, data)]
    except (ValueError, OverflowError, zlib.error, zstandard.ZstdError) as error:
        cause = error if isinstance(error, _Corrupt) else "it cannot be decoded"
        raise UserError(f"corrupt data in {describe(layer)}: {cause}.") from error
    return _joined(patches)


class _Corrupt(ValueError):
    pass


def _patch(frame: Element, content: Element, data: Element) -> Patch:
    width, height = whole(frame, "width"), whole(frame, "height")
    encoding = data.get("encoding", "")
    if encoding == "base64":
        packed = base64.b64decode("".join((content.text or "").split()), validate=True)
        gids = np.frombuffer(_unpack(packed, data.get("compression", ""), 4 * (width * height + 1)), "<u4")
    elif encoding == "csv":
        gids = np.array([int(gid) for gid in (content.text or "").replace(",", " ").split()], np.uint32)
    elif not encoding:
        gids = np.array([int(tile.get("gid", 0)) for tile in content.iterfind("tile")], np.uint32)
    else:
        raise _Corrupt(f"the encoding {shown(encoding)} is unknown")
    if len(gids) != width * height:
        found = len(gids) if len(gids) < width * height else "more"
        raise _Corrupt(f"it should hold {count(width * height, 'tile')}, and holds {found}")
    return Patch(int(number(frame, "x")), int(number(frame, "y")), gids.reshape(height, width))


def _unpack(packed: bytes, compression: str, most: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    if compression:
        raise _Corrupt(f"the compression {shown(compression)} is unknown")
    return packed


def _joined(patches: list[Patch]) -> Patch | None:
    if not any(patch.gids.any() for patch in patches):
        return None
    painted = [(patch, np.nonzero(patch.gids)) for patch in patches]
    rows = np.concatenate([down + patch.row for patch, (down, _) in painted])
    columns = np.concatenate([across + patch.column for patch, (_, across) in painted])
    top, left = int(rows.min()), int(columns.min())
    height, width = int(rows.max()) - top + 1, int(columns.max()) - left + 1
    limits.at_most(height * width, limits.CELLS, "tiles")
    gids = np.zeros((height, width), np.uint32)
    gids[rows - top, columns - left] = np.concatenate([patch.gids[cells] for patch, cells in painted])
    return Patch(left, top, gids)

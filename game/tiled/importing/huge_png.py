"""Shrinks a PNG a band at a time. Pillow would unpack it whole, which for a large map takes a gigabyte."""

import math
import struct
import zlib
from collections.abc import Iterator

import PIL.Image
import PIL.ImageFile

_HEADER = struct.Struct(">24xBBxxB")
"""Bits to a channel, colour type and interlacing."""
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
_BYTE_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}
"""By the bytes in a pixel: modes in which Pillow undoes a PNG's filters and changes no byte."""
_ROWS = 16
"""Of the result, in each band."""
_SLICE = 2**16


def can_be_reduced(source: PIL.ImageFile.ImageFile, data: bytes) -> bool:
    bits, _, interlaced = _HEADER.unpack_from(data)
    return source.format == "PNG" and bits <= 8 and not interlaced


def reduced_png(source: PIL.ImageFile.ImageFile, data: bytes, factor: int) -> PIL.Image.Image:
    """`source` is the same picture, opened but not loaded."""
    bits, colour_type, _ = _HEADER.unpack_from(data)
    channels = _CHANNELS[colour_type]
    stride, byte_mode = math.ceil(source.width * channels * bits / 8), _BYTE_MODES[channels]
    mode = "RGBA" if source.has_transparency_data else "RGB"
    result = PIL.Image.new(mode, (math.ceil(source.width / factor), math.ceil(source.height / factor)))
    bands, above = _inflated(data, (stride + 1) * _ROWS * factor), bytes(stride)
    for top in range(0, source.height, _ROWS * factor):
        rows = min(_ROWS * factor, source.height - top)
        # A row is filtered against the one above it, so the last row of each band leads the next.
        packed = zlib.compress(b"\0" + above + next(bands), 0)
        raw = PIL.Image.frombytes(
            byte_mode, (stride // channels, rows + 1), packed, "zip", byte_mode
        ).tobytes()
        band = PIL.Image.frombytes(
            source.mode, (source.width, rows), raw[stride:], "raw", source.tile[0].args
        )
        band.info, above = source.info, raw[-stride:]
        if source.palette:
            band.putpalette(source.palette.palette, source.palette.mode)
        result.paste(band.convert(mode).reduce(factor), (0, top // factor))
    result.info["icc_profile"] = source.info.get("icc_profile") if colour_type in (2, 3, 6) else None
    return result


def _inflated(data: bytes, size: int) -> Iterator[bytes]:
    """The filtered rows, so many bytes at a time."""
    inflater, band = zlib.decompressobj(), bytearray()
    for packed in _pixel_data(data):
        while packed and not inflater.eof:
            band += inflater.decompress(packed, size - len(band))
            packed = inflater.unconsumed_tail
            if len(band) == size:
                yield bytes(band)
                band.clear()
    yield bytes(band) + inflater.flush()


def _pixel_data(data: bytes) -> Iterator[bytes]:
    at = 8
    while at + 8 <= len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        end = min(at + 8 + length, len(data))
        if name == b"IDAT":
            yield from (data[start : min(start + _SLICE, end)] for start in range(at + 8, end, _SLICE))
        at = end + 4

"""Pictures that players bring, through Pillow."""

import hashlib
import io
import math
import warnings

import PIL.Image
import PIL.ImageOps

from game.errors import UserError
from game.tiled import limits
from game.tiled.art import Art, Image, stretched

PIL.Image.MAX_IMAGE_PIXELS = None  # we have a limit of our own, with a message that names it

KEPT_PIXELS = 12_000_000
"""A larger picture is scaled down: no table is painted with half as many."""
_JPEG_QUALITY = 90


def decode_picture(data: bytes, who: str) -> PIL.Image.Image:
    """Upright, and RGB or RGBA. A huge one is refused before it is unpacked."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of a damaged EXIF block, and goes on
            picture: PIL.Image.Image = PIL.Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
            limits.check_image(who, picture.size, math.prod(picture.size))
            shrink = math.ceil(math.sqrt(math.prod(picture.size) / KEPT_PIXELS))
            if picture.mode == "I;16":
                picture = picture.point(lambda grey: grey / 256)
            if picture.mode not in ("RGB", "RGBA"):
                picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
            PIL.ImageOps.exif_transpose(picture, in_place=True)
            return picture.reduce(shrink)
    except PIL.UnidentifiedImageError as error:
        raise UserError(f"{who} is not a PNG, JPEG or WebP picture.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise UserError(f"{who} is damaged or cut short.") from error


def encode_picture(picture: PIL.Image.Image) -> bytes:
    """A JPEG, or a PNG if some of it is see-through."""
    file = io.BytesIO()
    if picture.mode == "RGBA" and picture.getchannel("A").getextrema() != (255, 255):
        picture.save(file, "PNG", compress_level=3)
    else:
        picture.convert("RGB").save(file, "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()


def name_for(data: bytes) -> str:
    """A file name that only this encoded picture has."""
    return hashlib.sha256(data).hexdigest()[:16] + (".png" if data.startswith(b"\x89PNG") else ".jpg")


def covering(picture: PIL.Image.Image, size: tuple[float, float]) -> Art:
    """The picture, stretched over a whole table."""
    data = encode_picture(picture)
    return Art(size, (stretched(Image(data, picture.size), size),), fingerprint=name_for(data))

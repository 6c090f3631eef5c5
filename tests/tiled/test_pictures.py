"""A picture is read alike by every way in: alone, on a model, inside a VTT file, and in a Tiled map."""

import random
import struct

import PIL.Image
import PIL.ImageCms
import pygame
import pytest

from game.errors import UserError
from game.storage.kinds import FileKind, kind_of
from game.storage.pictures import PICTURE_SUFFIXES, keep_picture, open_picture
from game.tiled import load_map
from game.tiled.importing.photo import from_distance
from game.tiled.importing.pictures import decode_picture
from game.ui.art.map_art import draw_map_art
from game.ui.art.portraits import portrait
from tests.tiled.drawing import SAMPLES, tmx
from tests.tiled.vtt_files import encoded, vtt

PICTURES = SAMPLES / "pictures"
WIDE = (PICTURES / "wide-gamut-photo.jpg").read_bytes()
WIDE_PROFILE = PIL.Image.open(PICTURES / "wide-gamut-photo.jpg").info["icc_profile"]
pytestmark = pytest.mark.filterwarnings("ignore:::PIL.TiffImagePlugin")
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")


def as_a_table(path):
    return draw_map_art(from_distance(open_picture(path), [(0, 0), (200, 0)], 20), 10)


def on_a_model(path):
    return portrait(keep_picture(open_picture(path).resize((384, 384))))


def in_a_vtt_file(path):
    return draw_map_art(load_map(vtt(path.with_name("a.uvtt"), [], image=path.read_bytes())).art, 10)


def in_a_tiled_map(path, more=""):
    body = f'<imagelayer><image source="{path.name}" {more}/></imagelayer>'
    return draw_map_art(load_map(tmx(path.parent, body, width=20, height=20)).art, 10)


@pytest.fixture(params=[as_a_table, on_a_model, in_a_vtt_file, in_a_tiled_map])
def shown(request, tmp_path):
    """The corner and the centre of a picture of 200 × 200, as they are drawn."""

    def show(data):
        (tmp_path / "picture").write_bytes(data)
        surface = request.param(tmp_path / "picture")
        return tuple(surface.get_at((2, 2))), tuple(surface.get_at(surface.get_rect().center))

    return show


def plain(mode, colour, format="PNG", **options):
    return encoded(PIL.Image.new(mode, (200, 200), colour), format, **options)


def profile(kind, spaces, tag, body):
    """An ICC profile with one tag beside its white point."""
    white = struct.pack(">3i", 63190, 65536, 54061)
    header = struct.pack(">I4x4s4s8s12x4s28x12s48x", 176 + len(body), b"\2\20", kind, spaces, b"acsp", white)
    tags = struct.pack(">I4sII4sII", 2, b"wtpt", 156, 20, tag, 176, len(body))
    return header + tags + b"XYZ \0\0\0\0" + white + body


LINEAR_GREY = profile(b"mntr", b"GRAYXYZ ", b"kTRC", b"curv" + bytes(8))
RAMP, IDENTITY = bytes(range(256)), struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
GREY_INKS = profile(
    b"prtr",
    b"CMYKLab ",
    b"A2B0",
    b"mft1\0\0\0\0\4\3\2\0" + IDENTITY + RAMP * 4 + b"\x80\x80\x80\0\x80\x80" * 8 + RAMP * 3,
)
"""Of a press that prints mid-grey wherever there is no black ink."""
COLOURS = {
    "wide gamut": (WIDE, (17, 171, 59)),
    **{
        f"wide gamut {format}": (plain("RGB", (97, 169, 70), format, icc_profile=WIDE_PROFILE), (17, 171, 59))
        for format in ("PNG", "TIFF")
    },
    "wide gamut with alpha": (plain("RGBA", (97, 169, 70, 255), icc_profile=WIDE_PROFILE), (17, 171, 59)),
    "wide gamut palette": (plain("P", (97, 169, 70), icc_profile=WIDE_PROFILE), (17, 171, 59)),
    "linear grey": (plain("L", 55, icc_profile=LINEAR_GREY), (128, 128, 128)),
    "linear grey with alpha": (plain("LA", (55, 255), icc_profile=LINEAR_GREY), (128, 128, 128)),
    "16-bit linear grey": (plain("I;16", 55 * 257, icc_profile=LINEAR_GREY), (128, 128, 128)),
    "16-bit grey": (plain("I;16", 100 * 257), (100, 100, 100)),
    "16-bit grey, big end first": (plain("I;16B", 100 * 257, "TIFF"), (100, 100, 100)),
    "CMYK": (plain("CMYK", (255, 0, 0, 0), "JPEG"), (0, 255, 255)),
    "CMYK with a profile": (plain("CMYK", (255, 0, 0, 0), "JPEG", icc_profile=GREY_INKS), (119, 119, 119)),
    "a profile cut short": (plain("RGB", (97, 169, 70), icc_profile=WIDE_PROFILE[:200]), (97, 169, 70)),
    "a profile of another kind": (plain("RGB", (97, 169, 70), icc_profile=LINEAR_GREY), (97, 169, 70)),
    **{format: (plain("RGB", (97, 169, 70), format), (97, 169, 70)) for format in FORMATS},
}


@pytest.mark.parametrize("case", COLOURS)
def test_colours_are_true(shown, case):
    data, colour = COLOURS[case]
    assert shown(data)[1] == pytest.approx((*colour, 255), abs=6)


def keyed(mode, key, inside, **options):
    picture = PIL.Image.new(mode, (200, 200), key)
    picture.paste(PIL.Image.new(mode, (100, 100), inside), (50, 50))
    return encoded(picture, **options)


KEYED = {
    "token": (PICTURES / "colour-key-token.png").read_bytes(),
    "grey": keyed("L", 7, 90, transparency=7),
    "16-bit grey": keyed("I;16", 1000, 1001, transparency=1000),
    "with a profile": keyed("RGB", (9, 99, 9), "red", transparency=(9, 99, 9), icc_profile=WIDE_PROFILE),
    "GIF": keyed("L", 7, 90, format="GIF", transparency=7),
}


@pytest.mark.parametrize("case", KEYED)
def test_a_colour_key_is_see_through(shown, case):
    corner, centre = shown(KEYED[case])
    assert corner[3] == 0 and centre[3] == 255


def test_a_colour_key_leaves_no_colour_to_bleed_into_the_edge():
    assert open_picture(PICTURES / "colour-key-token.png").getpixel((0, 0)) == (0, 0, 0, 0)


def test_tiled_s_own_colour_key_names_the_colour_in_the_file(tmp_path):
    (tmp_path / "a.png").write_bytes(keyed("RGB", "#61a946", "red", icc_profile=WIDE_PROFILE))
    assert pygame.mask.from_surface(in_a_tiled_map(tmp_path / "a.png", 'trans="61a946"')).count() == 100 * 100


def test_a_mistyped_tag_does_not_stop_a_photo_being_turned_upright(tmp_path):
    assert open_picture(PICTURES / "mistyped-exif.jpg").size == (300, 400)
    path = vtt(tmp_path / "a.uvtt", [], image=(PICTURES / "mistyped-exif.jpg").read_bytes())
    assert load_map(path).art.stamps[0].cutout.image.size == (300, 400)


def tagged():
    exif = PIL.Image.Exif()
    exif.update({0x0112: 6, 0x011A: 72.0, 0x010F: "Maker", 0x0128: 2})
    exif.get_ifd(0x8769)[0x829A] = 0.01
    return exif.tobytes()


def damaged(data, chance, start=0):
    spoilt = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        spoilt[chance.randrange(start, len(data))] = chance.choice((0, 1, 2, 5, 7, 12, chance.randrange(256)))
    return bytes(spoilt)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_damaged_metadata_never_stops_a_picture(format):
    chance, picture = random.Random(1), PIL.Image.new("RGB", (16, 8))
    for _ in range(200):
        notes = {"exif": damaged(tagged(), chance, 6), "icc_profile": damaged(WIDE_PROFILE, chance)}
        assert decode_picture(encoded(picture, format, **notes), "it").size in ((16, 8), (8, 16))


@pytest.mark.parametrize("format", FORMATS)
def test_a_damaged_picture_opens_or_gets_one_line(format):
    chance, refusals = random.Random(1), set()
    data = encoded(PIL.Image.linear_gradient("L").resize((16, 8)).convert("RGB"), format, exif=tagged())
    for spoilt in [data[:end] for end in range(0, len(data), 9)] + [
        damaged(data, chance) for _ in range(200)
    ]:
        try:
            assert decode_picture(spoilt, "it").mode in ("RGB", "RGBA")
        except UserError as error:
            refusals.add(str(error))
    assert "it is damaged or cut short." in refusals


@pytest.mark.parametrize("format", ["AVIF", "TIFF"])
def test_rotation_is_honoured_once(format):
    sideways = PIL.Image.new("RGB", (80, 40), "blue")
    sideways.paste("red", (0, 0, 40, 40))
    upright = decode_picture(encoded(sideways, format, exif=tagged()), "it")
    assert upright.size == (40, 80) and upright.getpixel((20, 10))[0] > 200


@pytest.mark.parametrize("size", [(4000, 3000), (4032, 3024), (8064, 6048)])
def test_a_large_photo_keeps_twelve_megapixels(size):
    photo = decode_picture(encoded(PIL.Image.linear_gradient("L").resize(size, 0), "JPEG"), "it")
    assert photo.size == (4000, 3000)
    assert all(abs(photo.getpixel((9, y))[0] - y * 256 // 3000) <= 2 for y in range(3000))


def test_heic_is_a_picture_that_must_be_saved_as_jpeg(tmp_path):
    data = (PICTURES / "mat-photo.heic").read_bytes()
    assert ".heic" in PICTURE_SUFFIXES
    for name in ("mat.HEIC", "mat.jpg", "mat"):
        (tmp_path / name).write_bytes(data)
        assert kind_of(tmp_path / name) is FileKind.PICTURE
        for way_in in (open_picture, in_a_vtt_file, in_a_tiled_map):
            with pytest.raises(UserError, match=r"is a HEIC picture.* Save it as JPEG\.$"):
                way_in(tmp_path / name)


@pytest.mark.parametrize("format", FORMATS)
def test_a_picture_is_known_whatever_its_name(tmp_path, format):
    for name in ("download", "mat.jfif", "mat.json", "mat.tmx"):
        (tmp_path / name).write_bytes(plain("RGB", "tan", format))
        assert kind_of(tmp_path / name) is FileKind.PICTURE
        with pytest.raises(UserError, match="it is a picture"):
            load_map(tmp_path / name)

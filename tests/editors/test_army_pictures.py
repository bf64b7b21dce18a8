"""Reading, cropping and storing the pictures of players' figures."""

import os
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, PngImagePlugin
from pillow_heif import register_heif_opener

from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.formats.armies import army_data, army_from
from skirmish.storage.images.pictures import TOKEN, cropped, read_picture
from skirmish.storage.toml_writing import write_toml
from skirmish.storage.where import Where
from skirmish.tabletop.adding import Add

ARMY = '[[figures]]\nname = "Guard"\npicture = "{}"\n'


def phone_photo(path):
    """Write a photo that is stored sideways, with a location. Upright, it is red over blue."""
    image, exif = Image.new("RGB", (800, 400), "blue"), Image.Exif()
    image.paste("red", (0, 0, 400, 400))
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Secret"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Secret"
    register_heif_opener()
    image.save(path, exif=exif.tobytes(), xmp=b"Secret", comment=b"Secret")
    return path


def color(picture, x, y):
    image = Image.open(BytesIO(picture.content)).convert("RGBA")
    return tuple(round(part / 255) for part in image.getpixel((x, y)))


@pytest.mark.parametrize("suffix", [".jpg", ".JPEG", ".png", ".webp", ".HEIC"])
def test_a_phone_photo_comes_in_upright_and_without_its_place(tmp_path, suffix):
    picture = read_picture(phone_photo(tmp_path / f"photo{suffix}"), TOKEN)
    assert (picture.width, picture.height) == (192, 384)
    assert (color(picture, 90, 20), color(picture, 90, 360)) == ((1, 0, 0, 1), (0, 0, 1, 1))
    assert b"Secret" not in picture.content


def test_a_small_picture_loses_its_notes_too(tmp_path):
    notes, image = PngImagePlugin.PngInfo(), Image.new("RGB", (9, 9))
    notes.add_text("Location", "Secret")
    image.save(tmp_path / "a.png", pnginfo=notes)
    image.save(tmp_path / "b.jpg", comment=b"Secret")
    image.save(tmp_path / "c.jpg")
    with (tmp_path / "c.jpg").open("ab") as file:
        file.write(b"Secret\xff\xd9")
    for path in tmp_path.iterdir():
        assert b"Secret" not in read_picture(path, TOKEN).content


@pytest.mark.parametrize(("mode", "gray"), [("I;16", 9000), ("CMYK", (0, 0, 0, 220)), ("L", 35)])
def test_other_color_modes_keep_their_shade(tmp_path, mode, gray):
    path = tmp_path / ("a.jpg" if mode == "CMYK" else "a.png")
    Image.new(mode, (9, 9), gray).save(path)
    assert color(read_picture(path, TOKEN), 4, 4) == (0, 0, 0, 1)


def test_noise_with_clear_parts_is_still_small(tmp_path):
    Image.frombytes("RGBA", (500, 500), Random(0).randbytes(10**6)).save(tmp_path / "a.png")
    assert len(read_picture(tmp_path / "a.png", TOKEN).content) <= TOKEN.size


@pytest.mark.parametrize("start", ["", "#/../", "data:/../"])
def test_a_drawing_keeps_its_styles_and_brings_in_no_other_file(tmp_path, monkeypatch, start):
    monkeypatch.chdir(tmp_path)
    with suppress(OSError):  # Windows follows such a path even where the folder cannot be
        os.makedirs(start.removesuffix("/../"))  # noqa: PTH103
    Image.new("RGB", (9, 9), "blue").save(tmp_path / "private.png")
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><style>.a{fill:red}</style>'
        f'<rect class="a" width="1" height="1"/><image href="{start}private.png" '
        'x="1" width="1" height="1"/></svg>'
    )
    picture = read_picture(tmp_path / "a.svg", TOKEN)
    assert (color(picture, 90, 90), color(picture, 290, 90)[3]) == ((1, 0, 0, 1), 0)


def test_a_picture_over_the_limit_is_refused_from_the_header_alone(tmp_path):
    file = BytesIO()
    Image.new("1", (12000, 10001)).save(file, "PNG")
    (tmp_path / "a.png").write_bytes(file.getvalue()[:100])
    with pytest.raises(Refusal, match="limit of 120 megapixels"):
        read_picture(tmp_path / "a.png", TOKEN)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.png", "no such picture"),
        ("cut.jpg", "damaged"),
        ("cut.heic", "damaged|not a PNG"),
        ("bad.svg", "not a sound SVG"),
        ("army.toml", "should name a PNG"),
        ("data:image/png;base64,AAAA", "not a PNG"),
    ],
)
def test_a_picture_that_cannot_be_used_says_why(tmp_path, name, cause):
    (tmp_path / "cut.jpg").write_bytes(phone_photo(tmp_path / "a.jpg").read_bytes()[:3000])
    if name == "cut.heic":
        (tmp_path / name).write_bytes(phone_photo(tmp_path / "a.heic").read_bytes()[:-200])
    (tmp_path / "bad.svg").write_text("<svg")
    (tmp_path / "army.toml").write_text(ARMY.format(name))
    with pytest.raises(Refusal, match=f"army.toml.*({cause})"):
        catalog.load_army(tmp_path / "army.toml")


def test_cropping_follows_the_turn(tmp_path):
    photo = read_picture(phone_photo(tmp_path / "a.jpg"), TOKEN)
    assert color(cropped(photo, (0, 0, 100, 100), TOKEN), 50, 50) == (1, 0, 0, 1)
    assert color(cropped(photo, (0, 0, 100, 100), TOKEN, turns=1), 50, 50) == (0, 0, 1, 1)


def test_a_file_names_its_picture_and_one_to_send_holds_it(tmp_path):
    phone_photo(tmp_path / "photo.jpg")
    (tmp_path / "army.toml").write_text(ARMY.format("photo.jpg"))
    army = catalog.load_army(tmp_path / "army.toml")
    write_toml(tmp_path / "army.toml", army_data(army))
    assert 'picture = "photo.jpg"' in (tmp_path / "army.toml").read_text()
    write_toml(tmp_path / "copy" / "army.toml", army_data(army))
    write_toml(tmp_path / "sent" / "army.toml", army_data(army), whole=True)
    assert 'picture = "pictures/' in (tmp_path / "copy" / "army.toml").read_text()
    assert len(list((tmp_path / "sent").iterdir())) == 1
    for folder in ("copy", "sent"):
        assert catalog.load_army(tmp_path / folder / "army.toml") == army


def test_a_save_never_follows_a_path(tmp_path):
    data = {"figures": [{"name": "Guard", "picture": str(phone_photo(tmp_path / "a.jpg"))}]}
    with pytest.raises(Refusal, match="should be a picture"):
        army_from(data, Where("save"))


def test_a_referees_figure_keeps_its_picture_in_the_save(tmp_path):
    session = Session.begin(catalog.load_scenario("first-clash"), ("human", "human"), seed=1)
    picture = read_picture(phone_photo(tmp_path / "a.jpg"), TOKEN)
    profile = replace(session.scenario.sides[0].army.profiles[0], picture=picture, base=1.2598)
    session.apply(Add(0, profile, (18, 18)))
    figures = Session.open(session.path).battle.figures.values()
    assert profile in [figure.profile for figure in figures]

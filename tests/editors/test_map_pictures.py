"""Large pictures under a map: they open, stay sharp, and can be sent."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageCms

from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.formats.maps import map_data
from skirmish.storage.images.pictures import UNDERLAY, PictureLimits, read_picture
from skirmish.storage.toml_writing import write_toml
from skirmish.ui.menus.title import TitleScreen

MAP = "[underlay]\npicture = '{}'\n"
SIDES = "[[sides]]\narmy = 'border-levy'\n[[sides]]\narmy = 'marsh-raiders'\n"


def noise(size, mode="RGB"):
    return Image.frombytes(mode, size, Random(0).randbytes(size[0] * size[1] * len(mode)))


def opened(picture):
    return Image.open(BytesIO(picture.content))


def test_a_battle_map_of_85_megapixels_is_kept_at_4096_pixels(tmp_path):
    Image.new("L", (12288, 6912), 90).save(tmp_path / "map.jpg")
    picture = read_picture(tmp_path / "map.jpg", UNDERLAY)
    assert opened(picture).size == (picture.width, picture.height) == (4096, 2304)


def test_a_detailed_map_gives_up_quality_before_pixels(tmp_path):
    noise((400, 400)).save(tmp_path / "map.png")
    assert read_picture(tmp_path / "map.png", PictureLimits(400, 70_000)).width < 400
    assert (
        read_picture(tmp_path / "map.png", PictureLimits(400, 70_000, keeps_pixels=True)).width
        == 400
    )


def test_a_reduced_picture_has_no_seams(tmp_path):
    (whole := noise((200, 1500), "RGBA").resize((300, 2300))).save(tmp_path / "map.png")
    reduced = opened(read_picture(tmp_path / "map.png", PictureLimits(1500, 10**7))).getchannel("A")
    expected = whole.getchannel("A").resize(reduced.size, Image.Resampling.BICUBIC)
    errors_by_row = ImageChops.difference(reduced, expected).reduce((reduced.width, 1))
    assert errors_by_row.getextrema()[1] <= 1


def test_a_wide_range_of_colors_is_converted(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    renamed = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    Image.new("RGB", (9, 9), "red").save(tmp_path / "map.png", icc_profile=renamed)
    red, _, blue = opened(read_picture(tmp_path / "map.png", UNDERLAY)).getpixel((4, 4))
    assert red < 20
    assert blue > 235


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_sharp_map_survives_an_export_and_a_save(tmp_path, mode):
    noise((4096, 550 if mode == "RGB" else 300), mode).save(tmp_path / "a.png", compress_level=0)
    (tmp_path / "map.toml").write_text(MAP.format("a.png"))
    table = catalog.load_map(tmp_path / "map.toml")
    assert (table.underlay.picture.width, opened(table.underlay.picture).mode) == (4096, mode)
    for _ in range(2):
        write_toml(tmp_path / "sent.toml", map_data(table), whole=True)
    assert (tmp_path / "sent.toml").stat().st_size > 2 * 2**20
    write_toml(tmp_path / "copy" / "map.toml", map_data(table))
    assert catalog.load_map(tmp_path / "copy" / "map.toml") == table
    (tmp_path / "fight.toml").write_text("map = 'sent.toml'\n" + SIDES)
    scenario = catalog.load_scenario(tmp_path / "fight.toml")
    session = Session.begin(scenario, ("recruit", "recruit"), seed=1)
    session.export(tmp_path / "fight.skirmish")
    assert Session.open(tmp_path / "fight.skirmish").scenario.map == table


def test_embedded_pictures_have_a_limit_of_their_own(tmp_path):
    (tmp_path / "map.toml").write_text(MAP.format("data:image/png;base64," + "A" * 21 * 2**20))
    with pytest.raises(Refusal, match="limit of 20 MB"):
        catalog.load_map(tmp_path / "map.toml")


def test_the_window_reads_a_files_large_picture_in_the_background(window, tmp_path):
    Image.new("RGBA", (2100, 1000), (255, 0, 255, 254)).save(tmp_path / "a.png")
    (tmp_path / "map.toml").write_text(MAP.format("a.png"))
    window.show(TitleScreen())
    window.app.open_file(tmp_path / "map.toml")
    window.app.draw()
    assert window.sees("Reading the pictures")
    window.settle()
    assert window.screen.map.underlay.picture.width == 2100


def test_a_scenario_with_a_large_picture_is_imported_once(window, tmp_path, home):
    Image.new("RGB", (2100, 1000), "blue").save(tmp_path / "a.jpg")
    taken_name = f'name = "{catalog.load_scenario("first-clash").name}"\n'
    (tmp_path / "gift.toml").write_text(taken_name + "[map.underlay]\npicture = 'a.jpg'\n" + SIDES)
    window.show(TitleScreen())
    window.drop(tmp_path / "gift.toml")
    window.settle()
    assert len(list((home / "scenarios").glob("*.toml"))) == 1
    assert not window.screen.is_dialog

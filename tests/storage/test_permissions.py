"""A file from somebody else takes no picture from outside its folder without permission."""

import shutil

import pytest
from PIL import Image

from skirmish.cli import main
from skirmish.storage import catalog
from skirmish.storage.formats.armies import army_data
from skirmish.storage.formats.maps import map_data
from skirmish.storage.images.permissions import NeedsPermission
from skirmish.storage.scenario_writing import write_scenario
from skirmish.storage.toml_writing import write_toml
from tests.links import link

ARMY = "[[figures]]\nname = 'Guard'\npicture = '{}'\n"
MAP = "[underlay]\npicture = '{}'\n"
SIDES = "[[sides]]\narmy = '{}'\n[[sides]]\narmy = 'marsh-raiders'\n"
PLAIN_SIDES = SIDES.format("border-levy")
UNDERLAY = "[map.underlay]\npicture = '{}'\nat = [100, 100]\n" + PLAIN_SIDES


def photo(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (40, 30), "red").save(path)
    return path


@pytest.fixture(autouse=True)
def private(tmp_path, write, home):
    """A photo, and the player's own files that show it: named, embedded and in the library."""
    army, table = (
        write("own/a.toml", ARMY.format("a.png")),
        write("own/m.toml", MAP.format("a.png")),
    )
    path = photo(tmp_path / "own" / "a.png")
    write_toml(tmp_path / "own" / "whole.toml", army_data(catalog.load_army(army)), whole=True)
    write_toml(home / "armies" / "guards.toml", army_data(catalog.load_army(army)))
    write_toml(home / "maps" / "kitchen.toml", map_data(catalog.load_map(table)))
    return path


@pytest.mark.parametrize(
    ("load", "text"),
    [
        (catalog.load_army, ARMY.format("../own/a.png")),
        (catalog.load_army, ARMY.format(r"..\own\a.png")),
        (catalog.load_army, ARMY.format("PRIVATE")),
        (catalog.load_map, MAP.format("../own/a.png")),
        (catalog.load_scenario, UNDERLAY.format("../own/a.png")),
        (catalog.load_scenario, "map = '../own/m.toml'\n" + PLAIN_SIDES),
        (catalog.load_scenario, "map = 'kitchen'\n" + PLAIN_SIDES),
        (catalog.load_scenario, SIDES.format("../own/a.toml")),
        (catalog.load_scenario, SIDES.format("../own/whole.toml")),
        (catalog.load_scenario, SIDES.format("guards")),
        (catalog.load_scenario, SIDES.format("theirs.toml")),
        (catalog.load_scenario, "armies = 'dealt'\npool = ['border-levy', '../own/a.toml']"),
    ],
)
def test_a_picture_from_outside_needs_permission(write, private, load, text):
    write("gift/theirs.toml", ARMY.format("../own/a.png"))
    gift = write("gift/gift.toml", text.replace("PRIVATE", str(private)))
    with pytest.raises(NeedsPermission, match=r"gift\.toml.*outside its folder") as caught:
        load(gift)
    [picture] = caught.value.pictures
    assert picture.read().width == 40
    caught.value.allow()
    assert "Picture(width=40" in repr(load(gift))


@pytest.mark.parametrize(
    ("name", "target", "text"),
    [
        ("b.png", "a.png", UNDERLAY.format("b.png")),
        ("pictures", "", UNDERLAY.format("pictures/a.png")),
        ("army.toml", "whole.toml", SIDES.format("army.toml")),
    ],
)
def test_a_link_does_not_bring_a_picture_inside(write, private, name, target, text):
    gift = write("gift/gift.toml", text)
    link(gift.parent / name, private.parent / target)
    with pytest.raises(NeedsPermission):
        catalog.load_scenario(gift)


def test_a_file_put_in_the_library_needs_permission_too(home, private):
    (gift := home / "maps" / "gift.toml").write_text(MAP.format(private), "utf-8")
    assert "gift" not in [each.name for each in catalog.maps()]
    with pytest.raises(NeedsPermission) as caught:
        catalog.load_map("gift")
    caught.value.allow()
    gift.write_text("name = 'Edited'\n" + MAP.format(private), "utf-8")
    assert catalog.load_map("gift").underlay


def test_permission_does_not_pass_to_the_next_download_of_that_name(write):
    gift = write("gift/gift.toml", MAP.format("../own/a.png"))
    with pytest.raises(NeedsPermission) as caught:
        catalog.load_map(gift)
    caught.value.allow()
    gift.write_text("name = 'Another'\n" + MAP.format("../own/a.png"))
    with pytest.raises(NeedsPermission):
        catalog.load_map(gift)


def test_pictures_anywhere_below_a_scenarios_folder_need_none(write, tmp_path):
    photo(tmp_path / "gift" / "art" / "a.png")
    write("gift/armies/a.toml", ARMY.format("../art/a.png"))
    scenario = catalog.load_scenario(write("gift/gift.toml", SIDES.format("armies/a.toml")))
    assert scenario.sides[0].army.profiles[0].picture


def test_the_players_own_files_may_use_each_others_pictures(home, tmp_path):
    (home / "scenarios").mkdir()
    text = "map = '../maps/kitchen.toml'\n" + SIDES.format("guards")
    (home / "scenarios" / "mine.toml").write_text(text)
    assert catalog.load_scenario("mine").map.underlay
    shutil.move(home / "armies", tmp_path / "synced")
    link(home / "armies", tmp_path / "synced")
    assert catalog.load_scenario("mine").sides[0].army.profiles[0].picture


@pytest.mark.parametrize("text", [UNDERLAY.format("FOLDER/a.png"), SIDES.format("FOLDER/a.toml")])
def test_an_imported_copy_keeps_no_path_to_an_outside_picture(write, home, private, text):
    gift = write("gift/gift.toml", text.replace("FOLDER", str(private.parent)))
    with pytest.raises(NeedsPermission) as caught:
        catalog.load_scenario(gift)
    caught.value.allow()
    scenario = catalog.load_scenario(gift)
    write_scenario(scenario, home / "scenarios" / "gift.toml", like=gift)
    shutil.rmtree(private.parent)
    assert catalog.load_scenario("gift") == scenario


def test_a_command_refuses_and_writes_no_save(write, tmp_path, capsys):
    gift = write("gift/gift.toml", UNDERLAY.format("../own/a.png"))
    assert main(["simulate", str(gift), "--games", "1", "--save-dir", str(tmp_path / "out")]) == 2
    assert "a.png" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()

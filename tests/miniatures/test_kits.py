"""Kits: reading them, and drawing every one."""

import math
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from skirmish.miniatures import (
    POSES,
    SLOTS,
    ArmyColors,
    Kit,
    KitError,
    kit_names,
    parts_for,
    read_kit,
)
from skirmish.miniatures.drawing import draw, paints_on, standee
from skirmish.miniatures.portraits import portrait
from skirmish.storage.files.toml_text import toml_text

ROOT = Path(__file__).parents[2]
MAGENTA = ArmyColors(army=(255, 0, 255))


def small(kit, colors=MAGENTA, **options):
    return draw(kit, colors, **{"pixels_per_inch": 20, "shadow": False, **options})


def test_every_sprite_names_a_kit():
    sprites = {file.stem for file in (ROOT / "sprites").glob("*.svg")} - {"icon"}
    assert sprites <= set(kit_names())


def test_no_two_kits_are_the_same():
    assert len({read_kit(name) for name in kit_names()}) == len(kit_names())


def test_every_kit_shows_its_army_and_keeps_near_its_base():
    for name in kit_names():
        kit = read_kit(name)
        picture = small(kit, facing=150)
        red, green, blue, _ = picture.pixels[picture.pixels[..., 3] > 200].astype(int).T
        assert (np.minimum(red, blue) > green + 50).mean() > 0.02, name
        assert max(picture.size) < 20 * 2.2 * kit.base, name


@pytest.mark.parametrize("slot", [slot for slot in SLOTS if slot != "left_hand"])
def test_every_part_shows_in_every_pose(slot):
    bare = Kit()
    for name, part in parts_for(slot).items():
        kit = bare.changed({slot: name})
        pictures = {small(kit, pose=pose).pixels.tobytes() for pose in POSES}
        assert len(pictures) == len(POSES), name
        assert kit == bare or small(bare).pixels.tobytes() not in pictures, name
        assert part.title


def test_any_person_rides_any_mount():
    bodies = [name for name, part in parts_for("body").items() if part.build]
    mounts = list(parts_for("mount"))
    for number, body in enumerate(bodies):
        mount = mounts[number % len(mounts)]
        rider = read_kit({"like": "king", "body": body, "mount": mount, "left_hand": "bow"})
        assert rider.base == parts_for("mount")[mount].base
        assert small(rider).pixels.tobytes() != small(Kit(body=mount)).pixels.tobytes()


def test_a_figure_is_scaled_to_its_base():
    kit = read_kit("orc")
    assert small(kit, base=3).size == approx(small(kit, pixels_per_inch=60).size, abs=2)


def test_a_kit_survives_a_file():
    for name in kit_names():
        kit = read_kit(name)
        assert read_kit(tomllib.loads(toml_text({"kit": kit.to_data()}))["kit"]) == kit


def test_names_may_be_typed_loosely():
    assert read_kit(" Bog Orc") == read_kit("bog-orc")
    typed = {"like": "ORC", "right_hand": "Great axe", "colors": {"Skin": "#AA0000"}}
    assert read_kit(typed).right_hand == "great-axe"
    assert read_kit(typed).colors == (("skin", "#aa0000"),)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("spearmen", 'no kit called "spearmen". Did you mean "spearman"'),
        ({"right_hand": "sord"}, 'no right hand part called "sord". Did you mean "sword"'),
        ({"mount": "tank"}, 'no mount part called "tank"'),
        ({"body": ""}, "no body part"),
        ({"hat": "crown"}, 'no slot called "hat"'),
        ({"colors": {"skin": "green"}}, 'color of skin must be .* not "green"'),
        ({"colors": {"skn": "#000000"}}, 'no paint called "skn"'),
        ({"colors": "red"}, "must be a table"),
        (7, 'no kit called "7"'),
    ],
)
def test_a_mistake_is_named(written, message):
    with pytest.raises(KitError, match=message):
        read_kit(written)


@pytest.mark.parametrize(
    "options", [{"pose": "dancing"}, {"base": 0}, {"base": math.inf}, {"pixels_per_inch": math.nan}]
)
def test_an_impossible_picture_is_refused(options):
    with pytest.raises(ValueError, match="must be"):
        small(Kit(), **options)


def test_each_offered_paint_changes_the_picture():
    kit = read_kit("spearman")
    offered = paints_on(kit)
    assert list(offered)[:2] == ["army", "trim"]
    for paint in offered:
        painted = kit.changed({"colors": {paint: "#00ffff"}})
        assert portrait(painted, ArmyColors(), 64) != portrait(kit, ArmyColors(), 64)


@pytest.mark.parametrize("name", ["pikeman", "dragon", "drone"])
def test_a_portrait_fills_its_square(name):
    opacity = np.asarray(portrait(read_kit(name), MAGENTA, 64))[..., 3]
    assert opacity.shape == (64, 64)
    assert max(opacity.any(0).sum(), opacity.any(1).sum()) >= 58


def test_the_two_sides_of_a_standee_match_when_folded():
    front, back = standee(read_kit("knight"), pixels_per_inch=40)
    assert front.size == back.size
    solid, solid_behind = (np.asarray(each)[..., 3] > 128 for each in (front, back))
    assert np.mean(solid == solid_behind[:, ::-1]) > 0.99


def test_the_manual_s_kit_is_read():
    text = (ROOT / "docs" / "miniatures.md").read_text("utf-8")
    example = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)[0]
    assert read_kit(tomllib.loads(example)["figures"][0]["kit"]).mount == "wolf"

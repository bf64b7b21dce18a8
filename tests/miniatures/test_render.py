"""The renderer, on solids whose pictures can be worked out by hand."""

import math

import pytest
from pytest import approx

from skirmish.miniatures.render.model import Model, Paint
from skirmish.miniatures.render.picture import LEVEL, TRUE_GROUND, render
from skirmish.miniatures.render.shapes import build

PAINTS = {"": Paint((200, 200, 200)), "red": Paint((220, 0, 0)), "blue": Paint((0, 0, 220))}
BALL = {"ball": 0.5, "at": [0, 0, 0.5]}


def picture_of(*shape, scale=100, view=LEVEL, **options):
    model = Model.of(build(shape, scale, {}), PAINTS.__getitem__)
    return render(model, scale, view=view, **options)


def pixel(picture, right, up):
    return picture.pixels[picture.origin[1] - up, picture.origin[0] + right].astype(int)


@pytest.mark.parametrize("mirrored", [1, -1])
@pytest.mark.parametrize(
    ("solid", "area"),
    [
        ({"ball": 0.5}, math.pi / 4),
        ({"box": [1, 0.3, 0.6]}, 0.6),
        ({"tube": [[0, 0, -0.5, 0.3], [0, 0, 0.5, 0.3]], "ends": "flat"}, 0.6),
        ({"lathe": [[0, -0.5], [0.5, -0.5], [0, 0.5]]}, 0.5),
        ({"blade": [[-0.5, 0], [0.5, 0], [0, 1]]}, 0.5),
        ({"cloth": [[[0, 0, 1], [1, 0, 1]], [[0, 0, 0], [1, 0, 0]]]}, 1),
    ],
)
def test_each_solid_covers_its_true_area_from_both_sides(solid, area, mirrored):
    placed = solid | {"at": [0, 0, 1], "scale": [mirrored, 1, 1], "paint": "red"}
    for facing in (0, 180):
        pixels = picture_of(placed, facing=facing).pixels
        assert (pixels[..., 0] > 60).sum() / 100**2 == approx(area, rel=0.04)


def test_the_nearer_solid_hides_the_farther():
    shape = (BALL | {"paint": "red"}, {"ball": 0.3, "at": [0, -1, 0.5], "paint": "blue"})
    assert pixel(picture_of(*shape, facing=0), 0, 50)[:3].argmax() == 2
    assert pixel(picture_of(*shape, facing=180), 0, 50)[:3].argmax() == 0


def test_facing_turns_clockwise():
    ahead = {"ball": 0.2, "at": [0, 1, 0.2]}
    assert pixel(picture_of(ahead, facing=90), 100, 20)[3] == 255


def test_light_comes_from_the_left_and_the_shadow_falls_to_the_right():
    picture = picture_of(BALL, view=TRUE_GROUND)
    assert pixel(picture, -30, 50)[0] > pixel(picture, 35, 30)[0] + 30
    assert 40 < pixel(picture, 62, 15)[3] < 160
    assert picture.size[0] > picture_of(BALL, view=TRUE_GROUND, shadow=False).size[0] + 20


def test_a_picture_has_a_dark_edge():
    row = picture_of(BALL).pixels[50]
    assert row[row[:, 3] > 100][0, :3].max() < 70


def test_scenery_covers_its_true_outline():
    slab = {"box": [2, 3, 0.002], "at": [0, 0, 0.001]}
    assert picture_of(slab, view=TRUE_GROUND, shadow=False).size == approx((200, 300), abs=6)


@pytest.mark.parametrize("scale", [0, -1, math.nan, 5000])
def test_an_impossible_size_is_refused(scale):
    model = Model.of(build([BALL], 40, {}), PAINTS.__getitem__)
    with pytest.raises(ValueError, match=r"(?i)pixels"):
        render(model, scale)

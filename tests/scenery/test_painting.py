"""The picture of a table's terrain."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pygame
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pygame import Rect

from skirmish.geometry.map import MATS, Area, Map, Underlay
from skirmish.geometry.picture import Picture
from skirmish.geometry.region import shape_of
from skirmish.geometry.terrain_kinds import KINDS
from skirmish.scenery.props.placing import Props
from skirmish.scenery.props.prop import Piece, model_of, models
from skirmish.scenery.shapes import Shapes
from skirmish.scenery.style import style_for
from skirmish.ui.art.table.painter import TablePainter
from skirmish.ui.art.table.tile import clearings
from skirmish.ui.art.view import View

pytestmark = pytest.mark.scenery

ELL = ((1, 3), (11, 3), (11, 7), (5, 7), (5, 13), (1, 13))
SCALE = 10


def table(*areas, **more):
    return Map("", 14, 14, areas, **more)


def painted(table_map, ground="meadow", turns=0, bases=(), scale=SCALE, props=True):
    """The table's pixels, indexed by x and then y."""
    view = View(scale, (0, 0), turns)
    rect = view.pixels((0, 0, table_map.width, table_map.height))
    picture = TablePainter(table_map, ground).picture(
        view, rect, clearings(bases, view), props=props
    )
    return pygame.surfarray.array3d(picture).astype(int)


def at(pixels, x, y):
    return pixels[round(x * SCALE), round(y * SCALE)]


def sample(kind):
    return Area(kind, line=((1, 5), (9, 5))) if KINDS[kind].is_barrier else Area(kind, ELL)


def props_of(*areas):
    table_map = table(*areas)
    return Props(Shapes(table_map, 1), style_for(table_map, "meadow")).near((0, 0, 14, 14), SCALE)


@pytest.mark.parametrize("ground", ["meadow", "colony"])
def test_each_kind_has_its_own_look_and_keeps_to_its_outline(ground):
    bare = painted(table(), ground)
    looks = {kind: painted(table(sample(kind)), ground) for kind in KINDS}
    assert len({look.tobytes() for look in looks.values()}) == len(KINDS)
    for kind, look in looks.items():
        changed = np.abs(look - bare).max(2) > 2
        assert changed[20:80, 49:51].mean() > 0.8, kind
        assert kind == "bridge" or not changed[85:, 95:].any(), kind


def test_each_mat_is_its_own_and_quiet():
    looks = [painted(table(mat=mat), scale=20)[20:-20, 20:-20] for mat in MATS]
    assert len({tuple(look.mean((0, 1)).round(-1)) for look in looks}) == len(MATS)
    assert all(look.mean(2).std() < 12 for look in looks)


@pytest.mark.parametrize(("mat", "ground"), [*((mat, "meadow") for mat in MATS), (None, "colony")])
def test_every_style_has_all_the_models_that_it_names(mat, ground):
    def names(value):
        if isinstance(value, dict):
            for key, each in value.items():
                if key in ("models", "small", "bays", "on_roof", "post", "parapet"):
                    yield from [each] if isinstance(each, str) else each
                else:
                    yield from names(each)
        elif isinstance(value, list):
            for each in value:
                yield from names(each)

    assert set(names(style_for(table(mat=mat), ground).kinds)) - {""} <= set(models())


def test_every_model_can_be_built_and_fits_its_radius():
    style = style_for(table(), "meadow")
    for name in models().keys() - {"stalk"}:  # a stalk takes the paint of whatever uses it
        x, y, z = np.abs(model_of(Piece(name), style, 4).points)
        assert (np.hypot(x, y) + 0.81 * z).max() < Piece(name).radius, name


@pytest.mark.parametrize("kind", ["wood", "rock", "ruin", "marsh", "town", "works"])
def test_props_stand_inside_their_area_and_off_a_road_through_it(kind):
    area, road = Area(kind, ELL), Area("road", line=((0, 10), (14, 10)))
    places = shapely.points([prop.at for prop in props_of(area, road)])
    assert len(places) > 5
    assert shapely.contains(shape_of(area), places).all()
    assert kind == "rock" or not shapely.contains(shape_of(road), places).any()


@pytest.mark.parametrize(("trait", "model"), [("solid", "boulder-1"), ("cover", "bush")])
def test_an_effect_that_a_map_adds_to_an_area_can_be_seen(trait, model):
    def designs(**traits):
        return {prop.design for prop in props_of(Area("marsh", ELL, **traits))}

    assert Piece(model) in designs(**{trait: True}) - designs()


@pytest.mark.parametrize("turns", range(4))
def test_a_picture_is_stretched_over_its_bounds_and_turns_with_the_table(turns):
    photo, file = Image.new("RGB", (40, 40), "red"), BytesIO()
    photo.paste("blue", (0, 20, 40, 40))
    photo.save(file, "png")
    underlay = Underlay(Picture(file.getvalue(), 40, 40), width=4, height=10, at=(2, 2))
    pixels = np.rot90(painted(table(underlay=underlay), turns=turns), -turns)
    strongest = [
        at(pixels, *spot).argmax() for spot in ((3, 6.5), (5.5, 11.5), (6.5, 6), (3, 12.5))
    ]
    assert strongest == [0, 2, 1, 1]


def test_a_house_covers_its_outline_and_no_more():
    (house,) = props_of(Area("house", ELL))
    x, y, _ = model_of(house.design, style_for(table(), "meadow"), 4).points * house.size
    turned = (x - 1j * y) * np.exp(1j * np.radians(house.degrees)) + complex(*house.at)
    points, outline = shapely.multipoints(np.c_[turned.real, turned.imag]), shapely.Polygon(ELL)
    assert outline.buffer(0.3, join_style="mitre").contains(points)
    assert shapely.distance(shapely.points(ELL), points).max() < 0.15


def test_an_open_door_shows_the_ground_through_its_wall():
    wall, door = Area("wall", line=((1, 7), (13, 7))), Area("door", line=((6, 7), (8, 7)))
    shut, opened = (painted(table(wall, replace(door, open=it))) for it in (False, True))
    grass = at(painted(table()), 7, 6.7)
    assert np.abs(at(opened, 7, 6.7) - grass).max() < 15 < np.abs(at(shut, 7, 6.7) - grass).max()


def test_a_road_through_a_river_is_shallower_than_the_rest():
    river, road = Area("river", line=((0, 7), (14, 7))), Area("road", line=((7, 0), (7, 14)))
    ford = painted(table(river, road), props=False)
    assert at(ford, 7, 7).sum() > at(ford, 2, 7).sum() + 60


def test_a_roof_thins_out_only_over_a_figure_behind_it():
    house = table(Area("house", ((4, 6), (9, 6), (9, 9), (4, 9))))
    whole, bare = painted(house), painted(house, props=False)
    behind, before = (painted(house, bases=[(spot, 0.5)]) for spot in ((6, 5.5), (6, 9.5)))
    roof = np.s_[45:85, 52:58]
    assert (before == whole).all()
    assert np.abs(behind - bare)[roof].mean() < 0.7 * np.abs(whole - bare)[roof].mean()


@pytest.mark.parametrize("turns", range(4))
def test_a_tree_stays_upright_on_the_same_ground_when_the_view_turns(turns):
    copse = table(Area("wood", ((6.4, 6.4), (7.6, 6.4), (7.6, 7.6), (6.4, 7.6))))
    changed = np.abs(painted(copse, turns=turns) - painted(table(), turns=turns)).max(2) > 25
    rows = np.flatnonzero(changed.any(0))
    assert 70 - rows[0] > 15 > rows[-1] - 70
    north_up = np.rot90(painted(table(), turns=turns, props=False), -turns)
    assert np.abs(north_up - painted(table(), props=False)).mean() < 2


def test_tiles_meet_without_a_seam():
    areas = Area("hill", ELL), Area("river", line=((0, 9), (14, 11))), Area("wood", ELL[:3])
    painter, view = TablePainter(table(*areas), "meadow"), View(16, (0, 0))
    whole, part = (
        pygame.surfarray.array3d(painter.tile(view, rect, []).surface).astype(int)
        for rect in (Rect(0, 0, 200, 200), Rect(70, 90, 60, 70))
    )
    assert np.abs(whole[70:130, 90:160] - part).max() <= 3


def test_a_grids_lines_show_on_any_terrain():
    squares = tuple((x, y) for x in range(3) for y in range(3))
    for kind in ("wood", "marsh", "field"):
        pixels = painted(Map("", 3, 3, (Area(kind, squares=squares),), grid=True), scale=50)
        columns = pixels.mean((1, 2))
        assert np.ptp(columns[48:53]) > 10, kind


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(list(KINDS)),
    st.lists(st.tuples(st.integers(-2, 9), st.floats(-2, 9, width=16)), max_size=6).map(tuple),
    st.booleans(),
    st.sampled_from([0.5, 7, 600]),
    st.sampled_from(["meadow", "colony"]),
)
def test_any_outline_or_line_paints_at_any_zoom(kind, corners, is_line, scale, ground):
    area = Area(kind, line=corners) if is_line and KINDS[kind].thickness else Area(kind, corners)
    painter = TablePainter(table(area), ground)
    tile = painter.tile(View(scale, (20, 20)), Rect(0, 0, 60, 60), [])
    assert tile.surface.get_at((0, 0)) != tile.surface.get_at((23, 23))

"""Universal VTT maps, through `skirmish map` and the window."""

import base64
import json
from io import BytesIO

import pytest
from PIL import Image

from skirmish.errors import Refusal
from skirmish.geometry.terrain import Terrain
from skirmish.storage import catalog
from skirmish.storage.formats import uvtt


def points(*corners):
    return [{"x": x, "y": y} for x, y in corners]


def picture(format="PNG"):
    Image.new("RGB", (80, 60), "red").save(file := BytesIO(), format)
    return base64.b64encode(file.getvalue()).decode()


def tower(folder, encoding="utf-8", **changes):
    """A cropped export of 8 by 6 squares: a room with a door in its unbroken north wall."""
    data = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8.0, "y": 6}},
        "line_of_sight": [
            points((12, 22), (16, 22), (16, 22), (16, 25), (12, 25), (12, 22)),
            points((17, 21), (40, 21)),
            points((10, 20), (10, 26)),
            points((50, 50), (51, 50)),
            points((11, 21)),
        ],
        "portals": [
            {"bounds": points((13, 22), (14, 22)), "closed": True},
            {"bounds": points((16, 23), (16, 23.5)), "closed": False},
            {"bounds": points((50, 50), (51, 50)), "closed": True},
        ],
        "image": picture(),
    }
    path = folder / "Tower.dd2vtt"
    path.write_text(json.dumps(data | changes), encoding)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_walls_and_doors_are_moved_to_the_origin_and_clipped(run, tmp_path, encoding):
    tower(tmp_path, encoding)
    found = run("map Tower.dd2vtt --json").json
    assert (found["name"], found["width"], found["height"], found["areas"]) == ("Tower", 8, 6, [])
    assert sorted(sorted(set(map(tuple, wall))) for wall in found["walls"]) == [
        [(2, 2), (2, 5), (6, 2), (6, 5)],
        [(7, 1), (8, 1)],
    ]
    assert found["doors"] == [
        {"ends": [[3, 2], [4, 2]], "open": False},
        {"ends": [[6, 3], [6, 3.5]], "open": True},
    ]


def test_a_base_of_one_square_passes_a_door_only_once_it_is_open(tmp_path):
    terrain = Terrain(uvtt.read_uvtt(tower(tmp_path)))
    assert terrain.has_room((4, 3.5), 0.5)
    assert not terrain.may_connect((1, 1), (4, 3.5), 0.5)
    assert terrain.with_doors_open.has_room((3.5, 2), 0.5)


def test_an_export_is_a_map_with_its_picture_at_the_given_scale(run, tmp_path):
    walls = [points((11, 21), (12, 21)), points((12, 21), (12, 23))]
    path = tower(tmp_path, line_of_sight=[], objects_line_of_sight=walls, image=picture("WEBP"))
    assert run("map Tower.dd2vtt --square 1.5 --export tower.toml").status == 0
    table = catalog.load_map(tmp_path / "tower.toml")
    assert table == uvtt.read_uvtt(path, 1.5)
    assert table.underlay.bounds == (0, 0, 12, 9)
    assert table.areas[0].line == ((1.5, 1.5), (3, 1.5), (3, 4.5))
    assert "would replace a file of yours" in run("map Tower.dd2vtt --export tower.toml").err


def test_a_path_in_place_of_the_picture_is_not_followed(run, tmp_path):
    Image.new("RGB", (8, 6)).save(tmp_path / "private.png")
    path = tower(tmp_path, image=str(tmp_path / "private.png"))
    assert uvtt.read_uvtt(path).underlay is None
    assert "holds no picture" in run("map Tower.dd2vtt").err


@pytest.mark.parametrize(
    ("changes", "options", "cause"),
    [
        ({"resolution": {}}, "", "not a Universal VTT map (resolution.map_size: Field required)"),
        ({"resolution": {"map_size": {"x": 300, "y": 9}}}, "", '300" is over the limit of 240"'),
        ({"line_of_sight": [[{"x": "far"}]]}, "", "line_of_sight.0.0.x"),
        ({"image": picture()[:120]}, "", "image: the picture is damaged"),
        ({}, "--square 0", "A square can be from"),
        ({}, "--square nan", "A square can be from"),
        ({}, "--export tower.png", "--export writes .toml"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(run, tmp_path, changes, options, cause):
    tower(tmp_path, **changes)
    ran = run(f"map Tower.dd2vtt {options}")
    assert ran.status == 2
    assert cause in ran.err


def test_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(uvtt, "MAX_BYTES", 100)
    with pytest.raises(Refusal, match="over the limit"):
        uvtt.read_uvtt(tower(tmp_path))


def test_a_map_file_is_checked_too(run):
    assert run("map ruined-abbey --json").json["doors"][0]["open"] is False
    assert "bridge" in run("map troll-bridge").out
    assert "only for a Universal VTT map" in run("map troll-bridge --square 2").err

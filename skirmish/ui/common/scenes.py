"""Still pictures of a table and the figures on it."""

from collections.abc import Collection
from io import BytesIO
from typing import Any, NamedTuple

from pygame import Surface, image
from pygame.typing import RectLike

from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.geometry.map import Map
from skirmish.geometry.points import Polyline
from skirmish.geometry.terrain import terrain_of
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import shapes
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import GOLD
from skirmish.ui.board import tints
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.pen import Pen, in_drawing_order
from skirmish.ui.board.view import paint_ground
from skirmish.ui.toolkit.ui import Ui

_THUMBNAIL = 100  # units


class Scene(NamedTuple):
    map: Map
    ground: str
    figures: tuple[Figure[Any], ...] = ()
    goals: tuple[Polyline, ...] = ()  # the ground that is to be held


def scene_of(scenario: Scenario, figures: tuple[Figure[Any], ...] = ()) -> Scene:
    goals = {
        each.points: None for side in scenario.sides for each in side.objectives if each.points
    }
    return Scene(scenario.map, game_named(scenario.rules).ground, figures, tuple(goals))


def draw_scene(ui: Ui, rect: RectLike, scene: Scene) -> None:
    """Draw the whole table, as large as the rectangle allows."""
    box = ui.px(rect)
    if box.colliderect(ui.surface.get_clip()):
        render = _thumbnail if box.height < _THUMBNAIL * ui.scale else _large_picture
        shapes.centered(ui.surface, render(scene, box.size), box.center)


def picture(scene: Scene, room: tuple[int, int], around: float | None = None) -> Surface:
    """A picture within `room` pixels: the whole table, or `around` inches round the figures."""
    # A close-up would catch a sliver of the frame on one side or another.
    table_map, frame = scene.map, 0 if around else max(1, min(room) // 70)
    scale = min((room[0] - 2 * frame) / table_map.width, (room[1] - 2 * frame) / table_map.height)
    surface = Surface(
        [max(1, round(each * scale)) + 2 * frame for each in (table_map.width, table_map.height)]
    )
    camera = Camera(table_map.width, table_map.height)
    camera.set_viewport(surface.get_rect(), frame)
    if around and scene.figures:
        camera.frame([figure.at for figure in scene.figures], around)
    paint(surface, scene, camera)
    return surface


# A screen's few large pictures must not push its many small ones out of the cache.
_thumbnail, _large_picture = cached(megabytes=4)(picture), cached(megabytes=2)(picture)


def position_jpeg(scenario: Scenario, figures: Collection[Figure[Any]]) -> bytes:
    """A JPEG of a position, for a battle report."""
    file, around = BytesIO(), None if scenario.map.grid else 4
    scene = scene_of(scenario, tuple(figures))._replace(map=terrain_of(scenario.map).map)
    image.save(picture(scene, (720, 720), around), file, "jpg")
    return file.getvalue()


def paint(surface: Surface, scene: Scene, camera: Camera, scale: float = 1) -> Pen:
    """Paint what a camera sees on the whole surface, and return a pen to add to it with."""
    paint_ground(surface, scene.map, scene.ground, camera)
    for goal in scene.goals:
        tints.paint(surface, camera, tints.Tint(tints.ground_within([goal]), GOLD))
    ui = Ui()
    ui.begin(surface, scale)
    pen = Pen(ui, camera, scene.map.grid)
    for figure in in_drawing_order(scene.figures):
        pen.token(figure)
    return pen

"""Still pictures of a table and the figures on it."""

from collections.abc import Collection
from io import BytesIO
from typing import Any, NamedTuple

from pygame import Rect, Surface, image
from pygame.typing import RectLike

from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.geometry.map import Map
from skirmish.geometry.points import Polyline
from skirmish.geometry.terrain import terrain_of
from skirmish.miniatures import ArmyColors
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import shapes
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import GOLD
from skirmish.ui.board import tints
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.view import paint_ground
from skirmish.ui.toolkit.ui import Ui

_THUMBNAIL = 100  # units


class Scene(NamedTuple):
    map: Map
    ground: str
    figures: tuple[Figure[Any], ...] = ()
    goals: tuple[Polyline, ...] = ()  # the ground that is to be held
    colors: tuple[ArmyColors, ...] = ()  # of each side that has figures
    flat: bool = False  # whether the figures are flat tokens


def scene_of(scenario: Scenario, figures: tuple[Figure[Any], ...] = ()) -> Scene:
    goals = {
        each.points: None for side in scenario.sides for each in side.objectives if each.points
    }
    ground = game_named(scenario.rules).ground
    return Scene(scenario.map, ground, figures, tuple(goals), scenario.colors)


def draw_scene(ui: Ui, rect: RectLike, scene: Scene) -> None:
    """Draw the whole table, as large as the rectangle allows."""
    box = ui.px(rect)
    if not box.colliderect(ui.surface.get_clip()):
        return
    if box.height < _THUMBNAIL * ui.scale:
        shapes.centered(ui.surface, _thumbnail(scene._replace(flat=True), box.size), box.center)
        return
    ground = _large_picture(scene._replace(figures=()), box.size)
    shapes.centered(ui.surface, ground, box.center)
    # The figures are not in the kept picture, since theirs may still be on the way.
    camera = _camera(scene.map, box.size)
    camera.set_viewport(camera.viewport.move_to(center=box.center), camera.margin)
    _draw_figures(ui, scene, camera)


def picture(scene: Scene, room: tuple[int, int], around: float | None = None) -> Surface:
    """A picture within `room` pixels: the whole table, or `around` inches round the figures."""
    # A close-up would catch a sliver of the frame on one side or another.
    camera = _camera(scene.map, room, framed=not around)
    surface = Surface(camera.viewport.size)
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
    ui.flat_tokens = scene.flat
    return _draw_figures(ui, scene, camera)


def _draw_figures(ui: Ui, scene: Scene, camera: Camera) -> Pen:
    pen = Pen(ui, camera, scene.map.grid, FigurePainter(scene.colors))
    pen.figures(scene.figures)
    return pen


def _camera(table_map: Map, room: tuple[int, int], *, framed: bool = True) -> Camera:
    """A camera that shows a whole table, in the largest viewport of its shape that fits `room`."""
    frame, lengths = max(1, min(room) // 70) if framed else 0, (table_map.width, table_map.height)
    scale = min((space - 2 * frame) / length for space, length in zip(room, lengths, strict=True))
    camera = Camera(*lengths)
    camera.set_viewport(
        Rect((0, 0), [max(1, round(each * scale)) + 2 * frame for each in lengths]), frame
    )
    return camera

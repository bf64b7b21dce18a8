"""Still pictures of a table and the figures on it."""

from collections.abc import Collection
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from pygame import Rect, Surface, image
from pygame.typing import RectLike

from skirmish.engine.prizes import Prize, prizes_among
from skirmish.engine.scenario import Scenario
from skirmish.games import ruleset_named
from skirmish.geometry.map import Map
from skirmish.geometry.points import Polyline
from skirmish.geometry.terrain import terrain_of
from skirmish.miniatures import ArmyColors
from skirmish.scenery.style import style_for
from skirmish.tabletop.aids.templates import ObjectiveMarker
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.items import Items, items_of
from skirmish.ui.art.palette import GOLD
from skirmish.ui.art.regions import paint_shape
from skirmish.ui.art.table.painter import TablePainter
from skirmish.ui.art.table.tile import Circle, clearings
from skirmish.ui.art.view import View
from skirmish.ui.art.weather import paint_weather
from skirmish.ui.board import tints
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.pen import Pen
from skirmish.ui.common.objective_markers import draw_objective_marker, marker_color
from skirmish.ui.common.prizes import draw_carried_prizes, draw_loose_prizes
from skirmish.ui.toolkit.ui import Ui

_THUMBNAIL = 100  # units


class Scene(NamedTuple):
    map: Map
    ground: str
    figures: tuple[Figure[Any], ...] = ()
    goals: tuple[Polyline, ...] = ()  # the ground that is to be held
    colors: tuple[ArmyColors, ...] = ()  # of each side that has figures
    prizes: tuple[Prize, ...] = ()
    weather: tuple[str, ...] = ()  # its kinds
    markers: tuple[ObjectiveMarker, ...] = ()


def scene_of(
    scenario: Scenario, figures: tuple[Figure[Any], ...] = (), items: Items | None = None
) -> Scene:
    """A scenario's table with some figures, and with its `items` if the battle has begun."""
    items = scenario.first_items if items is None else items
    goals = {
        each.points: None for side in scenario.sides for each in side.objectives if each.points
    }
    ground = ruleset_named(scenario.rules).ground
    prizes = tuple(prizes_among(items).values())
    weather = tuple(each.kind for each in scenario.weather_with(items))
    markers, colors = tuple(items_of(items, ObjectiveMarker).values()), scenario.colors
    return Scene(scenario.map, ground, figures, tuple(goals), colors, prizes, weather, markers)


def draw_scene(ui: Ui, rect: RectLike, scene: Scene) -> None:
    """Draw the whole table, as large as the rectangle allows."""
    box = ui.px(rect)
    if not box.colliderect(ui.surface.get_clip()):
        return
    camera = _camera(scene.map, box.size)
    camera.set_viewport(camera.viewport.move_to(center=box.center), camera.margin)
    flat = ui.flat_tokens
    ui.flat_tokens |= box.height < _THUMBNAIL * ui.scale
    draw_view(ui, scene, camera)
    ui.flat_tokens = flat


def draw_view(ui: Ui, scene: Scene, camera: Camera) -> Pen:
    """Draw what a camera sees of a scene, and return a pen to add to it with."""
    viewport, bases = camera.viewport, tuple((each.at, each.radius) for each in scene.figures)
    bare = scene._replace(figures=(), colors=(), prizes=(), markers=())
    priority = int(viewport.height >= _THUMBNAIL * ui.scale)  # before a list's thumbnails
    view, size = camera.viewport_view, viewport.size
    if ground := ui.slow_picture(_ground, bare, bases, view, size, priority=priority):
        ui.surface.blit(ground, viewport)
    else:
        color = style_for(scene.map, scene.ground).colors["dark"]
        ui.surface.fill(color, viewport.clip(ui.surface.get_clip()))
    pen = Pen(ui, camera, scene.map.grid, _painter(scene.colors, ui.flat_tokens))
    draw_loose_prizes(pen, scene.prizes)
    for marker in scene.markers:
        draw_objective_marker(pen, marker, marker_color(marker, scene.colors))
    pen.figures(scene.figures)
    draw_carried_prizes(pen, scene.prizes)
    return pen


def picture(scene: Scene, room: tuple[int, int], around: float | None = None) -> Surface:
    """A picture within `room` pixels: the whole table, or `around` inches round the figures."""
    # A close-up would catch a sliver of the frame on one side or another.
    camera, ui = _camera(scene.map, room, framed=not around), Ui()
    if around and scene.figures:
        camera.frame([figure.at for figure in scene.figures], around)
    ui.begin(Surface(camera.viewport.size), 1)
    draw_view(ui, scene, camera)
    return ui.surface


def position_jpeg(
    scenario: Scenario, figures: Collection[Figure[Any]], items: Items | None = None
) -> bytes:
    """A JPEG of a position, for a battle report."""
    file, around = BytesIO(), None if scenario.map.grid else 4
    scene = scene_of(scenario, tuple(figures), items)._replace(map=terrain_of(scenario.map).map)
    image.save(picture(scene, (720, 720), around), file, "jpg")
    return file.getvalue()


def _ground(scene: Scene, bases: tuple[Circle, ...], view: View, size: tuple[int, int]) -> Surface:
    """A picture of a scene's terrain and goals, with its props thinned out over some bases."""
    painter = TablePainter(scene.map, scene.ground)
    surface = painter.picture(view, Rect((0, 0), size), clearings(bases, view))
    paint_weather(surface, view, (scene.map.width, scene.map.height), scene.weather, bases)
    for goal in scene.goals:
        paint_shape(surface, view, tints.ground_within([goal]), GOLD, 60, 1)
    return surface


@lru_cache(maxsize=4)
def _painter(colors: tuple[ArmyColors, ...], flat: bool) -> FigurePainter:
    """A painter that lasts, and so keeps its miniatures. Flat thumbnails have one of their own."""
    return FigurePainter(colors)


def _camera(table_map: Map, room: tuple[int, int], *, framed: bool = True) -> Camera:
    """A camera that shows a whole table, in the largest viewport of its shape that fits `room`."""
    frame, lengths = max(1, min(room) // 70) if framed else 0, (table_map.width, table_map.height)
    scale = min((space - 2 * frame) / length for space, length in zip(room, lengths, strict=True))
    camera = Camera(*lengths)
    camera.set_viewport(
        Rect((0, 0), [max(1, round(each * scale)) + 2 * frame for each in lengths]), frame
    )
    return camera

"""The terrain's labels, which keep clear of each other and of the figures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from pygame import SRCALPHA, Rect, Surface

from skirmish.geometry.area_edits import bounds_of
from skirmish.geometry.map import Area, Map
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import fonts, shapes
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import INK, IVORY
from skirmish.ui.art.view import Bounds, View
from skirmish.ui.board.camera import Camera
from skirmish.ui.toolkit.ui import Ui

_MIN_LABELED_SIZE = 36  # units across


class Labels:
    def __init__(self, table_map: Map, effects: Callable[[Area], Sequence[str]]) -> None:
        self._map, self._effects = table_map, effects
        self._bounds = [bounds_of(area) for area in table_map.areas]
        self._figures: Sequence[Figure[Any]] = ()
        self._placed_for: object = None
        self.placed: list[tuple[Surface, Rect]] = []

    def words(self, area: Area) -> str:
        return " · ".join(filter(None, (_name(area), ", ".join(self._effects(area)))))

    def keep_clear_of(self, figures: Iterable[Figure[Any]]) -> None:
        self._figures, self._placed_for = tuple(figures), None

    def draw(self, ui: Ui, camera: Camera) -> None:
        wanted = (camera.scale, camera.offset, camera.viewport.copy(), ui.scale)
        if wanted != self._placed_for:
            self._placed_for, self.placed = wanted, list(self._place(camera, ui.scale))
        clip = ui.surface.get_clip()
        ui.surface.set_clip(camera.viewport.clip(clip))
        ui.surface.fblits(self.placed)
        ui.surface.set_clip(clip)

    def _place(self, camera: Camera, unit: float) -> Iterator[tuple[Surface, Rect]]:
        """Each label's picture and place. A label with no free place is left out."""
        view, font = camera.view, fonts.Font(round(11 * unit))
        whole = view.pixels((0, 0, self._map.width, self._map.height))
        taken = [view.pixels(_covered_by(figure)) for figure in self._figures]
        for area, bounds in zip(self._map.areas, self._bounds, strict=True):
            box = view.pixels(bounds)
            if max(box.size) < _MIN_LABELED_SIZE * unit or not box.colliderect(camera.viewport):
                continue
            words = self.words(area)
            if self._map.grid and fonts.measure(words, font) > box.width:
                words = _name(area)  # pointing at it gives the rest
            label = _label(fonts.shorten(words, font, 240 * unit), font)
            places = (each.clamp(whole) for each in _places(label.get_rect(), area, box, view))
            if place := next((each for each in places if each.collidelist(taken) < 0), None):
                taken.append(place)
                yield label, place


def _places(label: Rect, area: Area, box: Rect, view: View) -> Iterator[Rect]:
    """The places for an area's label, best first. On a grid they are the area's own squares."""
    if not area.squares:
        yield label.move_to(midtop=box.midbottom)
        yield label.move_to(midbottom=box.midtop)
        if label.width <= box.width:  # or it would hide a small area, such as a rock
            yield label.move_to(center=box.center)
    squares = [view.pixels((x, y, x + 1, y + 1)) for x, y in area.squares]
    for square in sorted(squares, key=lambda each: (-each.top, abs(each.centerx - box.centerx))):
        place = label.move_to(centerx=square.centerx, bottom=square.bottom - label.height // 4)
        yield place.clamp(box)


@cached(megabytes=2)
def _label(words: str, font: fonts.Font) -> Surface:
    text = fonts.text(words, font, IVORY)
    label = Surface((text.width + text.height // 2, text.height), SRCALPHA)
    shapes.panel(label, label.get_rect(), INK, None, text.height // 3, 110)
    shapes.centered(label, text, label.get_rect().center)
    return label


def _covered_by(figure: Figure[Any]) -> Bounds:
    (x, y), radius = figure.at, figure.radius * 0.9
    pips = figure.radius if figure.max_wounds > 1 else 0
    return x - radius, y - radius - pips, x + radius, y + radius


def _name(area: Area) -> str:
    return area.name or area.kind.title()

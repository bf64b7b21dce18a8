"""Draws the figures of one table, and reuses from the last frame whatever has not changed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from pygame import Rect, Surface

from skirmish.geometry.points import Point
from skirmish.miniatures import ArmyColors
from skirmish.tabletop.figures import Figure, Profile
from skirmish.ui.art.figures import emblems, filters
from skirmish.ui.art.figures.bases import Outline
from skirmish.ui.art.figures.miniatures import Subject
from skirmish.ui.art.figures.rims import rims_of
from skirmish.ui.art.view import View
from skirmish.ui.board.figures.display import Display
from skirmish.ui.board.figures.layers import Appearance, Layers, Style
from skirmish.ui.board.figures.neighbors import Surroundings, surroundings
from skirmish.ui.board.figures.sprites import FigureSprites
from skirmish.ui.board.look import Look
from skirmish.ui.toolkit.ui import Ui

_PLAIN = Look()
_THINNED = 0.35  # the opacity of a miniature that stands in front of what the player is after

Ordered = list[tuple[Figure[Any], Surroundings]]  # from the back of the screen to its front


class FigurePainter:
    """`begin` must start each frame. `colors` are those of the table's sides."""

    def __init__(self, colors: Sequence[ArmyColors] = ()) -> None:
        self.height_factor = 1.0  # 2.54 on a table that is measured in centimeters
        self._colors = tuple(colors)
        self._rims = rims_of([each.army for each in colors])
        self._display = Display(View(1, (0, 0)), Rect(0, 0, 0, 0))
        self._display_changed = False
        self._styles: dict[tuple[int, int], tuple[Profile, Style]] = {}
        self._sprites: dict[tuple[str, Point], FigureSprites] = {}  # by figure id and place
        self._layers: dict[tuple[int, Appearance], Layers] = {}  # by the style's identity
        self._orders: dict[tuple[int, ...], Ordered] = {}
        self._last_sprites, self._last_orders = self._sprites, self._orders

    def begin(self, ui: Ui, display: Display) -> None:
        self._ui, self._display_changed, self._display = ui, display != self._display, display
        self._last_sprites, self._sprites = self._sprites, {}
        self._last_orders, self._orders = self._orders, {}
        self._layers = {}

    def draw(
        self,
        figures: Iterable[Figure[Any]],
        looks: Mapping[str, Look],
        uncover: Collection[Figure[Any]] = (),
    ) -> None:
        """Draw the fallen, then all bases, the miniatures from back to front, and the badges."""
        fallen = {name for name, look in looks.items() if look.pose == "fallen"}
        if not (figures := list(figures)):
            return
        ordered = [(each, Surroundings(each.facing)) for each in figures if each.id in fallen]
        ordered += self._in_order([each for each in figures if each.id not in fallen])
        drawn = [
            sprites
            for figure, around in ordered
            if (sprites := self._sprites_of(figure, looks.get(figure.id, _PLAIN), around))
        ]
        thinned = self._in_front_of(uncover, drawn)
        blits = [blit for each in drawn for blit in each.below]
        for each in drawn:
            if each.miniature and each in thinned:
                blits.append((filters.faded(each.miniature[0], _THINNED), each.miniature[1]))
            elif each.miniature:
                blits.append(each.miniature)
        blits += [blit for each in drawn for blit in each.above]
        self._ui.surface.fblits(blits)

    def draw_round_base(self, figure: Figure[Any], picture: Callable[[Outline], Surface]) -> None:
        """Draw a ring or a light round a base: behind its own miniature, but over its neighbors."""
        display = self._display
        if display.shows(figure):
            outline = Outline.for_scale(
                display.base(figure), display.degrees(figure), display.view.scale
            )
            blit = display.centered(picture(outline), outline, display.center(figure))
            if (sprites := self._sprites.get((figure.id, figure.at))) and sprites.miniature:
                blit = filters.behind(blit, sprites.miniature)
            self._ui.surface.blit(*blit)

    def miniature_at(self, figures: Iterable[Figure[Any]], pixel: Point) -> Figure[Any] | None:
        """The foremost of some figures whose miniature the last frame drew over a pixel."""
        found = [
            each
            for each in figures
            if (sprites := self._sprites.get((each.id, each.at))) and sprites.covers(pixel)
        ]
        return max(found, key=self._depth, default=None)

    def _depth(self, figure: Figure[Any]) -> Point:
        """A key that is larger for a figure that is nearer the player."""
        x, y = self._display.view.pixel(figure.at)
        return round(y, 3), x

    def _in_order(self, figures: list[Figure[Any]]) -> Ordered:
        display = self._display
        key = (display.view.turns, *map(id, figures))  # the order holds the figures, and so the ids
        if (ordered := self._last_orders.get(key)) is None:
            arounds = surroundings(figures, display.view.turns, display.grid)
            ordered = sorted(zip(figures, arounds, strict=True), key=lambda it: self._depth(it[0]))
        self._orders[key] = ordered
        return ordered

    def _sprites_of(
        self, figure: Figure[Any], look: Look, around: Surroundings
    ) -> FigureSprites | None:
        key, display = (figure.id, figure.at), self._display
        sprites = None if self._display_changed else self._last_sprites.get(key)
        if not (
            sprites
            and sprites.layers.complete
            and sprites.figure is figure
            and sprites.look == look
            and sprites.around == around
        ):
            if not display.shows(figure):
                return None
            style = self._style(figure)
            layers = self._layers_of(Appearance.of(figure, look, around, display), style)
            sprites = FigureSprites(figure, look, around, layers, style.rim, display)
        self._sprites[key] = sprites
        return sprites

    def _layers_of(self, appearance: Appearance, style: Style) -> Layers:
        if (layers := self._layers.get(key := (id(style), appearance))) is None:
            layers = self._layers[key] = Layers(appearance, style, self._display, self._ui)
        return layers

    def _style(self, figure: Figure[Any]) -> Style:
        profile, side = figure.profile, figure.side
        if (key := (id(profile), side)) not in self._styles:  # a profile is slow to hash
            subject = Subject(profile.picture or profile.miniature, self._colors[side])
            style = Style(subject, self._rims[side], emblems.emblem_for(profile))
            self._styles[key] = profile, style
        return self._styles[key][1]

    def _in_front_of(
        self, wanted: Collection[Figure[Any]], drawn: list[FigureSprites]
    ) -> set[FigureSprites]:
        """The sprites whose miniatures stand in front of a wanted figure, and hide part of it."""
        view, ids = self._display.view, {each.id for each in wanted}
        bodies, found = [each.body for each in drawn], set()
        for figure in wanted:
            (x, y), radius = view.pixel(figure.at), figure.radius * view.scale
            middle = Rect(x - 0.6 * radius, y - radius, 1.2 * radius, 1.8 * radius)
            for sprites in (drawn[index] for index in middle.collidelistall(bodies)):
                if sprites.figure.id not in ids and self._depth(sprites.figure)[0] > y + radius / 2:
                    found.add(sprites)
        return found

"""One figure's pictures, and where on the screen each of them goes."""

import math
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect, Surface

from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.figures import bases, emblems, filters, miniatures
from skirmish.ui.art.figures.filters import Blit
from skirmish.ui.art.figures.miniatures import Miniature, Subject
from skirmish.ui.art.figures.rims import Rim
from skirmish.ui.board.figures.badge_layout import badge_blits, front_blit
from skirmish.ui.board.figures.display import Display
from skirmish.ui.board.figures.neighbors import Surroundings
from skirmish.ui.board.look import Look
from skirmish.ui.toolkit.slow_pictures import Request
from skirmish.ui.toolkit.ui import Ui

_FORWARD = 0.09  # bases down the screen that a miniature stands, to hide less of the base behind
# A held base stays on its true spot. It looks lifted because its shadow falls away from it.
_HELD_SHADOW = (0.17, 0.2)  # inches right and down
_HELD_SIZE = 1.09  # of a held miniature, against its usual size
_MIN_MINIATURE = 7  # pixels across a base; a smaller figure is only its base
_RESIZE_DELAY = 0.12  # seconds for which a size must last to be drawn, so that a zoom draws none


class Style(NamedTuple):
    """What the figures of one profile on one side look like."""

    subject: Subject
    rim: Rim
    emblem: emblems.Emblem


class FigureSprites:
    """The blits that draw one figure, in three layers."""

    def __init__(
        self,
        figure: Figure[Any],
        look: Look,
        around: Surroundings,
        style: Style,
        display: Display,
        ui: Ui,
    ) -> None:
        self.figure, self.look, self.around = figure, look, around
        self.below: list[Blit] = []  # on the ground
        self.miniature: Blit | None = None
        self.above: list[Blit] = []  # over every miniature
        self.body = Rect(0, 0, 0, 0)  # round the miniature, without its shadow
        self.complete = True  # false while another picture stands in for the right one
        self._style, self._display = style, display
        self._size = display.size(figure) * (_HELD_SIZE if look.held else 1)
        self._facing = around.facing if look.facing is None else look.facing
        upright = not display.flat and self._size >= _MIN_MINIATURE
        self._picture = self._find_picture(ui) if upright else None  # this reference keeps it
        if look.held:
            self._add_shadow()
        if not self._picture:
            self._add_token()
        elif look.pose == "fallen":
            self._add_fallen(self._picture)
        else:
            self._add_miniature(self._picture)
            self._add_base()
        if look.pose != "fallen":
            self._add_badges()

    def covers(self, pixel: Point) -> bool:
        """Whether the miniature itself, and not its shadow, is at a pixel."""
        if not (self.miniature and self.body.collidepoint(pixel)):
            return False
        picture, (left, top) = self.miniature
        spot = (int(pixel[0] - left), int(pixel[1] - top))
        return picture.get_rect().collidepoint(spot) and picture.get_at(spot).a >= miniatures.SOLID

    def behind(self, blit: Blit) -> Blit:
        """A picture that lies on the ground, made fit to draw after this figure's miniature."""
        return filters.behind(blit, self.miniature) if self.miniature else blit

    def _find_picture(self, ui: Ui) -> Miniature | None:
        """The right picture, or else the nearest while the right one is drawn."""
        subject, degrees = self._style.subject, math.degrees(self._display.view.angle(self._facing))
        shot = miniatures.shot_of(subject, self.look.pose, degrees, self._size)
        found = miniatures.nearest(subject, shot)
        if found and found.shot == shot:
            return found
        draw, keep = partial(miniatures.draw, subject, shot), partial(miniatures.keep, subject)
        only_size = found and found.shot._replace(size=shot.size) == shot
        ui.request(Request((subject, shot), draw, keep, _RESIZE_DELAY if only_size else 0))
        self.complete = not ui.defers_pictures
        return miniatures.nearest(subject, shot) if self.complete else found

    def _add_token(self) -> None:
        display, (_, rim, emblem) = self._display, self._style
        outline = display.outline(self.figure)
        pictures = [bases.base(outline, rim, True)]
        if self._size >= _MIN_MINIATURE:
            pictures.append(emblems.on_token(emblem, round(outline.width), rim.contrast))
        for each in pictures:
            picture, corner = display.centered(each, outline, self._leaning())
            if self.look.pose == "fallen":
                picture = filters.faded(filters.dulled(picture), 150)
            self.below.append((self._finished(picture), corner))

    def _add_base(self) -> None:
        figure, display, rim = self.figure, self._display, self._style.rim
        outline, center = display.outline(figure), display.view.pixel(figure.at)
        picture, corner = display.centered(bases.base(outline, rim, False), outline, center)
        self.below.append((self._faded(picture), corner))
        if self.around.contacts and self.look.opacity == 1:
            line = display.centered(bases.rim_line(outline, rim), outline, center)
            self.above.append(self.behind(line))

    def _add_shadow(self) -> None:
        display, outline = self._display, self._display.outline(self.figure)
        (x, y), (right, down) = display.view.pixel(self.figure.at), _HELD_SHADOW
        pixel = (x + right * display.view.scale, y + down * display.view.scale)
        self.below.append(display.centered(bases.shadow(outline), outline, pixel))

    def _add_badges(self) -> None:
        figure, display = self.figure, self._display
        shows_front = display.flat or display.grid  # any other miniature shows its facing itself
        if shows_front and (front := front_blit(figure, self._facing, display)):
            self.above.append((self._faded(front[0]), front[1]))
        if self.look.opacity == 1:
            self.above += badge_blits(figure, self.around, self._style.rim, display)

    def _add_fallen(self, found: Miniature) -> None:
        picture, corner = self._placed(found, self._leaning())
        if self.look.opacity < 1:
            picture = filters.dulled(picture)
        self.below.append((self._finished(picture), corner))

    def _add_miniature(self, found: Miniature) -> None:
        x, y = self._leaning()
        y += _FORWARD * self._size
        picture, corner = self._placed(found, (x, y))
        if "inactive" in self.figure.marks:
            picture = filters.dulled(picture)
        self.miniature = self._finished(picture), corner
        body, factor = found.body.move(-found.origin[0], -found.origin[1]), self._factor(found)
        self.body = Rect([each * factor for each in body]).move(x, y)

    def _placed(self, found: Miniature, pixel: Point) -> Blit:
        viewport = self._display.viewport
        return filters.stretched(found.surface, found.origin, pixel, self._factor(found), viewport)

    def _factor(self, found: Miniature) -> float:
        return miniatures.shown_size(self._size) / found.shot.size

    def _leaning(self) -> Point:
        """The pixel of the figure's center, moved by its look's offset."""
        (x, y), (east, south) = self.figure.at, self.look.offset
        return self._display.view.pixel((x + east, y + south))

    def _finished(self, picture: Surface) -> Surface:
        """A picture with the look's flash and opacity."""
        if self.look.flash > 0:
            picture = filters.lit(picture, self.look.flash_color, min(1, self.look.flash))
        return self._faded(picture)

    def _faded(self, picture: Surface) -> Surface:
        opacity = self.look.opacity
        return picture if opacity >= 1 else filters.faded(picture, round(255 * max(0, opacity)))

"""The pictures of a base and its miniature, which all figures that look the same can share."""

import math
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect, Surface

from skirmish.geometry.bases import Base
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import ACTIVATED, Figure
from skirmish.ui.art.figures import badges, bases, emblems, filters, miniatures
from skirmish.ui.art.figures.filters import Blit
from skirmish.ui.art.figures.miniatures import Miniature, Subject
from skirmish.ui.art.figures.rims import Rim
from skirmish.ui.art.view import turned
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
_MAX_SHARED = 200  # pixels across a base; a larger figure's pictures may be cropped to the view
_RESIZE_DELAY = 0.12  # seconds for which a size must last to be drawn, so that a zoom draws none


class Style(NamedTuple):
    """What the figures of one profile on one side look like."""

    subject: Subject
    rim: Rim
    emblem: emblems.Emblem


class Appearance(NamedTuple):
    """All that the layers of a figure depend on, apart from its style and the display."""

    base: Base
    degrees: int  # of the base's facing on the screen, or 0 if it is round
    facing: int  # the miniature's, as a `Shot` counts it
    look: Look
    engaged: bool
    inactive: bool
    face_down: bool
    center: Point | None  # the pixel of a figure that is too large to share its layers

    @classmethod
    def of(
        cls, figure: Figure[Any], look: Look, around: Surroundings, display: Display
    ) -> "Appearance":
        base, view = display.base(figure), display.view
        facing = around.facing if look.facing is None else look.facing
        return cls(
            base,
            display.degrees(figure),
            miniatures.facing_step(view.angle(facing)),
            look,
            bool(around.contacts),
            "inactive" in figure.marks or ACTIVATED in figure.marks,
            figure.is_face_down,
            view.pixel(figure.at) if 2 * base.radius * view.scale > _MAX_SHARED else None,
        )


class Layers:
    """The blits of a base and its miniature, placed as if the base's center were pixel 0, 0."""

    def __init__(self, appearance: Appearance, style: Style, display: Display, ui: Ui) -> None:
        self.below: list[Blit] = []  # on the ground
        self.miniature: Blit | None = None
        self.above: list[Blit] = []  # over every miniature
        self.body = Rect(0, 0, 0, 0)  # round the miniature, without its shadow
        self.complete = True  # false while another picture stands in for the right one

        look, view, (x, y) = appearance.look, display.view, appearance.center or (0, 0)
        self._appearance, self._look, self._style = appearance, look, style
        self._display = display._replace(viewport=display.viewport.move(-x, -y))
        self._outline = bases.Outline.for_scale(appearance.base, appearance.degrees, view.scale)
        self._size = math.sqrt(appearance.base.length * appearance.base.width) * view.scale
        self._size *= _HELD_SIZE if look.held else 1
        right, down = turned(look.offset, view.turns)
        self._lean = (right * view.scale, down * view.scale)

        upright = not (display.flat or appearance.face_down) and self._size >= _MIN_MINIATURE
        self._picture = self._find_picture(ui) if upright else None  # this reference keeps it
        if look.held:
            shift = (_HELD_SHADOW[0] * view.scale, _HELD_SHADOW[1] * view.scale)
            self.below.append(self._centered(bases.shadow(self._outline), shift))
        if not self._picture:
            self._add_token()
        elif look.pose == "fallen":
            self._add_fallen(self._picture)
        else:
            self._add_miniature(self._picture)
            self._add_base()

    def _find_picture(self, ui: Ui) -> Miniature | None:
        """The right picture, or else the nearest while the right one is drawn."""
        subject = self._style.subject
        shot = miniatures.shot_of(subject, self._look.pose, self._appearance.facing, self._size)
        found = miniatures.nearest(subject, shot)
        if found and found.shot == shot:
            return found
        draw, keep = partial(miniatures.draw, subject, shot), partial(miniatures.keep, subject)
        only_size = found and found.shot._replace(size=shot.size) == shot
        delay, priority = (_RESIZE_DELAY, 1) if only_size else (0, 2 if found else 3)
        ui.request(Request((subject, shot), draw, keep, delay, priority))
        self.complete = not ui.defers_pictures
        return miniatures.nearest(subject, shot) if self.complete else found

    def _add_token(self) -> None:
        outline, (_, rim, emblem) = self._outline, self._style
        pictures = [bases.base(outline, rim, flat=True)]
        if self._appearance.face_down:
            pictures.append(badges.unknown(max(1, round(outline.width)), rim.contrast))
        elif self._size >= _MIN_MINIATURE:
            pictures.append(emblems.on_token(emblem, round(outline.width), rim.contrast))
        for each in pictures:
            picture, corner = self._centered(each, self._lean)
            if self._look.pose == "fallen":
                picture = filters.faded(filters.dulled(picture), 0.6)
            self.below.append((self._finished(picture), corner))

    def _add_base(self) -> None:
        outline, rim = self._outline, self._style.rim
        picture, corner = self._centered(bases.base(outline, rim, flat=False))
        self.below.append((filters.faded(picture, self._look.opacity), corner))
        if self.miniature and self._appearance.engaged and self._look.opacity == 1:
            line = self._centered(bases.rim_line(outline, rim))
            self.above.append(filters.behind(line, self.miniature))

    def _add_fallen(self, found: Miniature) -> None:
        picture, corner = self._placed(found, self._lean)
        if self._look.opacity < 1:
            picture = filters.dulled(picture)
        self.below.append((self._finished(picture), corner))

    def _add_miniature(self, found: Miniature) -> None:
        x, y = self._lean[0], self._lean[1] + _FORWARD * self._size
        picture, corner = self._placed(found, (x, y))
        if self._appearance.inactive:
            picture = filters.dulled(picture)
        self.miniature = self._finished(picture), corner
        body, factor = found.body.move(-found.origin[0], -found.origin[1]), self._factor(found)
        self.body = Rect([each * factor for each in body]).move(x, y)

    def _centered(self, picture: Surface, pixel: Point = (0, 0)) -> Blit:
        return self._display.centered(picture, self._outline, pixel)

    def _placed(self, found: Miniature, pixel: Point) -> Blit:
        viewport = self._display.viewport
        return filters.stretched(found.surface, found.origin, pixel, self._factor(found), viewport)

    def _factor(self, found: Miniature) -> float:
        return miniatures.shown_size(self._size) / found.shot.size

    def _finished(self, picture: Surface) -> Surface:
        """A picture with the look's flash and opacity."""
        if self._look.flash > 0:
            picture = filters.lit(picture, self._look.flash_color, min(1, self._look.flash))
        return filters.faded(picture, self._look.opacity)

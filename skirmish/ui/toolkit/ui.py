"""What a screen draws with. Lengths are in units, which the interface scale turns into pixels."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from typing import Literal, NamedTuple

import pygame
from pygame import FRect, Rect, Surface
from pygame.typing import Point, RectLike

from skirmish.engine.display import Tone
from skirmish.ui.art import fonts, shapes
from skirmish.ui.art.fonts import Font, Style
from skirmish.ui.art.palette import BAD, BORDER, GOLD, GOOD, INK, IVORY, PANEL, TEXT, Color
from skirmish.ui.input.text import TextInput
from skirmish.ui.toolkit.controls import Callback, Control, Controls
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.slow_pictures import FINISHED, Request

Align = Literal["left", "center", "right"]

TONES: dict[Tone, Color] = {"plain": TEXT, "good": GOOD, "bad": BAD}
LEADING = 1.45  # the height of a paragraph's line, as a multiple of its font size
_LEFT_SHARE: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}  # of the spare width


class ControlState(NamedTuple):
    """What the player is doing to a control."""

    pointed: bool = False
    pressed: bool = False
    focused: bool = False


class Ui:
    """The drawing functions and the controls of the current frame."""

    surface: Surface

    def __init__(self) -> None:
        self.controls = Controls()
        self.text_input = TextInput()
        self.scale = 1.0
        self.interactive = True  # false for a screen that lies under a dialog
        self.needs_redraw = False  # set by a widget that needs another frame to be right
        self.drawn_text: list[str] = []  # the text of this frame, for tests
        self.keep_visible: FRect | None = None  # a tip never covers this
        self.shows_tip = True  # false in a frame that has its own message beside the pointer
        self.popups: list[Callback] = []  # each draws something over the finished screen
        self.missing_pictures: list[Request] = []
        self.flat_tokens = False  # whether a table shows tokens in place of miniatures
        self.defers_pictures = False  # true in a running loop, where a later frame can show them

    def begin(self, surface: Surface, scale: float, *, interactive: bool = True) -> None:
        self.surface, self.scale, self.interactive = surface, scale, interactive
        self.drawn_text, self.needs_redraw, self.keep_visible = [], False, None
        self.popups, self.missing_pictures, self.shows_tip = [], [], True
        self.controls.clear()
        self.text_input.caret = None

    def draw_focus_ring(self) -> None:
        """Outline the focused control, if the player is using the keyboard."""
        control = self._focused
        if control and not control.takes_text:
            gap, corner = round(3 * self.scale), round(11 * self.scale)
            box = (control.visible or control.rect).inflate(2 * gap, 2 * gap)
            pygame.draw.rect(self.surface, IVORY, box, round(2 * self.scale), corner)

    def finish(self) -> None:
        """Draw what lies over everything: popups, an input method's unfinished text, and a tip."""
        for draw in self.popups:
            draw()
        if self.text_input.composition and self.text_input.caret:
            self._draw_composition(self.text_input.composition, self.units(self.text_input.caret))
        controls = self.controls
        control = controls.pointed if controls.pointing else self._focused
        if control and control.tip and self.shows_tip and not controls.pressed:
            self._draw_tip(control)

    @property
    def _focused(self) -> Control | None:
        return self.controls.named(self.controls.focus) if self.controls.by_keyboard else None

    @property
    def rect(self) -> FRect:
        """The rectangle of the whole window."""
        return self.units(self.surface.get_rect())

    def px(self, rect: RectLike) -> Rect:
        box, scale = FRect(rect), self.scale
        left, top = round(box.left * scale), round(box.top * scale)
        return Rect(left, top, round(box.right * scale) - left, round(box.bottom * scale) - top)

    def units(self, rect: RectLike) -> FRect:
        return FRect([each / self.scale for each in FRect(rect)])

    def is_visible(self, rect: RectLike) -> bool:
        """Whether any part of a rectangle is in view, and so worth drawing."""
        return self.px(rect).colliderect(self.surface.get_clip())

    def slow_picture(
        self, make: Callable[..., Surface], *arguments: Hashable, priority: int = 0
    ) -> Surface | None:
        """The picture that `make` gives, or None while it is being made in the background."""
        key = (make, arguments)
        if FINISHED.get(key) is None:
            keep = partial(FINISHED.put, key)
            self.request(Request(key, partial(make, *arguments), keep, priority=priority))
        return FINISHED.get(key)

    def request(self, request: Request) -> None:
        """Have a slow picture made: in the background if the loop runs, and otherwise at once."""
        if self.defers_pictures:
            self.missing_pictures.append(request)
        else:
            request.keep(request.make())

    def font(self, size: float, style: Style = "regular") -> Font:
        return _font(size, style, self.scale)

    def add(self, control: Control, *, autofocus: bool = False) -> ControlState:
        """Add a control to the frame. With autofocus it has the focus until the player moves it."""
        if not self.interactive:
            return ControlState()
        controls = self.controls
        control.visible = control.rect.clip(self.surface.get_clip())
        controls.add(control)
        if autofocus and controls.focus is None:
            controls.focus = control.name
        pointed = control.contains(controls.pointer) and controls.pressed in (None, control.name)
        return ControlState(
            pointed, controls.pressed == control.name, controls.focus == control.name
        )

    def panel(
        self,
        rect: RectLike,
        color: Color = PANEL,
        border: Color | None = BORDER,
        radius: float = 10,
        alpha: int = 255,
    ) -> None:
        corner, edge = round(radius * self.scale), max(1, int(self.scale))
        shapes.panel(self.surface, self.px(rect), color, border, corner, alpha, edge)

    def line(self, *points: Point, color: Color = BORDER, width: float = 1) -> None:
        pixels = [(round(at[0] * self.scale), round(at[1] * self.scale)) for at in points]
        shapes.polyline(self.surface, color, pixels, max(1, width * self.scale))

    def dim(self) -> None:
        self.surface.fill((88, 88, 96), special_flags=pygame.BLEND_RGB_MULT)

    def width_of(self, text: str, size: float = 14, style: Style = "regular") -> float:
        return (fonts.measure(text, self.font(size, style)) + 1) / self.scale

    def height_of(self, text: str, width: float, size: float = 14) -> float:
        """The height of a paragraph that is wrapped to `width`."""
        return len(self._wrap(text, width, size)) * size * LEADING

    def text(
        self,
        rect: RectLike,
        text: str,
        size: float = 14,
        color: Color = TEXT,
        style: Style = "regular",
        align: Align = "left",
    ) -> float:
        """Draw one line, centered vertically and shortened to fit. Returns its width."""
        box = self.px(rect)
        shown, font = _fitted(text, size, style, self.scale, box.width)
        picture = fonts.text(shown, font, color)
        slack = _LEFT_SHARE[align] * (box.width - picture.width)
        self.surface.blit(picture, (box.left + round(slack), box.centery - picture.height // 2))
        if box.colliderect(self.surface.get_clip()):
            self.drawn_text.append(shown)
        return picture.width / self.scale

    def paragraph(
        self,
        rect: RectLike,
        text: str,
        size: float = 14,
        color: Color = TEXT,
        align: Align = "left",
    ) -> float:
        """Draw as many wrapped lines as the rectangle holds. Returns their height."""
        box, step = FRect(rect), size * LEADING
        lines = self._wrap(text, box.width, size)
        room = max(1, int(box.height / step + 0.01))
        if len(lines) > room:
            lines = (*lines[: room - 1], f"{lines[room - 1]} …")
        start = len(self.drawn_text)
        for number, line in enumerate(lines):
            place = (box.left, box.top + number * step, box.width, step)
            if self.is_visible(place):
                self.text(place, line, size, color, align=align)
        self.drawn_text[start:] = [" ".join(self.drawn_text[start:])]
        return len(lines) * step

    def paragraph_in(
        self,
        column: Column,
        text: str,
        size: float = 14,
        color: Color = TEXT,
        align: Align = "left",
        *,
        gap: float | None = None,
    ) -> None:
        """Draw a whole paragraph in the next rows of a column."""
        row = column.take(self.height_of(text, column.width, size), gap)
        self.paragraph(row, text, size, color, align)

    def _wrap(self, text: str, width: float, size: float) -> tuple[str, ...]:
        return fonts.wrap(text, self.font(size), int(width * self.scale) - 1)

    def _draw_composition(self, text: str, caret: FRect) -> None:
        box = caret.move_to(width=self.width_of(text, 15) + 6).clamp(self.rect)
        self.surface.fill(INK, self.px(box))
        self.text(box, text, 15, align="center")
        self.line(box.bottomleft, box.bottomright, color=GOLD, width=2)

    def _draw_tip(self, control: Control) -> None:
        width = min(320, self.width_of(control.tip, 13) + 2)
        box = FRect(0, 0, width + 20, self.height_of(control.tip, width, 13) + 12)
        anchor = self.units(control.rect).inflate(0, 12)
        box.midtop = anchor.midbottom
        if box.bottom > self.rect.bottom:
            box.midbottom = anchor.midtop
        if self.keep_visible and box.colliderect(self.keep_visible):
            box.midright = self.keep_visible.left - 6, anchor.centery
        box.clamp_ip(self.rect.inflate(-8, -8))
        self.panel(box, INK, GOLD, 7)
        self.paragraph((box.left + 10, box.top + 6, width, box.height), control.tip, 13)


def _font(size: float, style: Style, scale: float) -> Font:
    return Font(round(size * scale), style)


@lru_cache(maxsize=512)
def _fitted(text: str, size: float, style: Style, scale: float, width: int) -> tuple[str, Font]:
    font, smaller = _font(size, style, scale), _font(size - 1, style, scale)
    shown = fonts.shorten(text, font, width)
    # Letters are whole pixels wide, so what fits at one scale may just miss at another.
    if shown != text and fonts.measure(text, smaller) <= width:
        return text, smaller
    return shown, font

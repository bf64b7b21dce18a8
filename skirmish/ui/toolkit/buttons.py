"""Things to press: buttons, toggles, segmented choices and steppers."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, TypeVar

import pygame
from pygame import Event, FRect
from pygame.typing import Point, RectLike

from skirmish.ui.art.palette import (
    BACKGROUND,
    BAD,
    BLACK,
    BORDER,
    GOLD,
    INK,
    IVORY,
    MUTED,
    PANEL,
    RAISED,
    TEXT,
    WHITE,
    Color,
    mix,
)
from skirmish.ui.toolkit.controls import SIDEWAYS, Callback, Control
from skirmish.ui.toolkit.layout import across, centered, inset
from skirmish.ui.toolkit.ui import ControlState, Ui

T = TypeVar("T")
Variant = Literal["plain", "primary", "quiet", "danger"]

FADED = mix(PANEL, MUTED, 0.45)
# Face, border and lettering.
_LOOKS: dict[Variant, tuple[Color, Color | None, Color]] = {
    "plain": (RAISED, BORDER, TEXT),
    "primary": (GOLD, None, INK),
    "quiet": (PANEL, None, MUTED),
    "danger": (RAISED, mix(BORDER, BAD, 0.4), BAD),
}
_GRAND = 48  # a primary button this tall is lettered like a title


def hover_color(color: Color, touch: ControlState) -> Color:
    """A control's face, as it answers the pointer."""
    if touch.pressed:
        return mix(color, BLACK, 0.15)
    return mix(color, WHITE, 0.18 if color == GOLD else 0.07) if touch.pointed else color


def button(
    ui: Ui,
    rect: RectLike,
    label: str,
    action: Callback | None,
    *,
    variant: Variant = "plain",
    note: str = "",
    tip: str = "",
    on: bool = False,
    autofocus: bool = False,
) -> None:
    """Without an action it is greyed out. `on` lights it, as a tool in use."""
    box = FRect(rect)
    control = Control(label, ui.px(box), action, tip=tip, focusable=action is not None)
    touch = ui.add(control, autofocus=autofocus)
    face, border, ink = _LOOKS[variant]
    if action is None:
        face, border, ink, touch = PANEL, RAISED, FADED, ControlState()
    elif on:
        face, border, ink = mix(PANEL, GOLD, 0.16), GOLD, GOLD
    if variant != "quiet" or on or touch.pointed:
        ui.panel(box, hover_color(face, touch), border, 10 if box.height >= _GRAND else 8)
    words = inset(box, min(8, box.width / 12), 0).move(0, -9 if note else 0)
    if variant == "primary" and box.height >= _GRAND:
        size = min(22, max(14, int(22 * words.width / ui.width_of(label, 22, "title"))))
        ui.text(words, label, size, ink, "title", "center")
    else:
        ui.text(words, label, 14, ink, "bold" if variant == "primary" else "regular", "center")
    if note:
        ui.text(words.move(0, 22), note, 12, mix(ink, face, 0.25), align="center")


def chooser(
    ui: Ui, rect: RectLike, label: str, shown: str, action: Callback, note: str = ""
) -> None:
    """Shows a present choice, and opens the list of the others."""
    touch = ui.add(Control(label, ui.px(rect), action))
    ui.panel(rect, hover_color(RAISED, touch), radius=8)
    words, aside, mark = across(inset(rect, 12, 0), None, ui.width_of(note, 13), 12)
    ui.text(words, shown)
    ui.text(aside, note, 13, MUTED)
    chevron(ui, mark.center, (0, 1), MUTED)


def chevron(ui: Ui, center: Point, way: Point, color: Color) -> None:
    ahead = pygame.Vector2(way) * 2.5
    aside = ahead.rotate(90) * 2
    tip = pygame.Vector2(center) + ahead
    ui.line(tip - 2 * ahead + aside, tip, tip - 2 * ahead - aside, color=color, width=1.8)


def toggle(
    ui: Ui, rect: RectLike, label: str, on: bool, change: Callable[[bool], object], tip: str = ""
) -> None:
    """A switch at the right of the rectangle, all of which can be clicked."""
    touch = ui.add(Control(label, ui.px(rect), partial(change, not on), tip=tip))
    track = FRect(0, 0, 42, 24).move_to(midright=FRect(rect).midright)
    ui.panel(track, hover_color(GOLD if on else BACKGROUND, touch), None if on else BORDER, 12)
    knob = centered(track, 16, 16).move(9 if on else -9, 0)
    ui.panel(knob, INK if on else MUTED, None, 8)


def segments(
    ui: Ui,
    rect: RectLike,
    label: str,
    choices: Mapping[T, str],
    chosen: T,
    change: Callable[[T], object],
    tips: Mapping[T, str] | None = None,
) -> None:
    """One of a few choices, all in view. Where there is no room for that, a stepper."""
    step = partial(_neighbor, list(choices), chosen, change)
    widths = [ui.width_of(words, 13, "bold") + 10 for words in choices.values()]
    inner = inset(rect, 3)
    if sum(widths) > inner.width:
        stepper(ui, rect, label, choices.get(chosen, str(chosen)), step)
        return
    ui.add(Control(label, ui.px(rect), keys=partial(_sideways, step)))
    ui.panel(rect, BACKGROUND, radius=9)
    spare = (inner.width - sum(widths)) / len(widths)
    cells = across(inner, *(width + spare for width in widths), gap=0)
    for cell, (value, words) in zip(cells, choices.items(), strict=True):
        tip = (tips or {}).get(value, "")
        touch = ui.add(
            Control(words, ui.px(cell), partial(change, value), tip=tip, focusable=False)
        )
        if value == chosen:
            ui.panel(cell, GOLD, None, 7)
            ui.text(cell, words, 13, INK, "bold", "center")
        else:
            if touch.pointed:
                ui.panel(cell, RAISED, None, 7)
            ui.text(cell, words, 13, TEXT if touch.pointed else MUTED, align="center")


def stepper(
    ui: Ui, rect: RectLike, label: str, shown: str, step: Callable[[int], Callback | None]
) -> None:
    """A value between two arrows. `step(-1)` and `step(1)` give what each does, if anything."""
    ui.add(Control(label, ui.px(rect), keys=partial(_sideways, step)))
    ui.panel(rect, BACKGROUND, radius=9)
    less, words, more = across(inset(rect, 3), 30, None, 30, gap=2)
    for cell, way, name in ((less, -1, "Less"), (more, 1, "More")):
        action = step(way)
        touch = ui.add(Control(f"{name}: {label}", ui.px(cell), action, focusable=False))
        if action:
            ui.panel(cell, hover_color(RAISED, touch), None, 7)
        chevron(ui, cell.center, (way, 0), IVORY if action else FADED)
    ui.text(words, shown, align="center")


def _neighbor(
    values: list[T], chosen: T, change: Callable[[T], object], way: int
) -> Callback | None:
    place = values.index(chosen) + way if chosen in values else 0
    return partial(change, values[place]) if 0 <= place < len(values) else None


def _sideways(step: Callable[[int], Callback | None], event: Event) -> bool:
    """At the end of the choices the arrow is left to move the focus."""
    pressed = event.type == pygame.KEYDOWN and event.key in SIDEWAYS
    if action := step(SIDEWAYS[event.key]) if pressed else None:
        action()
    return action is not None

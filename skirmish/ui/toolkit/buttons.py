"""Buttons, choosers, toggles, segmented choices and steppers."""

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
from skirmish.ui.toolkit.layout import across, centered, inset, spread
from skirmish.ui.toolkit.ui import ControlState, Ui

T = TypeVar("T")
Variant = Literal["plain", "primary", "quiet", "danger"]

FADED = mix(PANEL, MUTED, 0.45)
# The colors of each variant's face, border and text.
_VARIANTS: dict[Variant, tuple[Color, Color | None, Color]] = {
    "plain": (RAISED, BORDER, TEXT),
    "primary": (GOLD, None, INK),
    "quiet": (PANEL, None, MUTED),
    "danger": (RAISED, mix(BORDER, BAD, 0.4), BAD),
}
_LARGE = 48  # a primary button of this height has the font of a title


def hover_color(color: Color, state: ControlState) -> Color:
    """A control's color, lighter under the pointer and darker while it is pressed."""
    if state.pressed:
        return mix(color, BLACK, 0.15)
    return mix(color, WHITE, 0.18 if color == GOLD else 0.07) if state.pointed else color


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
    """Draw a button. It is greyed out without an `action`, and highlighted if it is `on`."""
    box = FRect(rect)
    control = Control(label, ui.px(box), action, tip=tip, focusable=action is not None)
    state = ui.add(control, autofocus=autofocus)
    face, border, text_color = _VARIANTS[variant]
    if action is None:
        face, border, text_color, state = PANEL, RAISED, FADED, ControlState()
    elif on:
        face, border, text_color = mix(PANEL, GOLD, 0.16), GOLD, GOLD
    if variant != "quiet" or on or state.pointed:
        ui.panel(box, hover_color(face, state), border, 10 if box.height >= _LARGE else 8)
    words = inset(box, min(8, box.width / 12), 0).move(0, -9 if note else 0)
    if variant == "primary" and box.height >= _LARGE:
        size = min(22, max(14, int(22 * words.width / ui.width_of(label, 22, "title"))))
        ui.text(words, label, size, text_color, "title", "center")
    else:
        ui.text(
            words, label, 14, text_color, "bold" if variant == "primary" else "regular", "center"
        )
    if note:
        ui.text(words.move(0, 22), note, 12, mix(text_color, face, 0.25), align="center")


def chooser(
    ui: Ui, rect: RectLike, label: str, shown: str, action: Callback, note: str = ""
) -> None:
    """Draw a button that shows the current choice. Its `action` should list the others."""
    state = ui.add(Control(label, ui.px(rect), action))
    ui.panel(rect, hover_color(RAISED, state), radius=8)
    words, aside, mark = across(inset(rect, 12, 0), None, ui.width_of(note, 13), 12)
    ui.text(words, shown)
    ui.text(aside, note, 13, MUTED)
    chevron(ui, mark.center, (0, 1), MUTED)


def chevron(ui: Ui, center: Point, direction: Point, color: Color) -> None:
    ahead = pygame.Vector2(direction) * 2.5
    aside = ahead.rotate(90) * 2
    tip = pygame.Vector2(center) + ahead
    ui.line(tip - 2 * ahead + aside, tip, tip - 2 * ahead - aside, color=color, width=1.8)


def toggle(
    ui: Ui, rect: RectLike, label: str, on: bool, change: Callable[[bool], object], tip: str = ""
) -> None:
    """Draw a switch at the right of the rectangle, all of which can be clicked."""
    state = ui.add(Control(label, ui.px(rect), partial(change, not on), tip=tip))
    track = FRect(0, 0, 42, 24).move_to(midright=FRect(rect).midright)
    ui.panel(track, hover_color(GOLD if on else BACKGROUND, state), None if on else BORDER, 12)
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
    """Draw a few choices side by side, or as a stepper if they do not fit."""
    step = partial(_neighbor, list(choices), chosen, change)
    widths = [ui.width_of(words, 13, "bold") + 10 for words in choices.values()]
    inner = inset(rect, 3)
    if sum(widths) > inner.width:
        stepper(ui, rect, label, choices.get(chosen, str(chosen)), step)
        return
    ui.add(Control(label, ui.px(rect), keys=partial(_step_by_arrow, step)))
    ui.panel(rect, BACKGROUND, radius=9)
    for cell, (value, words) in zip(spread(inner, widths), choices.items(), strict=True):
        tip = (tips or {}).get(value, "")
        state = ui.add(
            Control(words, ui.px(cell), partial(change, value), tip=tip, focusable=False)
        )
        if value == chosen:
            ui.panel(cell, GOLD, None, 7)
            ui.text(cell, words, 13, INK, "bold", "center")
        else:
            if state.pointed:
                ui.panel(cell, RAISED, None, 7)
            ui.text(cell, words, 13, TEXT if state.pointed else MUTED, align="center")


def stepper(
    ui: Ui, rect: RectLike, label: str, shown: str, step: Callable[[int], Callback | None]
) -> None:
    """Draw a value between two arrows. `step(-1)` and `step(1)` return their actions, or None."""
    ui.add(Control(label, ui.px(rect), keys=partial(_step_by_arrow, step)))
    ui.panel(rect, BACKGROUND, radius=9)
    less, words, more = across(inset(rect, 3), 30, None, 30, gap=2)
    for cell, direction, name in ((less, -1, "Less"), (more, 1, "More")):
        action = step(direction)
        state = ui.add(Control(f"{name}: {label}", ui.px(cell), action, focusable=False))
        if action:
            ui.panel(cell, hover_color(RAISED, state), None, 7)
        chevron(ui, cell.center, (direction, 0), IVORY if action else FADED)
    ui.text(words, shown, align="center")


def _neighbor(
    values: list[T], chosen: T, change: Callable[[T], object], direction: int
) -> Callback | None:
    place = values.index(chosen) + direction if chosen in values else 0
    return partial(change, values[place]) if 0 <= place < len(values) else None


def _step_by_arrow(step: Callable[[int], Callback | None], event: Event) -> bool:
    """Handle Left and Right. Past the last choice the key is unused, so it moves the focus."""
    pressed = event.type == pygame.KEYDOWN and event.key in SIDEWAYS
    if action := step(SIDEWAYS[event.key]) if pressed else None:
        action()
    return action is not None

"""Cropping a photo of a miniature, to stand on its base."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Event, FRect, Rect, Surface, Vector2

from skirmish.geometry.picture import Picture
from skirmish.storage.images import pictures
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BACKGROUND, GOLD, INK, IVORY, MUTED
from skirmish.ui.editors.army import edits
from skirmish.ui.editors.draft import Draft
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button, stepper
from skirmish.ui.toolkit.controls import ARROWS, ENTER, Callback, Control
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.progress import run_job
from skirmish.ui.toolkit.slow_pictures import Request
from skirmish.ui.toolkit.ui import Ui

_ZOOM_STEP, _MAX_ZOOM = 1.15, 25
_BASE = 112  # units across, under the cut-out
_GRASS, _EARTH = (92, 124, 66), (96, 82, 56)


def crop_photo(app: App, draft: Draft[Army], index: int, path: Path) -> None:
    """Have the player crop a photo, and give it to an army's entry."""
    profile = draft.value.entries[index].profile

    def use(picture: Picture) -> None:
        army = draft.value  # it may have changed while the photo was read
        for number in (index, *range(len(army.entries))):
            if number < len(army.entries) and army.entries[number].profile == profile:
                draft.change(edits.with_profile(army, number, replace(profile, picture=picture)))
                return

    crop_picture(app, profile, path, use)


def crop_picture(app: App, profile: Profile, path: Path, then: Callable[[Picture], object]) -> None:
    """Read a photo in the background, let the player crop it, and give it to `then`."""
    read = partial(pictures.read_picture, path, pictures.ORIGINAL)
    run_job(app, "Reading the picture…", read, lambda each: app.push(Cropper(profile, each, then)))


class Cropper(Dialog):
    """Shows a square outline over a picture. Its center and size are in the picture's pixels."""

    def __init__(
        self, profile: Profile, picture: Picture, then: Callable[[Picture], object]
    ) -> None:
        self._profile, self._picture, self._then = profile, picture, then
        self._image = Surface((picture.width, picture.height), pygame.SRCALPHA)
        self._image.blit(pygame.image.load(BytesIO(picture.content)))
        self._turns = 0
        self._center, self._size = Vector2(self._image.size) / 2, float(min(self._image.size))
        self._offset = Vector2()
        self._fitted = Surface((0, 0))
        self._cutout: tuple[Surface, Vector2] | None = None
        self._cutout_key: object = None

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, f"Crop the photo of {self._profile.name}", 860, 560)
        self.draw_buttons(ui, column, "Use this", partial(self.close_then, self._accept))
        canvas, aside = across(column.rest, None, 230, gap=20)
        ui.panel(canvas, BACKGROUND)
        self._draw_picture(ui, canvas)
        tools = Column(aside, 10)
        self._draw_cutout(ui, tools.take(210))
        words = (
            "Drag the outline over your miniature, with its feet at the bottom. Scroll to change "
            "its size. A plain backdrop is cut away."
        )
        ui.paragraph(tools.take(80), words, 13, MUTED)
        zoom = f"Zoom {min(self._image.size) / self._size:.0%}"
        stepper(ui, tools.take(38), "Zoom", zoom, self._zoom_step)
        button(ui, tools.take(38), "Turn", self._turn)
        words = "Only the part that you crop is kept, without the photo's place or date."
        ui.paragraph(tools.take_last(38), words, 12, MUTED)

    def _draw_picture(self, ui: Ui, canvas: FRect) -> None:
        area = ui.px(inset(canvas, 8))
        width, height = (max(length, self._size) for length in self._image.size)
        scale = min(area.width / width, area.height / height)
        fitted = tuple(max(1, round(length * scale)) for length in self._image.size)
        if self._fitted.size != fitted:
            self._fitted = pygame.transform.smoothscale(self._image, fitted)
        corner = Vector2(shapes.centered(ui.surface, self._fitted, area.center).topleft)
        drag = partial(self._drag, corner, scale)
        ui.add(Control("Picture", ui.px(canvas), keys=self._keys, point=drag, wheel=self._zoom))
        shade, outline = Surface(area.size, pygame.SRCALPHA), self._outline(scale).move(corner)
        shade.fill((*BACKGROUND, 150))
        shade.fill((0, 0, 0, 0), outline.clip(area).move(-area.left, -area.top))
        ui.surface.blit(shade, area)
        shapes.ring(ui.surface, IVORY, outline.center, outline.width / 2, 1, 110)  # the flat token
        pygame.draw.rect(ui.surface, GOLD, outline.inflate(4, 4), 3)

    def _draw_cutout(self, ui: Ui, rect: FRect) -> None:
        """Draw the cropped part as it will stand on the table."""

        def keep(cutout: tuple[Surface, Vector2]) -> None:
            self._cutout, self._cutout_key = cutout, key

        ui.panel(rect, _GRASS, None)
        size, center = round(_BASE * ui.scale), ui.px(rect.move(0, 36)).center
        key = (self._box, self._turns, size)
        if key != self._cutout_key:
            ui.request(Request(key, partial(_cutout, self._picture, *key), keep))
        shapes.disc(ui.surface, INK, center, size / 2)
        shapes.disc(ui.surface, _EARTH, center, size * 0.45)
        if self._cutout:
            picture, origin = self._cutout
            ui.surface.blit(picture, center - origin)

    @property
    def _box(self) -> pictures.Box:
        length = int(self._size)
        left, top = (int(each - length / 2) for each in self._center)
        return left, top, left + length, top + length

    def _outline(self, scale: float) -> Rect:
        length = max(1, round(self._size * scale))
        return Rect(0, 0, length, length).move_to(center=self._center * scale)

    def _drag(self, corner: Vector2, scale: float, event: Event) -> None:
        at = (Vector2(event.pos) - corner) / scale
        if event.type == pygame.MOUSEBUTTONDOWN:
            inside = self._outline(1).collidepoint(at)
            self._offset = self._center - at if inside else Vector2()
        self._move_to(at + self._offset)

    def _keys(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        if event.key in ENTER:  # a drag takes the focus from the button
            self.close_then(self._accept)
            return True
        if nudge := ARROWS.get(event.key):
            self._move_to(self._center + Vector2(nudge) * self._size / 20)
        return nudge is not None

    def _zoom_step(self, direction: int) -> Callback | None:
        return partial(self._zoom, direction) if self._zoomed(direction) != self._size else None

    def _zoomed(self, steps: float) -> float:
        widest = math.hypot(*self._image.size)  # a round token then has all four corners
        return min(max(float(self._size / _ZOOM_STEP**steps), widest / _MAX_ZOOM, 1), widest)

    def _zoom(self, steps: float) -> None:
        self._size = self._zoomed(steps)
        self._move_to(self._center)

    def _move_to(self, center: Vector2) -> None:
        """Move the outline within the picture. It stays centered if it is wider than that."""
        for axis, length in enumerate(self._image.size):
            slack = max(0, length - self._size) / 2
            self._center[axis] = min(max(center[axis], length / 2 - slack), length / 2 + slack)

    def _turn(self) -> None:
        self._center = Vector2(self._image.height - self._center.y, self._center.x)
        self._image, self._turns = pygame.transform.rotate(self._image, -90), self._turns + 1
        self._fitted = Surface((0, 0))

    def _accept(self) -> None:
        self._then(pictures.cropped(self._picture, self._box, pictures.TOKEN, self._turns))


def _cutout(picture: Picture, box: pictures.Box, turns: int, size: int) -> tuple[Surface, Vector2]:
    """A part of a picture as a cut-out, and the pixel in it at which it stands."""
    from skirmish.ui.art.figures.cutout import cutout  # slow to load

    made = cutout(pictures.cropped(picture, box, pictures.TOKEN, turns), size, fallen=False)
    return pygame.image.frombytes(made.pixels.tobytes(), made.size, "RGBA"), Vector2(made.origin)

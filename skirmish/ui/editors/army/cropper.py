"""Cropping a photo of a miniature to its base."""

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
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, PANEL
from skirmish.ui.editors.army import edits
from skirmish.ui.editors.draft import Draft
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button, stepper
from skirmish.ui.toolkit.controls import ARROWS, ENTER, Callback, Control
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.progress import run_job
from skirmish.ui.toolkit.ui import Ui

_ZOOM_STEP, _MAX_ZOOM = 1.15, 20


def crop_photo(app: App, draft: Draft[Army], index: int, path: Path) -> None:
    """Read a photo in the background, let the player crop it, and give it to an army's entry."""
    profile = draft.value.entries[index].profile

    def crop(picture: Picture) -> None:
        app.push(Cropper(profile, picture, use))

    def use(picture: Picture) -> None:
        army = draft.value  # it may have changed while the photo was read
        for number in (index, *range(len(army.entries))):
            if number < len(army.entries) and army.entries[number].profile == profile:
                draft.change(edits.with_profile(army, number, replace(profile, picture=picture)))
                return

    read = partial(pictures.read_picture, path, pictures.ORIGINAL)
    run_job(app, "Reading the picture…", read, crop)


class Cropper(Dialog):
    """Shows the base's outline over a picture. Its center and size are in the picture's pixels."""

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

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, f"Crop to the base of {self._profile.name}", 820, 540)
        self.draw_buttons(ui, column, "Use this", partial(self.close_then, self._accept))
        canvas, aside = across(column.rest, None, 190, gap=20)
        ui.panel(canvas, BACKGROUND)
        self._draw_picture(ui, canvas)
        tools = Column(aside, 10)
        self._draw_token(ui, centered(tools.take(170), 156, 156))
        words = "Drag the outline over your miniature. Scroll to change its size."
        ui.paragraph(tools.take(64), words, 13, MUTED)
        zoom = f"Zoom {min(self._image.size) / self._size:.0%}"
        stepper(ui, tools.take(38), "Zoom", zoom, self._zoom_step)
        button(ui, tools.take(38), "Turn", self._turn)
        words = "Only the part that you crop is kept, without the photo's place or date."
        ui.paragraph(tools.take_last(56), words, 12, MUTED)

    def _draw_picture(self, ui: Ui, canvas: FRect) -> None:
        area = ui.px(inset(canvas, 8))
        scale = min(area.width / self._image.width, area.height / self._image.height)
        fitted = tuple(max(1, round(length * scale)) for length in self._image.size)
        if self._fitted.size != fitted:
            self._fitted = pygame.transform.smoothscale(self._image, fitted)
        corner = Vector2(shapes.centered(ui.surface, self._fitted, area.center).topleft)
        drag = partial(self._drag, corner, scale)
        ui.add(Control("Picture", ui.px(canvas), keys=self._keys, point=drag, wheel=self._zoom))
        shade, outline = Surface(area.size, pygame.SRCALPHA), self._outline(scale)
        shade.fill((*BACKGROUND, 150))
        self._cut_hole(shade, outline.move(corner - area.topleft))
        ui.surface.blit(shade, area)

    def _draw_token(self, ui: Ui, rect: FRect) -> None:
        """Draw the cropped token, from the small copy of the picture if that is sharp enough."""
        area = ui.px(rect)
        scale = self._fitted.width / self._image.width
        source, scale = (self._fitted, scale) if self._size * scale > area.w else (self._image, 1)
        outline = self._outline(scale)
        part = Surface(outline.size, pygame.SRCALPHA)
        part.blit(source, (-outline.left, -outline.top))
        ui.surface.blit(pygame.transform.smoothscale(part, area.size), area)
        mask = Surface(area.inflate(12, 12).size, pygame.SRCALPHA)
        mask.fill(PANEL)
        self._cut_hole(mask, area.move_to(topleft=(6, 6)))
        shapes.centered(ui.surface, mask, area.center)

    def _outline(self, scale: float) -> Rect:
        length = max(1, round(self._size * scale))
        return Rect(0, 0, length, length).move_to(center=self._center * scale)

    def _cut_hole(self, surface: Surface, hole: Rect) -> None:
        """Cut a hole in the shape of the base, and draw its rim."""
        pygame.draw.rect(
            surface, (0, 0, 0, 0), hole, 0, 0 if self._profile.facts.unit else hole.width // 2
        )
        if self._profile.facts.unit:
            pygame.draw.rect(surface, GOLD, hole.inflate(4, 4), 4)
        else:
            shapes.ring(surface, GOLD, hole.center, hole.width / 2, 4)

    def _drag(self, corner: Vector2, scale: float, event: Event) -> None:
        at = (Vector2(event.pos) - corner) / scale
        if event.type == pygame.MOUSEBUTTONDOWN:
            inside = at.distance_to(self._center) <= self._size / 2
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
        widest = max(self._image.size)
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
        length = int(self._size)
        left, top = (int(each - length / 2) for each in self._center)
        box = (left, top, left + length, top + length)
        picture = pictures.cropped(self._picture, box, pictures.TOKEN, self._turns)
        self._then(picture)

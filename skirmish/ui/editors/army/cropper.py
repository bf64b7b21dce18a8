"""Cropping a photo of a miniature to its base."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Event, FRect, Rect, Surface, Vector2

from skirmish.engine.game import Game
from skirmish.geometry.picture import Picture
from skirmish.storage.images import pictures
from skirmish.tabletop.figures import Profile
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, PANEL
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button, stepper
from skirmish.ui.toolkit.controls import ARROWS, ENTER, Callback, Control
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.progress import run_job
from skirmish.ui.toolkit.ui import Ui

Then = Callable[[Profile], object]

_ZOOM, _CLOSEST = 1.15, 20  # the factor of one step, and the greatest of all


def crop_photo(app: App, game: Game, profile: Profile, path: Path, then: Then) -> None:
    """A large photo takes a moment to read, so that is done in the background."""

    def crop(picture: Picture) -> None:
        app.push(Cropper(game, profile, picture, then))

    read = partial(pictures.read_picture, path, pictures.ORIGINAL)
    run_job(app, "Reading the picture…", read, crop)


class Cropper(Dialog):
    """The base's outline lies over the whole picture. Its center and size are in picture pixels."""

    def __init__(self, game: Game, profile: Profile, picture: Picture, then: Then) -> None:
        self._game, self._profile, self._picture, self._then = game, profile, picture, then
        self._image = Surface((picture.width, picture.height), pygame.SRCALPHA)
        self._image.blit(pygame.image.load(BytesIO(picture.content)))
        self._turns = 0
        self._center, self._size = Vector2(self._image.size) / 2, float(min(self._image.size))
        self._grip = Vector2()
        self._fitted = Surface((0, 0))

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, f"Crop to the base of {self._profile.name}", 820, 540)
        self.draw_buttons(ui, column, "Use this", partial(self.close_then, self._accept))
        stage, aside = across(column.rest, None, 190, gap=20)
        ui.panel(stage, BACKGROUND)
        self._draw_picture(ui, stage)
        tools = Column(aside, 10)
        self._draw_token(ui, centered(tools.take(170), 156, 156))
        words = "Drag the outline over your miniature. Scroll to change its size."
        ui.paragraph(tools.take(64), words, 13, MUTED)
        zoom = f"Zoom {min(self._image.size) / self._size:.0%}"
        stepper(ui, tools.take(38), "Zoom", zoom, self._zoom_step)
        button(ui, tools.take(38), "Turn", self._turn)
        words = "Only the part that you crop is kept, without the photo's place or date."
        ui.paragraph(tools.take_last(56), words, 12, MUTED)

    def _draw_picture(self, ui: Ui, stage: FRect) -> None:
        area = ui.px(inset(stage, 8))
        scale = min(area.width / self._image.width, area.height / self._image.height)
        fitted = tuple(max(1, round(side * scale)) for side in self._image.size)
        if self._fitted.size != fitted:
            self._fitted = pygame.transform.smoothscale(self._image, fitted)
        corner = Vector2(shapes.centered(ui.surface, self._fitted, area.center).topleft)
        drag = partial(self._drag, corner, scale)
        ui.add(Control("Picture", ui.px(stage), keys=self._keys, point=drag, wheel=self._zoom))
        veil, outline = Surface(area.size, pygame.SRCALPHA), self._outline(scale)
        veil.fill((*BACKGROUND, 150))
        self._cut(veil, outline.move(corner - area.topleft))
        ui.surface.blit(veil, area)

    def _draw_token(self, ui: Ui, rect: FRect) -> None:
        """It is cut from the smaller copy of the picture where that is sharp enough."""
        area = ui.px(rect)
        scale = self._fitted.width / self._image.width
        source, scale = (self._fitted, scale) if self._size * scale > area.w else (self._image, 1)
        outline = self._outline(scale)
        part = Surface(outline.size, pygame.SRCALPHA)
        part.blit(source, (-outline.left, -outline.top))
        ui.surface.blit(pygame.transform.smoothscale(part, area.size), area)
        mat = Surface(area.inflate(12, 12).size, pygame.SRCALPHA)
        mat.fill(PANEL)
        self._cut(mat, area.move_to(topleft=(6, 6)))
        shapes.centered(ui.surface, mat, area.center)

    def _outline(self, scale: float) -> Rect:
        side = max(1, round(self._size * scale))
        return Rect(0, 0, side, side).move_to(center=self._center * scale)

    def _cut(self, sheet: Surface, hole: Rect) -> None:
        """A hole of the base's shape, with a rim."""
        pygame.draw.rect(sheet, (0, 0, 0, 0), hole, 0, 0 if self._game.grid else hole.width // 2)
        if self._game.grid:
            pygame.draw.rect(sheet, GOLD, hole.inflate(4, 4), 4)
        else:
            shapes.ring(sheet, GOLD, hole.center, hole.width / 2, 4)

    def _drag(self, corner: Vector2, scale: float, event: Event) -> None:
        at = (Vector2(event.pos) - corner) / scale
        if event.type == pygame.MOUSEBUTTONDOWN:
            held = at.distance_to(self._center) <= self._size / 2
            self._grip = self._center - at if held else Vector2()
        self._place(at + self._grip)

    def _keys(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        if event.key in ENTER:  # a drag takes the focus from the button
            self.close_then(self._accept)
            return True
        if nudge := ARROWS.get(event.key):
            self._place(self._center + Vector2(nudge) * self._size / 20)
        return nudge is not None

    def _zoom_step(self, way: int) -> Callback | None:
        return partial(self._zoom, way) if self._zoomed(way) != self._size else None

    def _zoomed(self, steps: float) -> float:
        widest = max(self._image.size)
        return min(max(float(self._size / _ZOOM**steps), widest / _CLOSEST, 1), widest)

    def _zoom(self, steps: float) -> None:
        self._size = self._zoomed(steps)
        self._place(self._center)

    def _place(self, center: Vector2) -> None:
        """Where the outline is wider than the picture, it stays in the middle."""
        for axis, side in enumerate(self._image.size):
            slack = max(0, side - self._size) / 2
            self._center[axis] = min(max(center[axis], side / 2 - slack), side / 2 + slack)

    def _turn(self) -> None:
        self._center = Vector2(self._image.height - self._center.y, self._center.x)
        self._image, self._turns = pygame.transform.rotate(self._image, -90), self._turns + 1
        self._fitted = Surface((0, 0))

    def _accept(self) -> None:
        side = int(self._size)
        left, top = (int(each - side / 2) for each in self._center)
        box = (left, top, left + side, top + side)
        picture = pictures.cropped(self._picture, box, pictures.TOKEN, self._turns)
        self._then(replace(self._profile, picture=picture))

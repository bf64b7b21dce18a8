"""Drives the map and scenario editors in the real window. A place is a point in inches."""

import math

import pygame
from PIL import Image

from skirmish.games import game_named
from skirmish.ui.menus.title import TitleScreen

CTRL, SHIFT = pygame.KMOD_CTRL, pygame.KMOD_SHIFT


class EditorDriver:
    def __init__(self, window):
        self.window, self.editor = window, window.screen

    @property
    def map(self):
        return self.editor.map

    @property
    def areas(self):
        return self.map.areas

    @property
    def value(self):
        return self.editor.draft.value

    def pixel(self, at):
        return self.editor.view.camera.pixel(at)

    def beside(self, at, east=0, south=0):
        """The place that lies that many interface units from another."""
        return (at[0] + east * self.editor.unit, at[1] + south * self.editor.unit)

    def press(self, *labels):
        for label in labels:
            press(self.window, *label) if isinstance(label, tuple) else press(self.window, label)

    def save(self):
        """Save the document under the name that it has."""
        editor = self.window.screen
        self.press("Save")
        if self.window.screen is not editor:
            self.window.key("return")

    def click(self, *places, **more):
        for at in places:
            self.window.click(self.pixel(at), **more)

    def drag(self, *places, **more):
        self.window.drag(*map(self.pixel, places), **more)

    def write(self, field, text):
        self.window.click(field)
        self.window.key("a", mod=CTRL)
        self.window.type(text)

    def answer(self, text):
        """Type an answer into a dialog whose field has the focus."""
        self.window.key("a", mod=CTRL)
        self.window.type(str(text))
        self.window.key("return")

    def rename(self, name):
        self.press("Rename")
        self.answer(name)

    def undo(self):
        self.window.key("z", mod=CTRL)

    def box(self, one, other):
        self.press("Box")
        self.drag(one, other, mod=SHIFT)
        self.press("Select")

    def color(self, at):
        self.window.move((0, 0))
        return tuple(self.window.screenshot().get_at(self.window.find(self.pixel(at))))[:3]


def press(window, label, number=0):
    """Click a control, after scrolling a long list to it if need be."""
    rows = next((each for each in window.labels if each.startswith("Rows: ")), None)
    for notches in (100, *[-5] * 20):
        if rows and label not in window.labels:
            window.scroll(rows, notches)
    window.click(label, number)


def enter(window, menu, game, *labels):
    if not window.app.screens:
        window.show(TitleScreen())
    for label in (menu, game_named(game).title, *labels):
        press(window, label)
    return EditorDriver(window)


def new_map(window, game="fantasy"):
    return enter(window, "Maps", game, "New map")


def new_scenario(window, game="fantasy"):
    return enter(window, "Scenarios", game, "New")


def ring(x, y, radius, steps=16):
    angles = (math.tau * step / steps for step in range(steps + 2))
    return [(x + radius * math.cos(each), y + radius * math.sin(each)) for each in angles]


def photo(path):
    """Write a picture that is twice as wide as tall: red at the left and blue at the right."""
    image = Image.new("RGB", (400, 200), "blue")
    image.paste("red", (0, 0, 200, 200))
    image.save(path)
    return path


def is_red(color):
    return color[0] > 220 and max(color[1:]) < 40

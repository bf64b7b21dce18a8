"""Assembling and painting figures in the window."""

import pygame

from skirmish.miniatures.colors import SCHEMES
from skirmish.storage import catalog
from skirmish.ui.input.keyboard import COMMAND
from tests.editors.editor_driver import enter


def open_desk(window, game="fantasy", *, pictures=False):
    if not pictures:
        window.app.ui.request = lambda request: None  # they are slow to make
    builder = enter(window, "Armies", game, "New army").editor
    window.click("Add the first figure")
    window.key("return")
    window.click("Paint…")
    window.click("Turn")
    return window.screen, builder


def figure_pixels(window):
    place = window.app.ui.controls.named(("Figure", 0)).rect
    return pygame.image.tobytes(window.screenshot().subsurface(place), "RGB")


def test_a_figure_is_assembled_painted_and_saved_and_each_step_can_be_undone(window):
    desk, builder = open_desk(window)
    armies = [builder.army]
    for steps in (["Body", "Orc"], ["Mount", "Wolf"], ["Red and gold"], ["Skin", "Troll blue"]):
        for label in steps:
            window.click(label)
        armies.append(builder.army)
    kit = desk.profile.kit
    assert (kit.body, kit.head, kit.mount) == ("orc", "orc", "wolf")
    assert (dict(kit.colors)["skin"], builder.army.colors) == ("#6c9ca8", SCHEMES["Red and gold"])
    window.key("s", mod=COMMAND)
    window.key("return")
    assert catalog.load_army("new-army") == armies[-1]
    window.key("escape")
    for army in reversed(armies[:-1]):
        window.click("Undo")
        assert builder.army == army


def test_any_color_can_be_typed_or_dragged_to_as_one_change(window):
    _, builder = open_desk(window)
    window.click("Color")
    window.key("a", mod=COMMAND)
    window.type("#12AB34")
    assert builder.army.colors.army == (0x12, 0xAB, 0x34)
    window.type("x")
    assert (builder.army.colors, window.sees("A color must be like")) == (None, True)
    window.click("OK")
    field = window.app.ui.controls.named(("Shade", 0)).rect
    window.drag(field.center, (field.left - 5, field.top - 5))
    assert builder.army.colors.army == (255, 255, 255)
    window.click("Undo")
    assert builder.army.colors is None


def test_the_figure_turns_under_the_pointer_and_by_itself(window):
    open_desk(window, pictures=True)
    front, (x, y) = figure_pixels(window), window.find("Figure")
    window.drag((x, y), (x + 90, y))
    aside = figure_pixels(window)
    window.drag((x, y), (x - 90, y))
    assert aside != front == figure_pixels(window)
    assert window.app.timeout is None
    window.click("Turn")
    for _ in range(2):
        window.step(1)
    assert figure_pixels(window) != front


def test_a_surprise_keeps_a_unit_a_stand(window):
    desk, _ = open_desk(window, "microbattle")
    before = desk.profile.miniature
    window.click("Stand")
    assert "None" not in window.labels
    window.click("Surprise me")
    assert desk.profile.miniature != before
    assert desk.profile.miniature.stand == before.stand != ""


def test_undoing_the_only_figure_leaves_the_desk(window):
    _, builder = open_desk(window)
    window.click("Undo")
    assert window.screen is builder

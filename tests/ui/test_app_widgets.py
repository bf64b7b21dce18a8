"""The widgets, by pointer and by keyboard."""

from dataclasses import dataclass, fields
from typing import Annotated, Literal

import pygame
import pytest
from annotated_types import Interval

from skirmish.fields import setting
from skirmish.games import game_named, game_names
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import ConfirmDialog, Menu, Option, Picker, TextDialog
from skirmish.ui.toolkit.form import form, settings_of
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.scrolling import ScrollPane

CTRL, SHIFT = pygame.KMOD_CTRL, pygame.KMOD_SHIFT


@dataclass(frozen=True)
class Options:
    fog: bool = setting(False, "Fog", "Nobody sees far")
    mood: Literal["grim", "very merry"] = setting("grim", "Mood")
    turns: Annotated[int, Interval(ge=1, le=3)] = setting(2, "Turns")
    gap: Annotated[float, Interval(gt=0, le=1)] | None = setting(0.5, "Gap")
    secret: int = 0


class FormScreen(Screen):
    def __init__(self, extra=0):
        self.house, self.pane, self.extra, self.pressed = Options(), ScrollPane("Pane"), extra, []

    def draw(self, ui):
        with self.pane.open(ui, (100, 100, 500, 300)) as column:
            form(ui, column, self.house, lambda house: setattr(self, "house", house))
            for number in range(self.extra):
                button(ui, column.take(40), f"B{number}", lambda n=number: self.pressed.append(n))


@pytest.fixture
def got(window):
    """The answers of dialogs, with a screen under them."""
    window.show(FormScreen())
    return []


def test_a_form_by_pointer(window):
    sheet = window.show(FormScreen())
    for label in ("Fog", "Very merry", "More: Turns", "More: Turns", "Less: Gap"):
        window.click(label)
    assert sheet.house == Options(True, "very merry", 3, 0.25)
    window.click("Less: Gap")
    assert sheet.house.gap is None


def test_a_form_by_keyboard(window):
    sheet = window.show(FormScreen())
    window.key("tab", "space", "down", "right", "tab", "left", "left", "down", "right")
    assert sheet.house == Options(True, "very merry", 1, 0.75)


def test_keys_that_arrive_together_all_count(window):
    sheet = window.show(FormScreen())
    window.key("tab", "tab", "tab", "tab")
    for _ in range(2):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0))
    window.step()
    assert sheet.house.gap == 1


@pytest.mark.parametrize("name", game_names())
def test_a_form_shows_every_option_of_a_game(name):
    options = game_named(name).options_type
    assert [each.name for each in settings_of(options)] == [each.name for each in fields(options)]


def test_a_pane_scrolls_by_trackpad_bar_and_focus(window):
    sheet = window.show(FormScreen(extra=30))
    window.scroll("Fog", -1)
    assert sheet.pane.offset == pytest.approx(48)
    window.drag("Scroll: Pane", (600, 700))
    assert window.sees("B29")
    assert not window.sees("Fog")
    window.key("tab")
    assert window.sees("Fog")


def test_what_is_scrolled_out_of_sight_cannot_be_clicked(window):
    sheet = window.show(FormScreen(extra=30))
    window.click(window.app.ui.controls.named(("B6", 0)).rect.center)
    assert sheet.pressed == []


def test_a_dialog_blocks_clicks_on_the_screen_below(window, got):
    sheet, fog = window.screen, window.find("Fog")
    window.show(ConfirmDialog("Sure?", "Really?", "Yes", lambda: got.append("yes")))
    window.click(fog)
    assert (window.screen, sheet.house.fog, got) == (sheet, False, [])


@pytest.mark.parametrize(("variant", "answers"), [("primary", ["yes"]), ("danger", [])])
def test_enter_never_confirms_a_dangerous_action(window, got, variant, answers):
    window.show(
        ConfirmDialog("Sure?", "Really?", "Yes", lambda: got.append("yes"), variant=variant)
    )
    window.key("return")
    assert got == answers


def test_a_menu_skips_what_cannot_be_done(window, got):
    window.show(Menu("Menu", [("A", print), ("B", None), ("C", lambda: got.append("C"))]))
    window.key("down", "return")
    assert got == ["C"]


def test_a_long_list_draws_only_what_shows(window, got):
    window.show(Picker("Pick", [Option(f"Row {n}", n) for n in range(5000)], got.append, 2500))
    assert window.sees("Row 2500")
    assert len(window.labels) < 30
    window.key("end", "up", "return")
    assert got == [4998]


def test_typing_selecting_and_pasting(window, got):
    window.show(TextDialog("Name", "old name", "OK", got.append))
    window.type("Zoë's 戦x")
    window.key("backspace")
    window.key("left", mod=SHIFT)
    window.key("x", mod=CTRL)
    window.key("home")
    window.key("v", mod=CTRL)
    window.type(" <b>")
    window.key("return")
    assert got == ["戦 <b>Zoë's"]


def test_a_click_places_the_caret(window, got):
    window.show(TextDialog("Name", "Hill", "OK", got.append))
    window.click("Text")
    window.type(" top")
    window.click("OK")
    assert got == ["Hill top"]


def test_an_empty_name_is_not_taken(window, got):
    dialog = window.show(TextDialog("Name", "old", "OK", got.append))
    window.key("delete", "return")
    assert (window.screen, got) == (dialog, [])


def test_a_toast_lies_over_the_ring_of_the_focus(window):
    class Wide(Screen):
        def draw(self, ui):
            ui.surface.fill("black")
            button(ui, (0, 95, 1280, 575), "Wide", self.back)

    window.show(Wide())
    window.app.toast("A message that is long enough to lie across the button")
    window.step()
    toast = window.app.ui.controls.named(("Dismiss", 0)).rect.inflate(-20, -4)
    before = pygame.image.tobytes(window.screenshot().subsurface(toast), "RGB")
    window.key("tab")
    assert window.focus == "Wide"
    assert pygame.image.tobytes(window.screenshot().subsurface(toast), "RGB") == before


@pytest.mark.parametrize(
    "way", [(), ("Scenarios",), ("Scenarios", "Play"), ("Armies", "Edit"), ("Maps", "Edit")]
)
def test_a_toast_hides_no_button_or_field(window, way):
    window.show(TitleScreen())
    for label in way:
        window.click(label)
        window.settle()
    small = [each for each in window.app.ui.controls.all if each.rect.height < 70]
    window.app.toast("Saved as a copy of your own; border-levy.toml is unchanged")
    window.step()
    toast = window.app.ui.controls.named(("Dismiss", 0)).rect
    assert toast.top > 360
    assert [each.label for each in small if toast.colliderect(each.visible)] == []

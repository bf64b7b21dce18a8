"""Shortcuts on other layouts, input methods, and a Mac's keys."""

from string import ascii_lowercase

import pygame
import pytest

from skirmish import system
from skirmish.ui.board.tools.help import KeyList
from skirmish.ui.input import keyboard
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.dialogs import TextDialog
from skirmish.ui.toolkit.screen import Screen
from tests.editors.editor_driver import enter
from tests.ui.battle_table import SPEAR, TableDriver, skirmish
from tests.ui.layouts import LAYOUTS

CTRL, CMD, ALT, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LGUI, pygame.KMOD_LALT, pygame.KMOD_LSHIFT
DUEL = [(SPEAR, (18, 30))], [(SPEAR, (18, 6))]
# What the keys marked A to Z type. Greek has none for Q, which is no shortcut.
LETTERS = {"ru": "фисвуапршолдьтщзйкыегмцчня", "gr": "αβψδεφγηιξκλμνοπ;ρστθωςχυζ"}
NUMBER_ROWS = {"fr": "&é\"'(-è_çà", "cz": "+ěščřžýáíé"}


class Listener(Screen):
    def __init__(self):
        self.keys = []

    def draw(self, ui):
        pass

    def handle(self, event):
        self.keys += [event.key] if event.type == pygame.KEYDOWN else []
        return True


@pytest.fixture(params=LAYOUTS)
def layout(request, window):
    window.layout = LAYOUTS[request.param]
    return request.param


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(system, "MAC", True)


@pytest.fixture
def names(window):
    """The answers of an open dialog that asks for a name."""
    window.show(Listener())
    answers = []
    window.show(TextDialog("Name", "", "Save", answers.append))
    return answers


def marked(layout, letter):
    return LETTERS.get(layout, ascii_lowercase)[ascii_lowercase.index(letter)]


def test_every_letter_and_digit_is_a_shortcut_without_shift(window, layout):
    screen, letters = window.show(Listener()), ascii_lowercase.replace("q", "")
    window.key(*(marked(layout, each) for each in letters), *NUMBER_ROWS.get(layout, "1234567890"))
    window.key(*"1234567890", "[1]", "[0]")
    assert "".join(map(chr, screen.keys)) == letters + "1234567890" * 2 + "10"


def test_a_battles_keys_work_on_every_layout(window, layout):
    table = TableDriver(window, skirmish(*DUEL))
    camera = table.screen.view.camera
    table.key(marked(layout, "n"), "return", "up", "up", "return")
    assert table["a1"].at == (18, 29)
    table.key(marked(layout, "z"), mod=CTRL)
    assert table["a1"].at == (18, 30)
    table.session.set_players(("recruit", "recruit"))  # so that no button has a number
    table.screen.controller.paused = True
    table.screen.controller.skip()
    camera.fit()
    fitted = camera.zoom
    window.key("+", "+", "-")
    assert camera.zoom == pytest.approx(1.2 * fitted)
    window.key("?")
    assert isinstance(window.screen, KeyList)
    window.key("?")
    assert window.screen is table.screen


@pytest.mark.parametrize("name", NUMBER_ROWS)
def test_a_die_comes_before_the_zoom_that_shares_its_key(window, name):
    window.layout = LAYOUTS[name]
    table = TableDriver(window, skirmish(*DUEL), real_dice=(0, 1))
    table.key(NUMBER_ROWS[name][5])
    table.key(NUMBER_ROWS[name][0])
    assert [face for roll in table.reports[-1].rolls for face in roll.dice] == [6, 1]
    assert table.screen.view.camera.following


def test_a_field_takes_the_layouts_own_letters_and_its_shortcuts(window, layout, names):
    word = "".join(marked(layout, each) for each in "maze") + NUMBER_ROWS.get(layout, "12")[:2]
    window.type(word)
    window.key(*(marked(layout, each) for each in "acvv"), mod=CTRL)
    window.key("return")
    assert names == [word * 2]


def test_sdl_says_which_characters_the_layout_has(window):
    assert keyboard.layout_has("q")
    assert not keyboard.layout_has("ù")


def test_text_input_is_on_only_where_there_is_somewhere_to_type(window, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    table = TableDriver(window, skirmish(*DUEL))
    table.key("r", "escape")
    assert calls == []
    table.key("s", mod=CTRL)
    assert calls == ["on"]
    table.key("escape")
    assert calls == ["on", "off"]


def test_an_input_methods_word_shows_and_its_keys_are_left_to_it(window, names):
    window.type("A")
    window.post(pygame.TEXTEDITING, text="kishi", start=5, length=0)
    assert window.sees("kishi")
    window.key("backspace", "escape", "return")
    window.post(pygame.TEXTINPUT, text="騎士")
    assert not window.sees("kishi")
    window.key("return")
    assert names == ["A騎士"]


def test_a_click_drops_an_unfinished_word(window, names):
    window.post(pygame.TEXTEDITING, text="ki", start=2, length=0)
    window.click("Text")
    window.type("B")
    window.key("return")
    assert names == ["B"]


@pytest.mark.parametrize(("windows", "times"), [(False, 1), (True, 2)])
def test_an_input_methods_list_opens_at_the_caret(window, names, monkeypatch, windows, times):
    places = []
    monkeypatch.setattr(system, "WINDOWS", windows)
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    window.step()
    window.move_to_display(2)
    assert places[-1] == pytest.approx([each * times for each in places[0]], abs=1)


@pytest.mark.parametrize(("on_mac", "word"), [(False, CTRL), (True, ALT)])
def test_the_caret_moves_and_deletes_by_words(window, names, monkeypatch, on_mac, word):
    monkeypatch.setattr(system, "MAC", on_mac)
    window.type("one two three")
    window.key("left", "backspace", "right", mod=word)
    window.type("!")
    window.key("return")
    assert names == ["one three!"]


def test_cmd_and_an_arrow_go_to_the_end_of_the_line_on_a_mac(window, mac, names):
    window.type("one two")
    window.key("left", mod=CMD | SHIFT)
    window.type("new")
    window.key("return")
    assert names == ["new"]


def test_a_mac_is_shown_its_own_names_for_keys(window, mac):
    TableDriver(window, skirmish(*DUEL)).drag("a1", (18, 27))
    window.move("Undo")
    assert window.sees("Cmd + Z")
    window.click("Keys")
    for name in ("Cmd + S", "Return", "Delete", "Fn + Up", "Ctrl + Cmd + F"):
        assert window.sees(name)
    for name in ("Ctrl + Z", "Ctrl + scroll", "Enter", "Backspace", "F11", "Page"):
        assert not window.sees(name)


def test_the_macs_own_commands_press_nothing_in_a_battle(window, mac):
    TableDriver(window, skirmish(*DUEL))
    window.key("m", mod=CMD)
    assert window.app.settings.mute


def test_a_macs_key_for_full_screen_is_left_to_the_system_except_to_leave_ours(window, mac):
    window.show(TitleScreen())
    for before in (False, True):
        window.app.change_settings(full_screen=before)
        window.key("f", mod=CTRL | CMD)
        assert not window.app.settings.full_screen


def test_a_macs_delete_key_removes_a_figure(window, mac):
    table = TableDriver(window, skirmish([(SPEAR, (18, 30)), (SPEAR, (12, 30))], DUEL[1]))
    table.press("Menu")
    table.press("Referee")
    table.click("a2")
    table.key("backspace")
    assert "a2" not in table.battle.figures


def test_a_macs_delete_key_removes_a_figure_from_an_army(window, mac):
    enter(window, "Armies", "fantasy", "New army", "Add the first figure")
    window.key("return")
    window.click("Plain figure")
    window.key("backspace")
    assert not window.screen.army.entries

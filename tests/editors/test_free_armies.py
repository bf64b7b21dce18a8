"""Lists from other games in the window: dropping, pasting, correcting and editing them."""

import pygame
import pytest

from skirmish.storage import catalog
from skirmish.storage.lengths import base_text
from skirmish.ui.menus.title import TitleScreen
from tests.storage.rosters import FLEET, PATROL, as_xml

KEEP = "Keep this army"


@pytest.fixture
def paste(window, monkeypatch):
    def paste(text):
        monkeypatch.setattr(pygame.scrap, "get_text", lambda: text)
        window.key("v", mod=pygame.KMOD_CTRL)

    window.show(TitleScreen())
    return paste


def own_armies():
    return [each.value for each in catalog.armies("free") if each.own]


def test_two_lists_dropped_together_go_to_two_sides_and_are_kept(window, tmp_path):
    (first := tmp_path / "fleet.txt").write_text(FLEET)
    (second := tmp_path / "patrol.ros").write_bytes(as_xml(PATROL))
    window.show(TitleScreen())
    window.drop(first)
    window.drop(second)
    window.click(KEEP)
    window.click(KEEP)
    window.click("Begin")
    armies = [side.army for side in window.screen.session.scenario.sides]
    assert [each.size for each in armies] == [19, 14]
    assert set(own_armies()) == set(armies)


def test_a_pasted_list_has_its_counts_and_bases_corrected(window, paste):
    paste(FLEET)
    assert window.sees("gives no base for 19 models")
    window.click("Base in row 4")
    window.type("60x35mm")
    window.key("return")
    window.click(KEEP)
    bases = {(e.profile.name, base_text(e.profile.make_base())) for e in own_armies()[0].entries}
    assert {base for name, base in bases if name == "Wardens"} == {"60x35mm"}


def test_the_same_list_is_kept_once(window, paste):
    for _ in range(2):
        paste(FLEET)
        window.click(KEEP)
    assert len(own_armies()) == 1


@pytest.mark.parametrize(
    ("text", "cause"), [(" ", "nothing to paste"), ("https://example.org/list", "works offline")]
)
def test_pasting_what_is_no_list_says_why(window, paste, text, cause):
    paste(text)
    assert window.sees(cause)


def test_a_free_army_is_built_saved_and_played(window):
    window.show(TitleScreen())
    for label in ("Armies", "Free table", "New army", "Add the first figure"):
        window.click(label)
    window.type("Thug")
    window.key("return")
    window.click("Edit the card…")
    window.click("Values")
    window.type("Fight: +2")
    window.click("Done")
    window.click("Play it")
    window.type("Gang")
    window.key("return")
    (army,) = own_armies()
    assert (army.name, army.profiles[0].stats) == ("Gang", (("Fight", "+2"),))
    assert window.screen.scenario.sides[0].army == army

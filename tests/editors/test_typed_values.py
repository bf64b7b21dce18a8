"""A typed value that is refused leaves the old one, and its reason stays in view."""

import pytest

from skirmish.errors import Refusal
from skirmish.storage.lengths import length
from skirmish.storage.where import Where
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.dialogs import TextDialog
from tests.editors.test_army_builder import CTRL, first, new_army, write


@pytest.mark.parametrize(
    ("text", "inches"),
    [
        *(("1 1/2", 1.5), ('1-1/2"', 1.5), ("1½", 1.5), ("3/4 in", 0.75), ("11/2", 5.5)),
        *(("6 ft", 72), ("6'", 72), ("4 feet", 48), ("6''", 6), ("0.5 m", 19.685), ("1e-1", 0.1)),
    ],
)
def test_lengths_as_people_type_them(text, inches):
    assert length(text, Where("")) == inches


@pytest.mark.parametrize("text", ["1/0", "1 2", "6 yd", "", "1.5/2", "-1"])
def test_what_is_no_length_is_refused(text):
    with pytest.raises(Refusal, match="should be a length"):
        length(text, Where(""))


@pytest.mark.parametrize("game", ["fantasy", "six-four-six"])
@pytest.mark.parametrize(
    ("typed", "offered"),
    [("75x42mm", 56), ("75 x 42mm", 56), ("25x50mm", 35), ("60 × 35", 46), ("32", 32)],
)
def test_a_refused_base_keeps_the_old_size_and_offers_another(window, game, typed, offered):
    builder = new_army(window, game)
    write(window, "Base", typed)
    assert first(builder).base == 1
    window.click("Name")
    window.step(600)
    assert window.sees("It is still 1")
    window.click(f"Use {offered}mm")
    assert first(builder).base == round(offered / 25.4, 4)
    assert not window.sees("It is still")


def test_a_refused_value_is_no_step_to_undo(window):
    builder = new_army(window)
    write(window, "Base", "1 1/2")
    write(window, "Name", "Orc")
    write(window, "Base", "2 yards")
    assert first(builder).base == 1.5
    window.click("OK")
    window.key("z", mod=CTRL)
    assert (first(builder).name, first(builder).base) == ("Plain figure", 1.5)


def test_a_name_that_is_rubbed_out_comes_back_whole(window):
    builder = new_army(window)
    write(window, "Name", "Orc")
    window.click("Base")
    window.click("Name")
    window.key("end", *["backspace"] * 3)
    assert first(builder).name == "Orc"


def test_a_question_stays_open_with_the_reason_for_a_refusal(window):
    lengths = []
    window.show(TitleScreen())
    window.show(
        TextDialog("How far?", "6 yd", "Go", lambda text: lengths.append(length(text, Where(""))))
    )
    window.key("return")
    window.step(600)
    assert window.sees("Should be a length")
    window.type("6 ft")
    window.key("return")
    assert lengths == [72]
    assert isinstance(window.screen, TitleScreen)

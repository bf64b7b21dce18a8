"""The example game of the architecture page, played with no change to the program."""

import re
import sys
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

from skirmish import rules
from skirmish.analysis.simulation import Simulation, play_battle
from skirmish.cli import main
from skirmish.coach.hint import hint_for
from skirmish.engine.prompts import Moving
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.reports.printing.reference import reference_pdf
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.ui import launch
from skirmish.ui.common.plan import Plan
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.setup import fairness
from skirmish.ui.setup.screen import SetupScreen
from skirmish.ui.toolkit import display
from tests.ui.battle_table import TableDriver

PAGE = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text("utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def kick_off(tmp_path, home, monkeypatch):
    for path, language in [
        (tmp_path / "scrum" / "__init__.py", "python"),
        (home / "scenarios" / "kick-off.toml", "toml"),
    ]:
        path.parent.mkdir(parents=True)
        path.write_text(block(language), "utf-8")
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(tmp_path)])
    yield catalog.load_scenario("kick-off")
    del sys.modules["skirmish.rules.scrum"]


def test_it_plays_to_the_end_by_mouse_and_its_save_opens(window, kick_off):
    table = TableDriver(window, kick_off)
    while not table.session.outcome:
        ready = table.prompt.movable() if isinstance(table.prompt, Moving) else []
        free = [name for name in ready if not table.battle.foes(table[name])]
        before = table.session.version
        if table.battle.turn and free:
            table.drag(free[0], "b1")
        if table.session.version == before:
            table.press()
    assert table.session.outcome.reason == "wiped-out"
    assert Session.open(table.session.path).outcome == table.session.outcome


def test_bots_play_it(kick_off):
    assert play_battle(Simulation(kick_off, ("random", "random")), 0).complaints == ()


def test_it_can_be_set_up_from_the_title_screen(window, kick_off):
    window.show(TitleScreen())
    for label in ("Scenarios", "Scrum"):
        window.click(label)
    assert window.sees("Kick-off")
    window.key("return")
    window.settle()
    window.click("Roster")
    assert all(map(window.sees, ("Wing", "Prop", "Ready")))


def test_play_seats_the_best_bot_that_it_has(kick_off, monkeypatch):
    opened = []
    monkeypatch.setattr(display, "need_display", lambda: None)
    monkeypatch.setattr(launch, "open_battle", opened.append)
    assert main(["play", "kick-off"]) == 0
    assert opened[0].players == ("human", "random")


def test_set_up_can_ask_whether_it_is_fair(window, kick_off, monkeypatch):
    monkeypatch.setattr(fairness, "_GAMES", 1)
    window.show(SetupScreen(Plan.of(kick_off, "recruit")))
    window.click("Is this fight fair?")
    window.settle()
    assert window.sees("1 battle between random players")


def test_its_rules_print_once_it_has_a_reference(kick_off, tmp_path):
    with pytest.raises(Refusal, match=r"lacks a reference\.toml"):
        reference_pdf(game_named("scrum"))
    text = 'size = 9\ncredit = ""\n[[columns]]\nsections = [{ title = "Shoving" }]'
    (tmp_path / "scrum" / "reference.toml").write_text(text, "utf-8")
    (page,) = PdfDocument(reference_pdf(game_named("scrum")))
    assert "Shoving" in page.get_textpage().get_text_range()


def test_it_has_hints_from_the_best_bot_that_it_has(kick_off):
    session = Session.begin(kick_off, ("human", "passive"), 1, autosave=False)
    before = session.version
    session.answer(hint_for(session)().answer)
    assert session.version != before

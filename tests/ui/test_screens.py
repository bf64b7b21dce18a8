"""The title and Scenarios screens, and what holds on every screen."""

import shutil
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pygame
import pytest

from skirmish.coach.practice.scores import save_score
from skirmish.folders import BUNDLED
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.ui import launch
from skirmish.ui.common.plan import Plan
from skirmish.ui.common.scenes import position_jpeg
from skirmish.ui.menus.scenarios import ScenariosScreen
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.setup.screen import SetupScreen
from tests.ui.screens import begun, click, with_first_army


def test_a_newcomer_plays_the_first_clash_in_two_clicks(title, clash):
    click(title, "Scenarios", "Play")
    session = title.screen.session
    assert (session.scenario, session.players) == (clash, ("human", "recruit"))


def test_the_lessons_lead_the_menu_until_one_has_been_played(title, clash):
    assert title.focus == "Learn to play"
    save_score("a lesson", 100)
    title.show(TitleScreen())
    title.key("return", "return")
    assert title.screen.session.scenario == clash


@pytest.mark.parametrize("entry", ["Scenarios", "Saved battles", "Rules", "Settings"])
def test_each_entry_leads_somewhere_and_escape_leads_back(title, entry):
    title.click(entry)
    assert not isinstance(title.screen, TitleScreen)
    title.key("escape")
    assert isinstance(title.screen, TitleScreen)


def test_escape_on_the_title_asks_before_quitting(title):
    title.key("escape", "escape")
    assert isinstance(title.screen, TitleScreen)
    title.key("escape", "return")
    assert title.app.screens == []


def test_continue_is_offered_only_with_a_battle_to_go_on_with(title, clash):
    assert "Continue" not in title.labels
    session = begun(clash)
    title.click("Settings")
    title.key("escape")
    title.click("Continue")
    assert title.screen.session.battle.figures == session.battle.figures


def test_the_record_shows_beside_each_level(title, clash):
    session = Session.begin(clash, ("human", "recruit"), 1)
    while session.prompt:
        session.play_bot() if session.bot_to_play else session.answer(session.prompt.proposal())
    title.click("Scenarios")
    assert title.sees({0: "won 1", 1: "lost 1", None: "drawn 1"}[session.outcome.winner])


def test_a_file_that_cannot_be_read_is_named(title, home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "mine.toml").write_text("rules = ")
    title.click("Scenarios")
    title.settle()
    title.click("1 file cannot be read")
    assert title.sees("mine.toml")


def test_a_word_that_just_misses_its_room_is_set_smaller(title):
    ui = title.app.ui
    ui.text((0, 0, ui.width_of("Played", 13) - 3, 20), "Played", 13)
    ui.text((0, 0, ui.width_of("Played", 13) - 12, 20), "Played", 13)
    assert ui.drawn_text[-2] == "Played"
    assert ui.drawn_text[-1].endswith("…")


def test_a_dropped_scenario_is_set_up_and_other_files_are_refused(title, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    title.drop(tmp_path / "photo.jpg")
    assert title.sees("photo.jpg")
    title.drop(catalog.scenarios("fantasy")[0].path)
    assert isinstance(title.screen, SetupScreen)
    title.drop(catalog.scenarios("free")[0].path)
    assert title.screen.scenario == catalog.scenarios("free")[0].value


def test_render_writes_a_picture_of_the_size_asked_for(clash, tmp_path):
    launch.render(Session.begin(clash, autosave=False), tmp_path / "table.png", (1000, 600))
    picture = pygame.image.load(tmp_path / "table.png")
    red, green, blue, _ = pygame.transform.average_color(picture, (400, 200, 200, 200))
    assert picture.size == (1000, 600)
    assert green > max(red, blue)


TOUR = ["Scenarios", "Set up…", "First side's army", "escape", "Map", "end", "From a file…"]
TOUR += ["escape", "Back", "Back", "Saved battles", "Back", "Rules", "Back", "Settings"]


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), "auto"), ((2560, 1440), "200%")])
def test_on_every_screen_the_controls_fit_and_tab_reaches_them_all(title, clash, size, scale):
    begun(replace(with_first_army(clash, name="Long " * 19), name="Very long " * 9))
    title.app.change_settings(scale=scale)
    title.resize(size)
    for step in TOUR:
        title.key(step) if step in ("escape", "end") else title.click(step)
        stops = [each for each in title.app.ui.controls.all if each.focusable]
        assert all(
            title.app.surface.get_rect().contains(each.rect) for each in stops if each.visible
        )
        assert not any(a.visible.colliderect(b.visible) for a, b in combinations(stops, 2))
        if scale == "auto":
            reached = {title.key("tab") or title.app.ui.controls.focus for _ in stops}
            assert reached == {each.name for each in stops}


@pytest.mark.parametrize("spots", [[(1, 1), (9, 6)], [(35, 35)], [(18, 1), (19, 35)]])
def test_a_close_up_for_the_report_is_grass_to_all_its_edges(clash, spots):
    figures = [Plan.of(clash, "recruit").figures[0].changed(at=at) for at in spots]
    bare = replace(clash, map=replace(clash.map, areas=()))
    picture = pygame.image.load(BytesIO(position_jpeg(bare, figures)))
    for edge in ((0, 0, 720, 1), (0, 719, 720, 1), (0, 0, 1, 720), (719, 0, 1, 720)):
        red, green, *_ = pygame.transform.average_color(picture, edge)
        assert green > red + 15


def test_the_scenarios_screen_does_not_wait_for_a_large_collection(title, home):
    (home / "scenarios").mkdir(parents=True)
    for number in range(30):
        shutil.copy(BUNDLED / "scenarios/first-clash.toml", home / f"scenarios/own-{number}.toml")
    (home / "scenarios/broken.toml").write_text("[")
    title.app.push(ScenariosScreen())
    title.app.draw()
    assert title.sees("Reading your scenarios")
    title.key("down")
    picked = title.screen.plan.scenario
    title.settle()
    assert title.screen.plan.scenario == picked
    assert title.sees("1 file cannot be read")
    title.key("end")
    assert title.labels.count("First clash") > 1

"""The view, the log, the animation, and how the window sleeps and closes."""

import multiprocessing.connection
import time
from dataclasses import replace
from itertools import combinations
from threading import Event

import pygame
import pytest

from skirmish.bots.bot import Passive
from skirmish.games import game_named, game_names
from skirmish.geometry.map import middle
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.battle.thinker import Thinker
from skirmish.ui.board.tints import ground_within
from skirmish.ui.manual.screen import RulesScreen
from tests.ui.battle_table import BOW, OGRE, SPEAR, TableDriver, skirmish
from tests.ui.driver import Driver

DUEL = ([(SPEAR, (18, 28.5))], [(OGRE, (18, 18))])
MAY_ANSWER = Event()


class WaitingBot(Passive):
    def decide(self, prompt, mind):
        MAY_ANSWER.wait(30)
        return super().decide(prompt, mind)


class SlowBot(Passive):
    def decide(self, prompt, mind):
        until = time.thread_time() + 0.02
        while time.thread_time() < until:
            pass
        return super().decide(prompt, mind)


def test_the_ruler_measures_between_the_edges_of_bases(window):
    table = TableDriver(window, skirmish(*DUEL))
    table.press("Ruler")
    table.drag("a1", "b1")
    assert '9"' in window.app.ui.drawn_text
    assert table["a1"].at == (18, 28.5)


def test_the_ruler_lays_a_games_card_on_the_table(window):
    table = TableDriver(window, "bug-hunt")
    table.key("r")
    card = table.screen.table.ruler.card
    table.drag(card.center, (10, 10))
    table.drag(card.corners[0], (13, 8))
    assert window.sees('L 6"')
    assert card.corners[0] == pytest.approx((13, 8), abs=0.2)


def test_one_key_tints_the_ground_that_enemies_threaten(window):
    table = TableDriver(window, skirmish(*DUEL))
    spots = [window.find(table.pixel(at)) for at in ((22, 18), (5, 30))]
    before = [window.screenshot().get_at(spot) for spot in spots]
    table.key("t")
    changed = [window.screenshot().get_at(at) != was for at, was in zip(spots, before, strict=True)]
    assert changed == [True, False]


def test_a_screen_shelters_the_ground_behind_it_until_it_is_picked_up(window):
    table = TableDriver(
        window, skirmish([(SPEAR, (18, 20)), (SPEAR, (3, 33))], [(SPEAR, (18, 17.5))])
    )
    spot = window.find(table.pixel((18, 23)))

    def is_tinted():
        before = window.screenshot().get_at(spot)
        table.key("t")
        after = window.screenshot().get_at(spot)
        table.key("t")
        return after != before

    assert not is_tinted()
    table.click("a1")
    assert is_tinted()


def test_pointing_at_a_squares_terrain_says_what_it_does(window):
    table = TableDriver(window, "pitched-battle")
    area = table.battle.map.areas[0]
    table.point(middle(area.squares[0]))
    assert window.sees(", ".join(table.battle.game.effects(area)))


def test_an_outline_inside_another_is_a_hole():
    squares = [((-n, -n), (n, -n), (n, n), (-n, n)) for n in (1, 3, 2)]
    assert ground_within(squares).area == 36 - 16 + 4


def test_scrolling_pans_and_ctrl_zooms_at_the_pointer(window):
    table = TableDriver(window, skirmish(*DUEL))
    window.click("Fit")
    camera, pointer = table.screen.view.camera, window.find(table.pixel((12, 14)))
    fitted = (camera.scale, camera.offset)
    window.scroll(pointer, 3, mod=pygame.KMOD_CTRL)
    scale = camera.scale
    assert scale > fitted[0]
    assert camera.point(pointer) == pytest.approx((12, 14), abs=0.08)
    window.scroll(pointer, -1, 1)
    assert camera.scale == scale
    assert all(now > was for now, was in zip(camera.point(pointer), (12.5, 14.5), strict=True))
    window.click("Fit")
    assert (camera.scale, camera.offset) == fitted


def test_a_drag_works_after_zooming_and_resizing(window):
    table = TableDriver(window, skirmish(*DUEL))
    table.press("Zoom in")
    window.resize((1700, 800))
    table.drag("a1", (20, 26))
    assert table["a1"].at == pytest.approx((20, 26), abs=0.05)


def test_a_line_of_the_log_highlights_its_figures_and_leads_to_its_rule(window):
    table = TableDriver(window, skirmish([(BOW, (18, 26))], DUEL[1]))
    table.press("Hold all")
    table.press("Shoot")
    table.press("Log")
    window.move("Bow shoots Ogre")
    assert set(table.screen.highlighted()) == {"a1", "b1"}
    assert window.sees("needs 6")
    window.click("Bow shoots Ogre")
    assert isinstance(window.screen, RulesScreen)


def test_the_log_scrolls_back_and_returns(window):
    table = TableDriver(window, skirmish(*DUEL))
    table.key("l", "u")
    for _ in range(8):
        table.press()
    assert not window.sees("take the field")
    window.scroll("Battle log", 100)
    assert window.sees("take the field")
    window.click("Latest")
    assert not window.sees("take the field")


def test_the_log_shows_only_whole_lines(window):
    table = TableDriver(window, skirmish(*DUEL))
    table.key("l", "u")
    for _ in range(8):
        table.press()
        window.step()
        lines = [each for each in window.app.ui.controls.all if each.label == "Initiative"]
        assert lines
        assert all(each.rect.height - each.visible.height <= 4 for each in lines)  # its margin


def test_a_run_of_like_moves_is_one_line_that_highlights_them_all(window):
    files = [(SPEAR, (x, 30)) for x in range(3, 33, 5)]
    table = TableDriver(window, skirmish(files, DUEL[1]))
    table.key("l")
    movers = [f"a{number}" for number in range(1, 6)]
    for name in movers:
        table.drag(name, (table[name].at[0], 27))
    assert window.sees("so do 4 others")
    window.move("Spear 1 moves")
    assert table.screen.highlighted() == movers


def test_two_people_see_whose_go_it_is(window):
    table = TableDriver(window, skirmish(*DUEL), ("human", "human"))
    for _ in range(2):
        assert window.sees(f"{table.battle.side_name(table.prompt.side)} to play")
        table.press()


def test_the_computers_moves_are_shown_together_and_a_click_skips_them(window):
    table = TableDriver(window, "first-clash", ("human", "recruit"), animation="normal")
    table.press("Ready")
    window.click("Hold all")
    playback = table.screen.playback
    while not playback.animation:
        window.app.workers[-1].join(30)
        window.step()
    assert len(playback.animation.moves) > 5
    moved = dict(table.battle.figures)
    assert playback.figures != moved
    window.press(table.pixel((2, 18)))
    assert playback.figures == moved


def test_the_window_sleeps_while_it_waits_for_a_player(window):
    table = TableDriver(window, skirmish(*DUEL), animation="normal")
    table.press()
    window.step(0.2)
    assert window.app.timeout is None


def test_the_window_answers_and_closes_while_the_computer_thinks(window):
    MAY_ANSWER.clear()
    session = Session.begin(skirmish(*DUEL), [f"{__name__}:WaitingBot"] * 2)
    window.show(BattleScreen(session))
    window.key("r")
    assert window.sees("Drag, or click twice")
    window.post(pygame.QUIT)
    assert not window.app.screens
    assert window.app.workers[-1].is_alive()
    MAY_ANSWER.set()


def test_a_slow_bot_thinks_in_a_process_that_ends_with_the_screen(monkeypatch):
    monkeypatch.setattr("skirmish.ui.battle.thinker._QUICK_SECONDS", 0.01)
    session = Session.begin(skirmish(*DUEL), ["tests.ui.test_battle_window:SlowBot"] * 2)
    thinker, others = Thinker(), set(multiprocessing.active_children())
    assert thinker.think(session.bot_request()) == thinker.think(session.bot_request())
    (worker,) = set(multiprocessing.active_children()) - others
    thinker.close()
    # The pool's own thread joins the worker too, and then `is_alive` may be wrong for a moment.
    assert multiprocessing.connection.wait([worker.sentinel], 30)


@pytest.mark.parametrize("size", [(1280, 720), (2560, 1440)])
@pytest.mark.parametrize("game", game_names())
def test_every_button_fits_even_with_long_names(game, size):
    scenario, name = catalog.load_scenario(game_named(game).first_scenario), "Zoë's 戦 host " * 6
    sides = tuple(replace(side, army=replace(side.army, name=name)) for side in scenario.sides)
    with Driver(size, scale="200%") as window:
        table = TableDriver(window, replace(scenario, name=name, sides=sides))
        for label in (None, "Menu", "Keys"):
            table.press(label)
            boxes = [each.rect for each in window.app.ui.controls.all if each.focusable]
            assert all(map(window.app.surface.get_rect().contains, boxes))
            assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))

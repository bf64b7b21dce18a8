"""Moving figures with the mouse and with the keys."""

import math
from dataclasses import replace

import pygame
import pytest
import shapely

from skirmish.geometry.map import Area, square_at
from skirmish.tabletop.commands import SetMark, SetWounds
from tests.ui.battle_table import BOW, OGRE, RIDER, SPEAR, TableDriver, skirmish

FAR = [(SPEAR, (3, 3))]
RESERVE = (SPEAR, (33, 33))  # while it has not moved, the phase goes on
LINE = [(SPEAR, (x, 24)) for x in (16, 17.5, 19)]
ROCK = Area("rock", ((16, 19), (20, 19), (20, 22), (16, 22)))


def near(at):
    return pytest.approx(at, abs=0.08)  # a pixel is a twentieth of an inch


def test_a_drag_and_two_clicks_make_the_same_move(window):
    table = TableDriver(window, skirmish([*LINE, RESERVE], FAR))
    table.drag("a1", (14, 21))
    dragged = table["a1"].at
    table.press("Undo")
    table.click("a1")
    table.click((14, 21))
    assert dragged == near((14, 21))
    assert table["a1"].at == near(dragged)


def test_dragging_too_far_shows_the_inches_and_stops_at_the_limit(window):
    table = TableDriver(window, skirmish([*LINE, RESERVE], FAR))
    window.press(table.pixel("a1"))
    window.move(table.pixel((16, 5)), held=True)
    assert window.sees('6" of 6"')
    window.release(table.pixel((16, 5)))
    assert table["a1"].at == near((16, 18))


@pytest.mark.parametrize("areas", [(), [Area("wood", ((17, 10), (25, 10), (25, 30), (17, 30)))]])
def test_a_group_that_stops_short_says_why(window, areas):
    table = TableDriver(
        window, skirmish([(RIDER, (16, 24)), (SPEAR, (18, 24)), RESERVE], FAR, areas)
    )
    table.drag((14, 22), (21, 26))
    window.press(table.pixel("a1"))
    window.move(table.pixel((16, 22)), held=True)
    assert not window.sees("held back")
    window.move(table.pixel((16, 14)), held=True)
    assert window.sees('of 12", held back by the group')


@pytest.mark.parametrize("start", [(18, 24), (13, 19), (22, 15.5)])
def test_a_drop_on_an_enemy_gives_the_odds_and_then_charges_into_contact(window, start):
    table = TableDriver(window, skirmish([(SPEAR, start), RESERVE], [(OGRE, (18, 19))]))
    table.click("a1")
    table.point("b1")
    assert window.sees("Charge Ogre")
    assert window.sees("17% wound")
    table.click("b1")
    assert table["a1"].gap(table["b1"]) == pytest.approx(0, abs=1e-6)


def test_the_wounds_of_a_figure_in_a_fight_do_not_cover_its_enemy(window):
    table = TableDriver(window, skirmish([(OGRE, (18, 24)), RESERVE], [(SPEAR, (18, 19))]))
    table.drag("a1", "b1")
    face = pygame.Rect(0, 0, 8, 8).move_to(center=table.pixel("b1"))
    whole = table.picture()
    before = pygame.image.tobytes(window.screenshot().subsurface(face), "RGB")
    table.session.apply(SetWounds("a1", 1))
    table.settle()
    assert table.picture() != whole
    assert pygame.image.tobytes(window.screenshot().subsurface(face), "RGB") == before


def test_a_charge_says_whose_save_each_is(window):
    ours, theirs = replace(SPEAR, save=4), replace(OGRE, save=6)
    table = TableDriver(window, skirmish([(ours, (18, 24)), RESERVE], [(theirs, (18, 19))]))
    table.click("a1")
    table.point("b1")
    assert window.sees("You: hit on 6+, its save 6+")
    assert window.sees("It: hit on 6+, your save 4+")


def test_a_routing_figure_says_what_that_means(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 24)), RESERVE], FAR))
    table.session.apply(SetMark(("a1",), "routing"))
    table.settle()
    table.drag("a1", (18, 21))
    assert window.sees("runs away until it passes a morale test")


def test_an_illegal_drop_goes_back_and_says_why_for_a_while(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 24))], FAR, [ROCK]))
    before = table.picture()
    table.drag("a1", (18, 21))
    assert table["a1"].at == (18, 24)
    assert window.sees("solid terrain")
    window.step(5)
    assert table.picture() == before


def test_a_figure_that_has_moved_and_an_enemy_say_why_they_stay(window):
    table = TableDriver(window, skirmish([*LINE, RESERVE], FAR))
    table.drag("a1", (14, 21))
    table.drag("a1", (14, 18))
    assert window.sees(table.prompt.why_not("a1"))
    table.drag("b1", (5, 5))
    assert window.sees("on the other side")


def by_box(table):
    table.drag((14, 22), (21, 26))


def by_shift_clicks(table):
    for name in ("a1", "a4", "a2", "a3", "a4"):
        table.click(name, mod=pygame.KMOD_SHIFT)


def by_double_click(table):
    table.click("a1")
    table.click("a1")


@pytest.mark.parametrize("pick", [by_box, by_shift_clicks, by_double_click])
def test_a_group_moves_in_one_drag_and_comes_back_in_one_undo(window, pick):
    table = TableDriver(window, skirmish([*LINE, RESERVE], FAR))
    before = table.picture()
    pick(table)
    table.drag("a2", (17.5, 20))
    assert [table[name].at for name in ("a1", "a2", "a3")] == [near((x, 20)) for _, (x, _) in LINE]
    table.press("Undo")
    assert [table[name].at for name in ("a1", "a2", "a3")] == [at for _, at in LINE]
    assert table.picture() == before


def test_a_broken_group_says_so_before_the_drop(window):
    table = TableDriver(window, skirmish([*LINE, (SPEAR, (24, 24))], FAR))
    table.drag((14, 22), (26, 26))
    table.point((19, 20))
    assert window.sees("from the group")


def test_escape_puts_a_dragged_base_back(window):
    table = TableDriver(window, skirmish(LINE, FAR))
    window.press(table.pixel("a1"))
    window.move(table.pixel((16, 20)), held=True)
    window.key("escape")
    window.release(table.pixel((16, 20)))
    assert table["a1"].at == (16, 24)
    assert window.screen is table.screen


def test_a_right_click_sets_a_waypoint(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 24)), RESERVE], FAR))
    table.click("a1")
    table.right_click((15, 21))
    table.press("One step back")
    table.right_click((20, 24))
    table.click((20, 21))
    assert table["a1"].at == near((20, 21))
    assert table["a1"].spent == pytest.approx(5, abs=0.15)


@pytest.mark.parametrize(("clicks", "kinds"), [(1, ["shot"]), (2, ["blow"]), (3, [])])
def test_right_clicks_on_an_enemy_choose_the_attack_on_the_way(window, clicks, kinds):
    table = TableDriver(window, skirmish([(RIDER, (18, 24)), RESERVE], [(OGRE, (18, 19))]))
    table.click("a1")
    for _ in range(clicks):
        table.right_click("b1")
    table.click((23, 23))
    strikes = [strike for report in table.reports for strike in report.strikes]
    assert [strike.kind for strike in strikes if strike.figure == "a1"] == kinds
    assert table["a1"].at == near((23, 23))


def test_buttons_give_one_finger_a_waypoint_and_an_attack_on_the_way(window):
    table = TableDriver(window, skirmish([(RIDER, (18, 24)), RESERVE], [(OGRE, (18, 17))]))
    table.click("a1")
    table.press("Waypoint")
    table.click((21, 24))
    table.press("Attack on the way")
    table.click((25, 25))
    assert window.sees("Click the enemy to attack")
    table.click("b1")
    table.click((21, 27))
    assert "Rider shoots Ogre" in [report.title for report in table.reports]
    assert table["a1"].at == near((21, 27))
    assert table["a1"].spent == pytest.approx(6, abs=0.15)


def test_a_group_shows_the_reach_of_its_leader_through_its_own_members(window):
    table = TableDriver(window, skirmish([*LINE, RESERVE], FAR))
    beyond = shapely.Point(21.9, 24)  # in a straight line through a2 and a3
    table.click("a1")
    assert not table.screen.tool.tints()[0].shape.contains(beyond)
    table.click("a1")
    assert len(table.screen.tool.selected()) == 3
    assert table.screen.tool.tints()[0].shape.contains(beyond)


@pytest.mark.parametrize("by_click", [False, True])
def test_a_short_roll_shows_a_ghost_and_goes_there_by_the_big_button_or_a_click(window, by_click):
    table = TableDriver(window, "bridge-at-dawn", ("human", "human"), real_dice={0, 1})
    table.press("Ready")
    table.press("Ready")
    table.key("6", "1")
    name, (x, y) = next((n, f.at) for n, f in table.battle.figures.items() if f.label == "Cavalry")
    table.drag(name, (x, y - 2))
    table.key("1")
    window.move((0, 0))
    size = [table.screen.view.camera.scale * 0.8] * 2
    square = pygame.Rect((0, 0), size).move_to(center=table.pixel((x, y - 1)))
    red, _, blue = pygame.surfarray.array3d(window.screenshot().subsurface(square)).T
    assert (blue > red).mean() > 0.1  # the riders are in blue, and the ground is a yellow hill
    if by_click:
        table.click((x, y - 1))
    else:
        table.press("Go that far")
    assert table[name].at == (x, y - 1)


def test_a_drag_says_why_there_would_be_no_shot_from_there(window):
    table = TableDriver(window, skirmish([(BOW, (18, 24))], [(SPEAR, (18, 15))]))
    table.click("a1")
    table.point((18, 22))
    assert window.sees(table.screen.tool.preview().shots["b1"][:30])


def test_the_keys_alone_move_a_group_and_charge(window):
    table = TableDriver(window, skirmish([*LINE, (SPEAR, (30, 24)), RESERVE], [(OGRE, (30, 19))]))
    table.key("n", "return", "g", *["up"] * 6, "return")
    assert [table[name].at for name in ("a1", "a3")] == [near((16, 21)), near((19, 21))]
    table.key("n", "return", "e", "return")
    assert table["a4"].gap(table["b1"]) == pytest.approx(0, abs=1e-6)


def test_nobody_is_deployed_outside_the_zone(window):
    table = TableDriver(window, "first-clash")
    start = table["a1"].at
    table.drag("a1", (10, 20))
    assert table["a1"].at == start
    assert window.sees("deployment zone")
    table.drag("a1", (4, 33))
    assert table["a1"].at == near((4, 33))


def test_bases_dropped_just_past_the_deployment_zone_stop_at_its_edge(window):
    table = TableDriver(window, "first-clash")
    line = min(y for _, y in table.prompt.zone.corners)
    table.drag("a1", (4, line - 1))
    assert table["a1"].at == near((4, line + table["a1"].radius))
    table.drag("a2", (4, line + 4))
    gap = table["a2"].at[1] - table["a1"].at[1]
    table.drag((1, line - 1), (6, line + 5))
    table.drag("a2", (6, line + 2))
    assert table["a1"].at == near((6, line + table["a1"].radius))
    assert table["a2"].at == near((6, table["a1"].at[1] + gap))


def test_a_block_snaps_to_a_square_and_turns_by_a_short_drag(window):
    table = TableDriver(window, "pitched-battle")
    while not (table.battle.turn and "a1" in table.screen.tool.selectable()):
        table.press()
    name = min(table.prompt.movable(), key=lambda each: table[each].at[1])
    x, y = table[name].at
    table.drag(name, (x + 0.2, y - 1.3))
    assert square_at(table[name].at) == square_at((x, y - 1))
    table.drag(name, (x - 0.4, y - 1))
    assert math.cos(table[name].facing) == pytest.approx(-1)


def test_a_crowd_is_routed_when_the_pointer_rests_and_when_it_is_dropped(window):
    crowd = [(SPEAR, (5 + 1.5 * x, 26 + 1.5 * y)) for x in range(15) for y in range(3)]
    table = TableDriver(window, skirmish([*crowd, RESERVE], FAR))
    table.drag((3, 24), (28, 31))
    window.press(table.pixel("a1"))
    window.move(table.pixel((5, 23)), held=True)
    assert not window.sees('of 6"')
    window.settle()
    assert window.sees('of 6"')
    window.move(table.pixel((5, 22)), held=True)
    window.release(table.pixel((5, 22)))
    assert (table["a1"].at, table["a45"].at) == (near((5, 22)), near((26, 25)))


def test_an_error_does_not_stay_over_the_dice(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 24))], FAR), ("human", "human"), 1, "normal")
    table.press()
    table.drag(*(("a1", "b1") if table.prompt.side == 0 else ("b1", "a1")))
    assert window.sees("away")
    window.key("space")
    assert table.screen.playback.animation
    assert not window.sees("away")
    assert not window.sees("to play")

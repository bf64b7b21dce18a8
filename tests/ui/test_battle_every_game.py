"""What must hold at the table in every game."""

import math
from dataclasses import replace

import pygame
import pytest

from skirmish.engine.prompts import Moving, Targeting
from skirmish.games import game_named, game_names
from skirmish.geometry.map import Area
from skirmish.geometry.points import ahead
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.tabletop.armies import Entry
from skirmish.ui.battle.replay_screen import ReplayScreen
from skirmish.ui.battle.result import ResultDialog
from tests.session.battles import begin, every_game, finish
from tests.ui.battle_table import TableDriver

PEOPLE = ("human", "human")
PAWNS = {"fantasy": {"move": 6}}


def first_battle(window, name, players):
    return TableDriver(window, game_named(name).first_scenario, players)


def placed(game, south, north, bases=(1, 1)):
    """A bare table with one of the game's plain figures on each spot."""
    scenario = catalog.load_scenario(game_named(game).first_scenario)
    profile = game_named(game).profile_type(name="Pawn", **PAWNS.get(game, {}))
    sides = tuple(
        replace(
            side,
            army=replace(side.army, entries=(Entry(replace(profile, base=base), len(spots)),)),
            places=tuple(spots),
            objectives=(),
        )
        for side, spots, base in zip(scenario.sides, (south, north), bases, strict=True)
    )
    return replace(scenario, map=replace(scenario.map, areas=()), sides=sides)


def named_by(prompt):
    names = {*prompt.about, *(offer.figure for offer in prompt.offers() if offer.figure)}
    if isinstance(prompt, Moving):
        names |= {*prompt.movable(), *(n for tie in prompt.links(prompt.movable()) for n in tie)}
    if isinstance(prompt, Targeting):
        names |= {*prompt.targets, *(n for found in prompt.targets.values() for n in found)}
    return names


@pytest.mark.parametrize("name", game_names())
def test_the_big_button_always_goes_on_and_the_fallen_take_no_part(window, name):
    table = first_battle(window, name, ("human", "recruit"))
    while prompt := table.prompt:
        gone = {each.figure.id for each in table.battle.departures}
        assert not gone & {*table.screen.playback.figures, *table.screen.tool.selectable()}
        assert not (prompt.restartable and gone & named_by(prompt))
        moment = table.session.version
        table.key("space")
        assert table.session.version != moment
    window.step()
    assert table.battle.departures
    window.click((2, 2))  # meant to skip the last animation
    assert isinstance(window.screen, ResultDialog)


@pytest.mark.parametrize("name", game_names())
def test_undo_gives_back_the_state_and_the_picture(window, name):
    table, tried = first_battle(window, name, PEOPLE), set()
    while not isinstance(table.prompt, Targeting):
        table.advance(tried) or table.press()
    figures, picture = dict(table.battle.figures), table.picture()
    table.press()
    assert table.picture() != picture
    table.press("Undo")
    assert (table.battle.figures, table.picture()) == (figures, picture)


@pytest.mark.parametrize("game", ["fantasy", "six-four-six"])
@pytest.mark.parametrize("bases", [(0.5, 3), (1, 1), (2, 0.75)])
def test_a_charge_leaves_no_gap_at_any_angle(window, game, bases):
    ring = [ahead((12, 12), 0.1 + math.tau * n / 7, 4) for n in range(7)]
    table = TableDriver(window, placed(game, [*ring, (21, 21)], [(12, 12)], bases))
    for number in range(1, 8):
        table.drag(f"a{number}", "b1")
        assert table[f"a{number}"].gap(table["b1"]) == pytest.approx(0, abs=1e-6)
        table.press("Undo")


@every_game
def test_one_fast_drag_does_not_jump_a_wall_of_bases(window, game):
    width = catalog.load_scenario(game_named(game).first_scenario).map.width
    wall = [(x + 0.5, 4.5) for x in range(int(width))]
    table = TableDriver(window, placed(game, [(3.5, 6.5), (6.5, 7.5)], wall))
    assert "a1" in table.screen.tool.selectable()
    table.drag("a1", (3.5, 2.5))
    assert table["a1"].at[1] > 5


@every_game
def test_a_turn_without_attacks_takes_only_the_click_for_movement(window, game):
    height = catalog.load_scenario(game_named(game).first_scenario).map.height
    table = TableDriver(window, placed(game, [(0.5, height - 0.5)], [(7.5, 0.5)]))
    for turn in (1, 2, 3):
        assert (table.battle.turn, isinstance(table.prompt, Moving)) == (turn, True)
        table.press()


@every_game
def test_nobody_is_deployed_in_solid_terrain_by_the_program_or_a_player(window, game):
    scenario = catalog.load_scenario(game_named(game).first_scenario)
    x, y = scenario.map.width // 2, scenario.map.height
    rock = Area("rock", ((x - 1, y - 9), (x + 1, y - 9), (x + 1, y), (x - 1, y)), solid=True)
    sides = tuple(replace(side, places=()) for side in scenario.sides)
    rocky = replace(scenario, map=replace(scenario.map, areas=(rock,)), sides=sides)
    table = TableDriver(window, rocky)
    assert not table.battle.turn
    for _ in range(2):
        spots = [each.at for each in table.battle.armies[0].values()]
        assert all(abs(east - x) >= 1.49 or south < y - 9 for east, south in spots)
        table.drag("a1", (x + 0.3, y - 1.5))


@pytest.mark.parametrize("bundled", catalog.scenarios(), ids=lambda each: each.value.name)
def test_no_bundled_scenario_deploys_a_figure_in_solid_terrain(bundled):
    battle = Session.begin(bundled.value, seed=1, autosave=False).battle
    solid = battle.terrain.solid
    assert all(solid.is_clear(each.at, each.radius - 0.01) for each in battle.figures.values())


@every_game
def test_the_log_gives_every_number_needed_and_the_rule_for_every_roll(game):
    reports = [line.event.report() for line in finish(begin(game)).battle.journal]
    needed = [(roll.needs, each) for each in reports for roll in each.rolls if roll.needs]
    assert needed
    assert all(str(needs) in each.detail and each.rule for needs, each in needed)


@every_game
def test_any_save_replays_by_the_arrow_keys(window, game):
    screen = window.show(ReplayScreen(finish(begin(game)).record))
    for key, step in (("right", 1), ("right", 2), ("left", 1), ("left", 0)):
        window.key(key)
        window.settle(1)
        assert screen.playback.figures == screen.replay.figures_at(step)
        assert screen.step == step


@every_game
def test_the_sides_differ_without_color(window, game):
    table = TableDriver(window, placed(game, [(2.5, 4.5)], [(6.5, 4.5)]))
    table.key("z")
    gray, size = pygame.transform.grayscale(window.screenshot()), table.screen.view.camera.scale
    box = pygame.Rect(0, 0, size * 0.55, size * 0.55)
    first, second = (
        pygame.transform.average_color(gray, box.move_to(center=table.pixel(each)))[0]
        for each in ("a1", "b1")
    )
    assert abs(first - second) > 20

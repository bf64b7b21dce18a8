"""The toolbox in the real window, on the free table, for the referee and in the replay."""

import math

import pygame
import pytest

from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.tabletop.aids.cards import DrawCard
from skirmish.tabletop.aids.chance import RESULT
from skirmish.tabletop.aids.editing import PutAid
from skirmish.tabletop.aids.templates import ObjectiveMarker, Ring, Template
from skirmish.tabletop.aids.terrain import AddTerrain
from skirmish.tabletop.items import items_of
from skirmish.ui.common.scenes import position_jpeg
from tests.aids.test_commands import MAP
from tests.free.driver import FreeDriver
from tests.ui.battle_table import TableDriver

SHIFT = pygame.KMOD_SHIFT
MOB = {"name": "Orcs", "figures": [{"name": "Orc", "count": 3, "unit": "Mob", "wounds": 2}]}
SIDES = [
    {"army": {"name": "Mages", "figures": [{"name": "Mage"}]}, "places": [[12, 20]]},
    {"army": MOB, "places": [[11, 7], [12, 7], [13, 7]]},
]


@pytest.fixture
def table(window):
    return FreeDriver(window, sides=SIDES, map=MAP)


def click(window, *labels):
    for label in labels:
        window.click(label)


def only(table, kind):
    (item,) = items_of(table.battle.items, kind).values()
    return item


def test_a_pool_is_one_click_with_its_odds_shown_first_and_its_successes_go_on(table, window):
    click(window, "Dice", "4+")
    window.move("10")
    assert window.sees("10d6>=4 averages 5")
    window.click("10")
    first = table.battle.items[RESULT].roll
    assert window.sees(first.result_words)
    window.click(f"Reroll {10 - first.result} misses")
    second = table.battle.items[RESULT]
    assert len(second.again) == 10 - first.result
    click(window, f"Take {second.roll.result}", "5+", "Roll")
    assert table.battle.items[RESULT].expression == f"{second.roll.result}d6>=5"


def test_a_typed_roll_is_saved_as_a_button_and_a_chosen_die_is_rolled_again(table, window):
    window.key("d")
    window.type("d20+banana")
    assert window.sees("is not understood")
    window.key(*["backspace"] * 6)
    window.type("3")
    window.key("return")
    before = table.battle.items[RESULT].roll.total
    window.key("d", mod=SHIFT)
    assert window.sees(f"the last was {before}")
    window.click("Save")
    window.type("Fight")
    window.key("return")
    click(window, "Fight", "Die 1", "Roll 1 again")
    dice = table.battle.items[RESULT]
    assert (dice.name, dice.expression, dice.again) == ("Fight", "d20+3", (0,))


def test_a_bare_number_counts_dice_of_the_last_kind(table, window):
    for text, rolled in (("3d10>=7", "3d10>=7"), ("24", "24d10>=7"), ("2 5+", "2d10>=5")):
        window.key("d")
        window.type(text)
        window.key("return")
        assert table.battle.items[RESULT].expression == rolled
    window.key("d", "escape")
    assert window.screen is table.screen
    assert "Roll" not in window.labels


def test_a_pinned_sight_line_follows_a_piece_while_it_is_dragged(table, window):
    table.point("a1")
    window.key("s")
    table.point("b2")
    assert window.sees("The line crosses")
    assert window.sees("wood")
    window.key("p")
    assert table.reports[-1].detail == '12"\nCrosses wood for 2"'
    window.press(table.pixel("a1"))
    window.move(table.pixel((12, 14)), held=True)
    readings = [float(each[:-1]) for each in window.app.ui.drawn_text if each.endswith('"')]
    assert readings == pytest.approx([6, 6], abs=0.1)  # the move, and what is left


def test_a_template_lists_who_is_under_it_and_lets_keys_through_to_them(table, window):
    table.point("b2")
    window.key("t", mod=SHIFT)
    window.key("2")
    assert window.sees("All 3 of Mob (2 partly)")
    table.click("b2")
    assert only(table, Template) == Template("circle", (12, 7), 2)
    window.key("x")
    assert table["b2"].wounds == 1


def test_a_cone_starts_at_a_bases_edge_and_is_turned_moved_and_taken_away(table, window):
    click(window, "Tools", "Cone")
    table.drag("a1", (20, 20))
    assert only(table, Template).at == pytest.approx((12.5, 20), abs=0.05)
    table.drag((21.3, 20), (12.5, 30))
    assert only(table, Template).direction == pytest.approx(math.pi / 2, abs=0.05)
    table.click((40, 30))
    table.drag((12.5, 26), (30.5, 26))
    assert only(table, Template).at == pytest.approx((30.5, 20), abs=0.2)
    window.key("delete")
    assert not items_of(table.battle.items, Template)
    window.click("Undo")
    assert only(table, Template).shape == "cone"


def test_a_ring_is_shown_at_a_glance_and_left_only_by_a_click(table, window):
    table.point("a1")
    window.key("r", mod=SHIFT)
    assert window.sees("1 enemy in range")
    window.key("escape")
    assert not table.session.can_undo
    click(window, "Tools", "Arc")
    table.click("a1")
    assert only(table, Ring) == Ring("a1", 12, 90)
    window.click("Clear")
    assert not items_of(table.battle.items, Ring)


def test_an_objective_is_held_and_the_score_shows_in_the_top_bar(table, window):
    click(window, "Tools", "Objective")
    table.click((30, 30))
    click(window, "Orcs", "More: Score of Orcs", "Type: Score of Orcs")
    window.type("+25")
    window.key("return")
    assert only(table, ObjectiveMarker).side == 1
    assert window.sees("Score 26")


def test_a_result_lies_beside_the_table_even_with_a_unit_picked(table, window):
    table.click("b1")
    click(window, "Dice", "4+", "20")
    result, panel = (window.app.ui.controls.named((e, 0)).visible for e in ("Result", "Dice panel"))
    assert result.left == panel.left
    assert not result.colliderect(panel)


def test_cards_that_are_turned_up_in_a_row_can_be_compared(table, window):
    click(window, "Tools", "Cards", "Turn up a card")
    first = table.battle.items[RESULT].text
    click(window, "Turn up a card")
    assert window.sees(f"After {first}")


def test_a_piece_picks_up_the_objective_that_it_stands_on(table, window):
    table.session.apply(PutAid(ObjectiveMarker("Chalice", (12, 20))), 0)
    table.click("a1")
    click(window, "Markers", "Pick up Chalice")
    assert "carrying" in map(str.lower, table["a1"].marks)
    assert not items_of(table.battle.items, ObjectiveMarker)


def test_pointing_at_an_enemy_shows_its_range_from_the_nearest_picked_piece(table, window):
    table.click("b1")
    table.point("a1")
    assert table.screen.tool.measurement()[2] == '12"'


def test_a_limit_asks_for_the_move_of_pieces_that_have_none(table, window):
    click(window, "×2")
    window.type("2")
    window.key("return")
    table.drag("a1", (12, 10.5))
    assert table["a1"].spent == pytest.approx(4, abs=0.01)


def test_terrain_is_named_near_a_held_piece_and_not_beyond_its_limit(table, window):
    click(window, "Other")
    window.type("1")
    window.key("return")
    window.move(table.pixel("a1"))
    window.press(table.pixel("a1"))
    window.move(table.pixel((12, 11)), held=True)
    assert table.screen.tool.holding
    assert not window.sees("Wood")


def test_terrain_is_dragged_and_a_door_opens_with_a_click(table, window):
    click(window, "Tools", "Terrain")
    table.drag((12, 11), (32, 31))
    table.click((21, 20))
    wood, door = table.battle.map.areas
    assert wood.points[0] == pytest.approx((30, 30), abs=0.2)
    assert door.open


def test_terrain_is_added_at_a_chosen_length_and_angle(table, window):
    click(window, "Tools", "Terrain", "Add terrain", "Wall", "More: Length")
    table.point((16, 16))
    table.key(*"kkkkkk")
    table.click((16, 16))
    wall = table.battle.map.areas[-1]
    assert [*wall.line[0], *wall.line[1]] == pytest.approx([16, 12, 16, 20], abs=0.2)
    table.press("Undo")
    assert len(table.battle.map.areas) == 2


@pytest.mark.parametrize("name", ["harvest-moor", "pitched-battle"])
def test_added_terrain_of_every_kind_is_saved(name, tmp_path):
    session = Session.begin(catalog.load_scenario(name), autosave=False)
    for kind in session.game.kinds:
        session.apply(AddTerrain(kind, (0.5, session.battle.map.height / 2), 4, 1))
    for bad in (AddTerrain("lava", (3, 3)), AddTerrain("wood", (-1, 3))):
        with pytest.raises(Refusal, match=r"can be one of|off the table"):
            session.apply(bad)
    session.export(path := tmp_path / "table.skirmish")
    assert Session.open(path, autosave=False).battle.map == session.battle.map


def test_a_hand_shows_only_on_request_and_a_list_becomes_a_deck(table, window, tmp_path):
    (path := tmp_path / "Omens.txt").write_text("2x A comet\n")
    click(window, "Tools", "Cards", "Deck", "New deck from a list")
    window.drop(path)
    assert window.sees("Omens: 2 cards")
    click(window, "Add", "Draw")
    assert not window.sees("A comet")
    click(window, "1 card", "A comet")
    assert table.reports[-1].title == "Mages plays a card"


def test_the_hand_and_the_cards_of_a_friend_by_post_stay_closed(table, window):
    table.session.apply(DrawCard(side=1), 1)
    table.session.set_players(("human", "post"))
    click(window, "Tools", "Cards")
    (hand,) = (each for each in window.app.ui.controls.all if each.label == "1 card")
    assert not hand.focusable
    actions = table.screen.pieces.actions
    assert "card" in actions.allowed([table.battle.figures["a1"]])
    assert not actions.allowed([table.battle.figures["b1"]])


def test_a_random_table_the_oracle_and_the_next_unit_show_again_in_the_replay(table, window):
    click(window, "Tools", "Tables", "New random table from a list")
    window.type("1-3 Gold")
    window.key("return")
    window.type("4-6 Gold too")
    click(window, "Add", "Random table")
    assert window.sees("Gold")
    click(window, "Solo", "Likely", "Orcs", "Menu", "Replay")
    window.key("end")
    assert window.sees("Next to act, for Orcs")
    window.key("left")
    assert window.sees("The oracle, at 75%")
    assert "Tools" not in window.labels


@pytest.mark.parametrize("game", ["six-four-six", "microbattle"])
def test_the_referee_has_the_same_tools(window, game):
    table = TableDriver(window, game_named(game).first_scenario, ("human", "human"))
    click(window, "Menu", "Referee")
    table.drag("a1", "a1", "a2", "a1")
    window.click("Dice")
    table.press("3")
    assert window.sees(table.battle.items[RESULT].roll.result_words)
    click(window, "Tools", "Circle")
    table.click("a1")
    table.press("Back to play")
    assert only(table, Template).at == table["a1"].at
    table.key("f")
    assert window.sees("under")
    assert not {"Tools", "Take away", "Close the result"} & set(window.labels)


def test_a_held_piece_with_a_ring_can_be_removed(table, window):
    table.session.apply(PutAid(Ring("a1", 6)), 0)
    table.click("a1")
    click(window, "Move", "Wound")
    table.point((30, 30))
    assert not table.screen.tool.holding
    assert not window.sees('6"')


def test_a_template_is_picked_and_taken_away_without_a_mouse(table, window):
    table.session.apply(PutAid(Template("circle", (12, 22), 3)), 0)
    window.key("n", "down", "down", "down", "return", "delete")
    assert not items_of(table.battle.items, Template)
    assert "a1" in table.battle.figures


def test_a_reports_picture_shows_who_holds_an_objective(table):
    scenario, figures = table.session.scenario, [table["a1"]]
    held = ({"marker-1": ObjectiveMarker("A", (14, 20), side=side)} for side in (0, 1))
    assert len({position_jpeg(scenario, figures, items) for items in held}) == 2

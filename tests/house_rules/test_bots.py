"""The bots go after prizes and victory points (H1, H2)."""

import pytest

from skirmish.engine.objectives import Carry, Hold, Keep
from skirmish.engine.prizes import Prize, prizes_among
from tests.house_rules.scene import GAMES, outline, scenario, spot
from tests.scenes import played

pytestmark = [
    pytest.mark.parametrize("rules", GAMES),
    pytest.mark.parametrize("bot", ["recruit", "veteran"]),
]


def alone_with(rules, bot, objectives, enemy_objectives=(), **more):
    """The finished battle of a bot's two figures against one far enemy that never moves."""
    prizes = (Prize("the Relic", spot(rules, 6, 6)),)
    both = (objectives, enemy_objectives)
    staged = scenario(rules, [(2, 9), (4, 9)], [(0, 0)], both, prizes=prizes, **more)
    return played(staged, bot, "passive").battle


def test_a_bot_carries_a_prize_off_an_edge(rules, bot):
    battle = alone_with(rules, bot, [Carry(prize="the Relic", edge="south")], turn_limit=12)
    assert (battle.outcome.winner, battle.outcome.reason) == (0, "objective")


def test_a_bot_carries_a_prize_into_an_area(rules, bot):
    carry = Carry(prize="the Relic", points=outline(rules, 6, 8, 8, 10))
    battle = alone_with(rules, bot, [carry], turn_limit=12)
    assert (battle.outcome.winner, battle.outcome.reason) == (0, "objective")


def test_a_bot_takes_a_prize_that_only_the_enemy_wants(rules, bot):
    battle = alone_with(rules, bot, [], [Keep(prize="the Relic", score=1)], turn_limit=5)
    assert prizes_among(battle.items)["prize-1"].carrier in ("a1", "a2")


def test_a_bot_holds_two_areas_at_once(rules, bot):
    holds = [Hold(points=outline(rules, x, 6, x + 2, 8), score=1, turn=5) for x in (0, 6)]
    battle = alone_with(rules, bot, holds, turn_limit=5)
    assert battle.scenario.scores(battle.items) == [2, 0]

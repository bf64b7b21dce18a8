"""The MicroBattle bots with a prize that limits its carrier's move."""

import pytest

from skirmish.engine.objectives import Keep
from skirmish.engine.prizes import Prize
from tests.house_rules.scene import scenario, spot
from tests.scenes import played


@pytest.mark.parametrize("bot", ["veteran", "general"])
def test_a_bot_plays_on_after_a_longer_move_than_its_new_prize_allows(bot):
    rules, keep = "microbattle", ([Keep(prize="the Relic", score=1)], ())
    prizes = (Prize("the Relic", spot(rules, 4, 7), max_move=1),)
    armies = [(4, 9), (2, 9), (6, 9)], [(4, 5)]
    staged = scenario(rules, *armies, keep, "cavalry", prizes=prizes, turn_limit=2)
    for seed in range(3):
        assert played(staged, bot, "passive", seed=seed).battle.outcome

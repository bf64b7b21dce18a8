"""The fixed baseline: simple and sound."""

from skirmish.bots.advance import OpenTableRecruit
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.proposals import ways_to_attack
from skirmish.rules.fantasy.targets import shots


class Recruit(OpenTableRecruit):
    def has_shot(self, battle: Skirmish, figure: Fighter) -> bool:
        if not figure.profile.range:
            return False
        for target in shots(battle, figure):
            # A blast that would do more harm to friends is no shot to stand for.
            ways = ways_to_attack(battle, figure, target, melee=False)
            if not figure.profile.area or any(worth > 0 for _, worth in ways):
                return True
        return False

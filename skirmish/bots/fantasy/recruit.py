"""The fixed baseline: simple and sound."""

from skirmish.bots.advance import OpenTableRecruit
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.proposals import best_aim
from skirmish.rules.fantasy.targets import shots


class Recruit(OpenTableRecruit):
    def has_shot(self, battle: Skirmish, figure: Fighter) -> bool:
        if not figure.profile.range:
            return False
        # A blast that would do more harm to friends is no shot to stand for.
        return any(
            not figure.profile.area or best_aim(battle, figure, [target], melee=False)[0]
            for target in shots(battle, figure)
        )

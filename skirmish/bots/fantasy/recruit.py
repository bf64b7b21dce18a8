"""The fixed baseline: simple and sound."""

from skirmish.bots.advance import OpenTableRecruit
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.proposals import best_aim
from skirmish.rules.fantasy.targets import shot_targets


class Recruit(OpenTableRecruit):
    def has_shot(self, battle: Skirmish, figure: Fighter) -> bool:
        targets = shot_targets(battle, figure)
        # A blast that would do more harm to friends is no shot to stand for.
        return any(best_aim(battle, figure, [each], melee=False)[0] for each in targets)

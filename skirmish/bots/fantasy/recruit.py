"""The baseline player."""

from skirmish.bots.open_table.recruit import OpenTableRecruit
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.proposals import ways_to_attack
from skirmish.rules.fantasy.targets import iter_shot_targets


class Recruit(OpenTableRecruit):
    def has_shot(self, battle: FantasyBattle, figure: FantasyFigure) -> bool:
        if not figure.profile.range:
            return False
        for target in iter_shot_targets(battle, figure):
            # A blast that would do more harm to friends is not worth standing still for.
            ways = ways_to_attack(battle, figure, target, melee=False)
            if not figure.profile.area or any(worth > 0 for _, worth in ways):
                return True
        return False

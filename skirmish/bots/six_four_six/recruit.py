"""The fixed baseline: simple and sound."""

from skirmish.bots.advance import OpenTableRecruit
from skirmish.rules.six_four_six.notes import Hunt, Trooper
from skirmish.rules.six_four_six.sight import targets_of


class Recruit(OpenTableRecruit):
    def has_shot(self, battle: Hunt, figure: Trooper) -> bool:
        return any(targets_of(battle, figure))

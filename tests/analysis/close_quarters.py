from skirmish.analysis.balance.arena import Terms
from skirmish.geometry.map import Map


class CloseQuarters(Terms):
    """On a small bare table, where a battle takes a quarter of the time."""

    def terrain(self, random):
        return Map("Yard", 16, 13)

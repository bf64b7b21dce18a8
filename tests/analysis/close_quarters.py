from skirmish.analysis.balance.study import StudySettings
from skirmish.geometry.map import Map


class CloseQuarters(StudySettings):
    """Settings with a small bare map, on which a battle takes a quarter of the time."""

    def random_map(self, random):
        return Map("Yard", 16, 13)

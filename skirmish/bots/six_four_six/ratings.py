"""What each figure is worth in a battle, and what a shot or a fight stands to win."""

from functools import cache

from skirmish.bots.army_plan import ArmyPlanner, Reach
from skirmish.bots.goals import Goals
from skirmish.bots.open_table.ratings import Ratings
from skirmish.engine.weather import Modifiers
from skirmish.rules.common.rolls import unsaved_chance
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure, move_of, range_of
from skirmish.rules.six_four_six.gangs import (
    Fight,
    Gang,
    expected_gain,
    expected_losses,
    fight_roll,
)
from skirmish.rules.six_four_six.odds import kill_chance, to_hit
from skirmish.rules.six_four_six.worth import worth

_VITAL = 12.0  # added to the worth of the figures that an objective is about, shared among them
_IN_AREA = 1.3  # the factor on the worth of a figure that stands in an objective's area


class SixFourSixPlanner(ArmyPlanner):
    def reach_of(self, battle: SixFourSixBattle, figure: SixFourSixFigure) -> Reach:
        move, shot = move_of(battle, figure), range_of(battle, figure)
        return Reach(move, shot, move + shot, worth(figure.profile))


class Rating:
    """The numbers by which one figure is judged, as it stands now."""

    def __init__(self, battle: SixFourSixBattle, figure: SixFourSixFigure) -> None:
        profile, options, goals = figure.profile, battle.options, Goals(battle)
        self.figure, self.at = figure, figure.at
        self.move, self.range = move_of(battle, figure), range_of(battle, figure)
        self._weather = battle.weather.shooting
        self.fall_chance = float(unsaved_chance(profile.save))
        self.roll_alone, self.roll_with_helper = fight_roll((figure,)), fight_roll((figure, figure))
        self.firepower = self.kills(None)[0] * (2 if self.range > options.long else 1)
        self.own_worth = worth(profile)  # wherever it stands
        if goals.all and (goals.is_vital(figure) or goals.escape(figure)):
            army = battle.scenario.sides[figure.side].army.profiles
            self.own_worth += _VITAL / max(1, sum(each.name == profile.name for each in army))
        in_area = any(goal.area.contains(figure.at) for goal in goals.all if goal.area)
        self.worth = self.own_worth * (_IN_AREA if in_area else 1)

    def kills(self, save: int | None) -> tuple[float, float]:
        """The targets with that save that it puts out in a turn, in the open and in cover."""
        return _kills(self.figure.profile.hit, self.figure.profile.shots, save, self._weather)


@cache
def _kills(hit: int, shots: int, save: int | None, weather: Modifiers) -> tuple[float, float]:
    in_open, in_cover = (
        kill_chance(to_hit(hit, cover, weather).number, save) for cover in (False, True)
    )
    return shots * float(in_open), shots * float(in_cover)


class FightRatings(Ratings[Rating]):
    """The ratings of a battle's figures, and of fights between them."""

    def __init__(self, battle: SixFourSixBattle) -> None:
        super().__init__(battle, Rating)

    def worth(self, figure: SixFourSixFigure) -> float:
        return self.of(figure).worth

    def losses(self, beaten: Gang) -> float:
        """The worth that a gang can expect to lose if it is beaten."""
        return expected_losses(self._battle, beaten, self.worth)

    def gain(self, ours: Gang, theirs: Gang) -> float:
        """The worth that their gang can expect to lose in a fight, less what ours can."""
        return expected_gain(self._battle, Fight(ours, theirs), self.worth)

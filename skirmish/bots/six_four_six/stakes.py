"""What figures are worth in this battle, and what a shot or a fight stands to win."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from skirmish.bots.objectives import is_vital, way_out
from skirmish.geometry.region import enclosed_by
from skirmish.rules.common.rolls import unsaved_chance
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.gangs import MAX_FIGHTERS, Gang, fight_roll, win_and_lose
from skirmish.rules.six_four_six.odds import FightRoll, kill_chance
from skirmish.rules.six_four_six.profile import Options, SixFourSixProfile
from skirmish.rules.six_four_six.worth import worth

# Added to the worth of the figures that an objective turns on, and shared out among them.
_VITAL = 12.0
_IN_THE_AREA = 1.3


@dataclass(frozen=True, slots=True, eq=False)  # hashed by identity, which is quick
class Kind:
    """A profile's numbers, in inches and chances."""

    worth: float
    falls: float
    move: float
    range: float
    hand: FightRoll
    firepower: float
    decisive: bool = False  # whether an objective turns on it


@cache
def _kind(profile: SixFourSixProfile, options: Options) -> Kind:
    reach = options.range(profile)
    firepower = profile.shots * kills(profile.hit, None) * (1 + (reach > options.long))
    falls = float(unsaved_chance(profile.save))
    return Kind(
        worth(profile), falls, options.move(profile), reach, FightRoll(profile.fight), firepower
    )


@cache
def kills(number: int, save: int | None) -> float:
    return float(kill_chance(number, save))


class Stakes:
    """It remembers only what a figure's profile and the scenario settle."""

    def __init__(self, battle: SixFourSixBattle) -> None:
        self._battle = battle
        self._kinds: dict[str, Kind] = {}
        self._areas = [
            enclosed_by(objective.points)
            for side in battle.scenario.sides
            for objective in side.objectives
            if objective.kind == "hold"
        ]

    def kind(self, figure: SixFourSixFigure) -> Kind:
        if (kind := self._kinds.get(figure.id)) is None:
            kind, scenario = _kind(figure.profile, self._battle.options), self._battle.scenario
            if is_vital(scenario, figure) or way_out(scenario, figure):
                army = scenario.sides[figure.side].army.profiles
                namesakes = sum(each.name == figure.profile.name for each in army)
                kind = replace(kind, worth=kind.worth + _VITAL / max(1, namesakes), decisive=True)
            self._kinds[figure.id] = kind
        return kind

    def worth(self, figure: SixFourSixFigure) -> float:
        holds = self._areas and any(area.contains(figure.at) for area in self._areas)
        return self.kind(figure).worth * (_IN_THE_AREA if holds else 1)

    def slow_cost(self, beaten: Sequence[SixFourSixFigure]) -> float:
        """What a gang can expect to lose by losing."""
        losses = [self.kind(each).falls * self.worth(each) for each in beaten[:MAX_FIGHTERS]]
        return sum(losses) if self._battle.options.lone_winner_hits == "all" else max(losses)

    def exchange(self, ours: Gang, theirs: Gang) -> float:
        win, lose = win_and_lose(fight_roll(ours), fight_roll(theirs))
        return win * self.slow_cost(theirs) - lose * self.slow_cost(ours)


@lru_cache(maxsize=4)
def stakes_of(battle: SixFourSixBattle) -> Stakes:
    return Stakes(battle)

"""The types of a 6-4-6 battle and its figures, and what the battle remembers besides them."""

from dataclasses import dataclass

from skirmish.engine.battle import Battle
from skirmish.rules.six_four_six.profile import Options, SixFourSixProfile
from skirmish.tabletop.figures import Figure


@dataclass(frozen=True, slots=True)
class Notes:
    first: int | None = None  # the side that won the roll-off, and opens every turn (S3)
    second_shot: frozenset[str] = frozenset()  # big guns that have fired only once (S6)


SixFourSixFigure = Figure[SixFourSixProfile]
SixFourSixBattle = Battle[SixFourSixProfile, Options, Notes]


def move_of(battle: SixFourSixBattle, figure: SixFourSixFigure) -> float:
    """The inches that a figure can move in this weather, with anything that it carries."""
    return min(battle.options.move(figure.profile), battle.max_move(figure))


def range_of(battle: SixFourSixBattle, figure: SixFourSixFigure) -> float:
    """The inches that a figure can shoot in this weather."""
    return battle.max_range(battle.options.range(figure.profile))

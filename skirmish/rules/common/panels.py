"""The parts that the games' cards, tips, buttons and army panels have in common."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from skirmish.engine.answers import Pick
from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import ArmyStatus, Offer, TipRow
from skirmish.tabletop.figures import Figure
from skirmish.text import counted, percent


def army_status(
    battle: AnyBattle, side: int, noun: str, badge: str, breaks_at: float | None, note: str = ""
) -> ArmyStatus:
    """A side's losses for its panel. `noun` is what its strength is counted in, such as "point"."""
    lost, fielded = sum(loss.figure.cost for loss in battle.losses(side)), battle.fielded(side)
    text = f"{lost} of {counted(fielded, noun) if noun else fielded} lost"
    return ArmyStatus(text, 1 - lost / max(1, fielded), breaks_at, note, badge)


def chance_row(text: str, chance: Fraction, result: str, *, good: bool) -> TipRow:
    """A row of a tip, with the chance of a result that is good or bad for the player."""
    return TipRow(text, f"{percent(chance)} {result}".strip(), "good" if good else "bad")


def figure_offer(figure: Figure[Any], label: str, note: str) -> Offer:
    """An offer that a click on the figure also takes. Its key is the figure's id."""
    return Offer(label, Pick(figure.id), note, figure.id)


def touches_enemy(battle: AnyBattle, figure: Figure[Any]) -> bool:
    """Whether a figure is engaged. Unlike `foes`, this suits one from an earlier moment too."""
    return any(figure.touches(enemy) for enemy in battle.armies[1 - figure.side].values())


def applicable(conditions: Mapping[str, object]) -> tuple[str, ...]:
    """The texts whose condition is true, from a mapping of texts to conditions."""
    return tuple(text for text, condition in conditions.items() if condition)

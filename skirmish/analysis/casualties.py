"""What each kind of figure killed and suffered in a battle."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from skirmish.engine.battle import AnyBattle
from skirmish.tabletop.figures import Figure


class FigureType(NamedTuple):
    army: str
    name: str


@dataclass(slots=True)
class Casualties:
    battles: int = 0
    fielded: int = 0
    kills: int = 0  # enemies whose last wound it dealt
    worth: int = 0  # the cost of those enemies
    slain: int = 0
    fled: int = 0

    def add(self, other: "Casualties") -> None:
        for name in self.__slots__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


def casualties_of(battle: AnyBattle) -> dict[FigureType, Casualties]:
    """In the armies' order."""
    everyone = [*battle.figures.values(), *(gone.figure for gone in battle.departures)]
    figures = {each.id: each for each in sorted(everyone, key=lambda e: (e.side, len(e.id), e.id))}
    casualties: dict[FigureType, Casualties] = defaultdict(lambda: Casualties(battles=1))

    def toll(figure: Figure[Any]) -> Casualties:
        return casualties[FigureType(battle.side_name(figure.side), figure.profile.name)]

    for figure in figures.values():
        toll(figure).fielded += 1
    last_harmed_by = {
        victim: strike.figure
        for report in (line.event.report() for line in battle.journal)
        for strike in report.strikes
        for victim in report.victims(strike)
    }
    for gone in battle.departures:
        victim = gone.figure
        toll(victim).fled += gone.fate == "fled"
        toll(victim).slain += gone.fate == "slain"
        killer = figures.get(last_harmed_by.get(victim.id, ""))
        if gone.is_kill and killer and killer.side != victim.side:
            toll(killer).kills += 1
            toll(killer).worth += victim.cost
    return dict(casualties)

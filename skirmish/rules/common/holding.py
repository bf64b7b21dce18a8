"""Logging a side's choice to move no more figures this turn."""

from skirmish.engine.battle import AnyBattle
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import MOVED


def log_hold(battle: AnyBattle, side: int, rule: str) -> None:
    begun = any(MOVED in figure.marks for figure in battle.armies[side].values())
    who = "the rest" if begun else "all"
    battle.emit(Report(f"{battle.side_name(side)}: {who} hold", side=side, rule=rule))

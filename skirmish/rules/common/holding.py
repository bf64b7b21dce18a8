"""Logging a side's choice to move no more figures this turn."""

from skirmish.engine.battle import AnyBattle
from skirmish.engine.events import Report
from skirmish.engine.state import MOVED


def log_hold(battle: AnyBattle, side: int, rule: str) -> None:
    begun = any(MOVED in figure.marks for figure in battle.armies[side].values())
    who = "the rest" if begun else "all"
    battle.emit(Report(f"{battle.army_name(side)}: {who} hold", side=side, rule=rule))

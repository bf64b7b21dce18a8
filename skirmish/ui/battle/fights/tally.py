"""The tally that ends a turn: what each side lost in it."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from skirmish.engine.battle import AnyBattle
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import ROUTING, Figure
from skirmish.ui.battle.fights.attempts import last_seen

_RETREAT_RULES = ("F30", "M17")


class SideTally(NamedTuple):
    side: int
    lost: list[Figure[Any]]
    words: str  # such as "2 slain, 1 wounded"


class Tally(NamedTuple):
    turn: int
    sides: list[SideTally]


def turn_start(journal: Sequence[JournalLine], turn: int) -> int:
    """The index of a turn's first line."""
    return bisect_left(journal, turn, key=lambda line: line.turn)


def tally_of(battle: AnyBattle, journal: Sequence[JournalLine], turn: int) -> Tally | None:
    """The tally of a turn that has ended, or None if nobody attacked or left the table in it."""
    start, end = turn_start(journal, turn), turn_start(journal, turn + 1)
    gone = [each for each in battle.departures if each.turn == turn and each.fate != "reserve"]
    if not (gone or has_attack(journal[start:end])):
        return None
    before, after = last_seen(journal[:start]), last_seen(journal[start:end])
    for each in gone:
        after.pop(each.figure.id, None)
    hurt = [each for each in after.values() if each.wounds < before.get(each.id, each).wounds]
    routing = [each for each in after.values() if ROUTING in each.marks]
    pushed = _retreated(journal[start:end])
    retreated = [each for each in after.values() if each.id in pushed and ROUTING not in each.marks]
    killed, wounded = ("routed", "damaged") if battle.map.grid else ("slain", "wounded")
    sides = []
    for side in range(len(battle.sides)):
        own = [each for each in gone if each.figure.side == side]
        counts = {
            killed: sum(each.is_kill for each in own),
            "fled": sum(each.fate == "fled" and not each.is_kill for each in own),
            wounded: sum(each.side == side for each in hurt),
            "retreated": sum(each.side == side for each in retreated),
            "routing": sum(each.side == side for each in routing),
            "got away": sum(each.fate == "escaped" for each in own),
        }
        words = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
        lost = [each.figure for each in own if each.fate != "escaped"]
        sides.append(SideTally(side, lost, words or "No losses"))
    return Tally(turn, sides)


def _retreated(lines: Sequence[JournalLine]) -> set[str]:
    """The ids of the figures that a failed test moved back in some lines."""
    reports = (line.event.report() for line in lines)
    return {move.figure for each in reports if each.rule in _RETREAT_RULES for move in each.moves}


def has_attack(lines: Sequence[JournalLine]) -> bool:
    reports = (line.event.report() for line in lines)
    return any(each.strikes or any(roll.target for roll in each.rolls) for each in reports)

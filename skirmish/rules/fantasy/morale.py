"""Morale tests, for figures and for armies (F29, F31, F32)."""

from typing import NamedTuple

from skirmish.engine.prompts import Roll, Step
from skirmish.rules.common.rolls import Needed, needed
from skirmish.rules.fantasy.battle import DISMAYED, SHAKEN, FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.fall_back import RECOIL, RETREAT, ROUT, Setback, fall_back
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.events import Report, Rolled
from skirmish.tabletop.figures import ROUTING

STANDS_ON = 5
_CALLS_FOR_A_TEST = frozenset((SHAKEN, DISMAYED, ROUTING))


def morale(battle: FantasyBattle) -> Step[None]:
    failed: list[tuple[FantasyFigure, Setback]] = []
    for side in battle.notes.sides:
        for figure in list(battle.armies[side].values()):
            if _CALLS_FOR_A_TEST.isdisjoint(figure.marks):
                continue
            to_stand = needed_to_stand(figure)
            die = yield Roll(side, "morale", figure.id, to_stand.number)
            setback = _setback(figure, short_by=to_stand.number - die)
            marks = figure.marks - _CALLS_FOR_A_TEST | ({ROUTING} if setback is ROUT else set())
            tested = battle.put(figure.changed(marks=marks))
            battle.emit(Tested(figure, to_stand, die, setback))
            if setback:
                failed.append((tested, setback))
    sides = battle.scenario.sides
    failed.sort(key=lambda each: battle.map.depth(each[0].at, sides[each[0].side].edge))
    for figure, setback in failed:
        fall_back(battle, figure, setback)


def needed_to_stand(figure: FantasyFigure) -> Needed:
    """The number that a figure needs to pass its morale test (F29)."""
    wounded = figure.wounds < figure.max_wounds
    return needed(
        STANDS_ON,
        (figure.profile.morale, "morale"),
        (-2, "last wound") if wounded and figure.wounds == 1 else (-wounded, "wounded"),
        (-(DISMAYED in figure.marks), "a greater friend fell"),
    )


def _setback(figure: FantasyFigure, short_by: int) -> Setback | None:
    if short_by <= 0:
        return None
    return ROUT if ROUTING in figure.marks else {1: RECOIL, 2: RETREAT}.get(short_by, ROUT)


def army_morale(battle: FantasyBattle) -> Step[None]:
    broken = [side for side in battle.notes.sides if not battle.armies[side]]
    for side in broken:
        battle.emit(Report(f"{battle.side_name(side)} had nobody left", "", side, "F32"))
    if not broken:
        for side in battle.notes.sides:
            if _must_test(battle, side) and not (yield from _army_holds(battle, side)):
                broken.append(side)
    if len(broken) == 2:
        battle.end(None, "army-morale", "Both armies break in the same turn")
    elif broken:
        how = "failed the army morale test" if battle.armies[broken[0]] else "had nobody left"
        battle.end(1 - broken[0], "army-morale", f"{battle.side_name(broken[0])} {how}")


def _must_test(battle: FantasyBattle, side: int) -> bool:
    losses = battle.losses(side)
    if not (losses and losses[-1].turn == battle.turn):
        return False
    return points_to_spare(battle, side) < 0


def points_to_spare(battle: FantasyBattle, side: int) -> float:
    """How many more points a side can lose without testing army morale (F32)."""
    return battle.fielded(side) / 2 - sum(loss.figure.cost for loss in battle.losses(side))


def _army_holds(battle: FantasyBattle, side: int) -> Step[bool]:
    figures = list(battle.armies[side].values())
    figure = figures[(yield Roll(side, "lot", faces=len(figures), lot=True)) - 1]
    to_hold = needed(STANDS_ON, (figure.profile.morale, "morale"))
    die: int = yield Roll(side, "army-morale", figure.id, to_hold.number)
    holds = die >= to_hold.number
    battle.emit(
        Report(
            f"Army morale {'holds' if holds else 'breaks'} for {battle.side_name(side)}",
            f"over half lost; {figure.label}, drawn by lot, needs {to_hold}",
            side,
            "F32",
            (figure.id,),
            (_rolled("army-morale", figure, to_hold, die),),
        )
    )
    return holds


def _rolled(purpose: str, figure: FantasyFigure, to_pass: Needed, die: int) -> Rolled:
    number = to_pass.number
    chance = float(die_chance(number))
    return Rolled(purpose, figure.side, (die,), figure.id, None, number, die >= number, chance)


class Tested(NamedTuple):
    figure: FantasyFigure
    needed: Needed
    die: int
    setback: Setback | None

    def report(self) -> Report:
        figure, routing = self.figure, ROUTING in self.figure.marks
        passed = "rallies" if routing else "stands"
        return Report(
            f"{figure.label} {'tries to rally' if routing else 'tests morale'}",
            f"needs {self.needed}: {self.setback.verb if self.setback else passed}",
            figure.side,
            "F31" if routing else "F29",
            (figure.id,),
            (_rolled("morale", figure, self.needed, self.die),),
        )

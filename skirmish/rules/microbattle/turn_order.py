"""Setting up, initiative, activation and the turn's end (M9 to M11)."""

from dataclasses import replace

from skirmish.engine.prompts import Step
from skirmish.rules.common.deployment import deployment
from skirmish.rules.common.events import FigureEvent
from skirmish.rules.common.objectives import check_objectives
from skirmish.rules.common.turn_end import check_turn_limit
from skirmish.rules.common.turn_start import refresh, roll_off
from skirmish.rules.microbattle.battle import INACTIVE, MicroBattle
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.die_tests import draw_for_luck, passes
from skirmish.rules.microbattle.events import DieTest
from skirmish.rules.microbattle.odds import to_activate

GENERALS = {"very bad": -1, "ordinary": 0, "very good": 1}
_JUDGES = {"nobody": None, "first side": 0, "second side": 1}


def set_up(battle: MicroBattle) -> Step[None]:
    yield from deployment(battle)
    battle.notes = replace(battle.notes, judge=_JUDGES[battle.options.judge])
    if battle.options.luck:
        yield from draw_for_luck(battle)


def initiative(battle: MicroBattle) -> Step[None]:
    refresh(battle, battle.game.marks.keys())
    generals = (GENERALS[battle.options.first_general], GENERALS[battle.options.second_general])
    battle.acting = yield from roll_off(battle, "Initiative", "M9", generals=generals)
    battle.notes = replace(battle.notes, first=battle.acting)


def activation(battle: MicroBattle) -> Step[None]:
    if not battle.options.activation:
        return
    works = Battlefield(battle).grid.works
    for unit in list(battle.armies[battle.acting].values()):
        needed = to_activate(unit, in_works=square_of(unit) in works)
        if not (yield from passes(battle, DieTest.of(unit, "activation", needed))):
            battle.emit(
                FigureEvent(battle.put(unit.marked(INACTIVE)), "cannot act this turn", "M11")
            )


def change_over(battle: MicroBattle) -> None:
    battle.acting = 1 - battle.acting


def turn_end(battle: MicroBattle) -> Step[None]:
    check_objectives(battle)
    if not battle.outcome:
        yield from check_turn_limit(battle)

"""Army morale (M20). The objectives are checked before each test (T8)."""

from dataclasses import replace

from skirmish.engine.prompts import Step
from skirmish.rules.common.objectives import check_objectives
from skirmish.rules.microbattle.battle import MicroBattle
from skirmish.rules.microbattle.die_tests import passes
from skirmish.rules.microbattle.events import DieTest
from skirmish.rules.microbattle.odds import to_pass
from skirmish.tabletop.events import Report


def breaking_point(battle: MicroBattle, side: int) -> int:
    """The number of lost units at which a side tests: half of them, rounded up."""
    return max(1, (battle.fielded(side) + 1) // 2)


def next_loss_tests_morale(battle: MicroBattle, side: int) -> bool:
    """Whether one more loss would make a side test its morale."""
    if battle.notes.morale_turns[side]:
        return battle.options.repeat_morale
    return len(battle.losses(side)) + 1 >= breaking_point(battle, side)


def check_morale_after_loss(battle: MicroBattle, side: int) -> Step[None]:
    """Test a side's morale at once, if the unit that it has just lost calls for that."""
    if not battle.armies[side] or _first_test_is_due(battle, side):
        phase, battle.phase = battle.phase, "morale"
        yield from _test_morale(battle, side, turn_over=False)
        if not battle.outcome:
            battle.phase = phase


def morale(battle: MicroBattle) -> Step[None]:
    """Test the enemy's morale as a half ends, if it has a test due or a referee removed units."""
    enemy = 1 - battle.acting
    if not battle.armies[enemy] or _first_test_is_due(battle, enemy) or _tests_again(battle, enemy):
        yield from _test_morale(battle, enemy, turn_over=enemy == battle.notes.first)


def _first_test_is_due(battle: MicroBattle, side: int) -> bool:
    if battle.notes.morale_turns[side] or not battle.departures:
        return False
    return len(battle.losses(side)) >= breaking_point(battle, side)


def _tests_again(battle: MicroBattle, side: int) -> bool:
    return (
        battle.options.repeat_morale
        and 0 < battle.notes.morale_turns[side] < battle.turn
        and any(loss.turn == battle.turn for loss in battle.losses(side))
    )


def _test_morale(battle: MicroBattle, side: int, *, turn_over: bool) -> Step[None]:
    check_objectives(battle, turn_over=turn_over)
    if battle.outcome:
        return
    name, turns = battle.side_name(side), battle.notes.morale_turns
    if not battle.armies[side]:
        _lose(battle, side, "wiped-out", f"No unit of {name} is left")
        return
    turns = (turns[0], battle.turn) if side else (battle.turn, turns[1])
    battle.notes = replace(battle.notes, morale_turns=turns)
    test = DieTest("morale", side, name, to_pass(*battle.weather.morale))
    if not (yield from passes(battle, test)):
        lost = f"{len(battle.losses(side))} of {battle.fielded(side)} units"
        _lose(battle, side, "army-morale", f"{name} broke after losing {lost}")


def _lose(battle: MicroBattle, side: int, reason: str, text: str) -> None:
    battle.emit(Report(text, "", side, "M20"))
    battle.end(1 - side, reason, text)

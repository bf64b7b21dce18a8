"""Morale tests, for figures and for armies (F29, F31, F32)."""

from skirmish.engine.prompts import Roll, Step
from skirmish.engine.weather import Modifiers
from skirmish.rules.common.events import FigureEvent
from skirmish.rules.common.rolls import Needed, needed, roll_die
from skirmish.rules.fantasy.battle import DISMAYED, SHAKEN, FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.fall_back import RECOIL, RETREAT, ROUT, FallBack, fall_back
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import ROUTING

STANDS_ON = 5
_CALLS_FOR_A_TEST = frozenset((SHAKEN, DISMAYED, ROUTING))


def morale(battle: FantasyBattle) -> Step[None]:
    """Test every marked figure. Those that fail then fall back, nearest their own edge first."""
    failed: list[tuple[FantasyFigure, FallBack]] = []
    for side in battle.notes.sides:
        for figure in list(battle.armies[side].values()):
            if figure.marks & _CALLS_FOR_A_TEST and (result := (yield from _test(battle, figure))):
                failed.append((battle.figures[figure.id], result))
    sides = battle.scenario.sides
    failed.sort(key=lambda each: battle.map.depth(each[0].at, sides[each[0].side].edge))
    for figure, result in failed:
        fall_back(battle, figure, result)


def _test(battle: FantasyBattle, figure: FantasyFigure) -> Step[FallBack | None]:
    """Roll a figure's morale test. Returns how it must fall back, or None if it passes."""
    to_stand = needed_to_stand(figure, battle.weather.morale)
    roll = yield from roll_die("morale", figure.side, to_stand, figure.id)
    routing, result = ROUTING in figure.marks, None
    if not roll.passed:
        short_by = roll.needed.number - roll.face
        result = ROUT if routing else {1: RECOIL, 2: RETREAT}.get(short_by, ROUT)
    marks = figure.marks - _CALLS_FOR_A_TEST | ({ROUTING} if result is ROUT else set())
    battle.put(figure.changed(marks=marks))
    words, rule = ("tries to rally", "F31") if routing else ("tests morale", "F29")
    verb = result.verb if result else "rallies" if routing else "stands"
    detail = f"{_needs_text(to_stand)}: {verb}"
    battle.emit(FigureEvent(figure, words, rule, detail, (roll.rolled(),)))
    return result


def _needs_text(to_pass: Needed) -> str:
    return f"needs {to_pass}" + ("" if to_pass.chance else ", so it cannot pass")


def needed_to_stand(figure: FantasyFigure, weather: Modifiers = ()) -> Needed:
    """The number that a figure needs to pass its morale test (F29)."""
    wounded = figure.wounds < figure.max_wounds
    return needed(
        STANDS_ON,
        (figure.profile.morale, "morale"),
        (-2, "last wound") if wounded and figure.wounds == 1 else (-wounded, "wounded"),
        (-(DISMAYED in figure.marks), "a greater friend fell"),
        *weather,
    )


def army_morale(battle: FantasyBattle) -> Step[None]:
    """End the battle if an army has no figures left, or fails its morale test (F32)."""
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
    """Whether a side has lost a figure this turn, and over half its points in all."""
    losses = battle.losses(side)
    return bool(losses) and losses[-1].turn == battle.turn and points_to_spare(battle, side) < 0


def points_to_spare(battle: FantasyBattle, side: int) -> float:
    """How many more points a side can lose without testing army morale (F32)."""
    return battle.fielded(side) / 2 - sum(loss.figure.cost for loss in battle.losses(side))


def _army_holds(battle: FantasyBattle, side: int) -> Step[bool]:
    figures = list(battle.armies[side].values())
    figure = figures[(yield Roll(side, "lot", faces=len(figures), lot=True)) - 1]
    to_hold = needed(STANDS_ON, (figure.profile.morale, "morale"), *battle.weather.morale)
    roll = yield from roll_die("army-morale", side, to_hold, figure.id)
    title = f"Army morale {'holds' if roll.passed else 'breaks'} for {battle.side_name(side)}"
    detail = f"over half lost; {figure.label}, drawn by lot, {_needs_text(to_hold)}"
    battle.emit(Report(title, detail, side, "F32", (figure.id,), (roll.rolled(),)))
    return roll.passed

"""Rolling a test, with a player's own modifier before it and luck after it (M1 to M3)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from skirmish.engine.answers import Answer, Pick
from skirmish.engine.display import Offer
from skirmish.engine.prompts import Choice, Decision, Roll, Step, ask
from skirmish.rules.common.rolls import roll_die
from skirmish.rules.microbattle.battle import MicroBattle
from skirmish.rules.microbattle.events import DieTest, Tested
from skirmish.tabletop.events import Report
from skirmish.text import percent

T = TypeVar("T")

SPEND_LUCK, KEEP_LUCK, JUDGE = Pick("spend"), Pick("stand"), Pick("judge")
_JUDGMENTS = {
    1: "An advantage",
    -1: "A disadvantage",
    2: "A significant advantage",
    -2: "A significant disadvantage",
}


def passes(battle: MicroBattle, test: DieTest, *, matters: bool = True) -> Step[bool]:
    """Roll a test. Luck is offered after a failure only if the result `matters` (M3)."""
    if battle.notes.judge is not None:
        test = yield from _judged(battle, battle.notes.judge, test)
    if (yield from _roll(battle, test)):
        return True
    may_spend = matters and battle.notes.lucky == test.side
    if not may_spend or (yield from ask(SpendLuck(battle, test))) == KEEP_LUCK.key:
        return False
    battle.notes = replace(battle.notes, lucky=1 - test.side)
    return (yield from _roll(battle, test, by_luck=True))


def _roll(battle: MicroBattle, test: DieTest, *, by_luck: bool = False) -> Step[bool]:
    unit_id, target_id = (each.id if each else None for each in (test.unit, test.target))
    roll = yield from roll_die(test.purpose, test.side, test.needed, unit_id, target_id)
    battle.emit(Tested(test, roll, by_luck))
    return roll.passed


def draw_for_luck(battle: MicroBattle) -> Step[None]:
    """Draw lots for the side that begins with the luck."""
    lucky = (yield Roll(0, "luck", faces=2, lot=True)) - 1
    battle.notes = replace(battle.notes, lucky=lucky)
    battle.emit(Report(f"The luck goes to {battle.side_name(lucky)}", "drawn by lot", lucky, "M3"))


class SpendLuck(Choice):
    """Asks whether to roll a failed test again. The window waits only for a morale test."""

    def __init__(self, battle: MicroBattle, test: DieTest) -> None:
        note = f"{percent(test.needed.chance)} to pass; the enemy gets the luck"
        spend = Offer("Roll again", SPEND_LUCK, note)
        keep = Offer("Let it stand", KEEP_LUCK, "keep the luck")
        self.test, self.about = test, test.unit_ids
        self.timed = test.purpose != "morale"
        offers = (keep, spend) if self.timed else (spend, keep)
        super().__init__(battle, test.side, "luck", f"{test.title} failed. Use luck?", offers)


class Judge(Choice):
    """Asks a person whether to add a modifier of their own to a test (M2)."""

    people_only = True

    def __init__(self, battle: MicroBattle, side: int, test: DieTest) -> None:
        unchanged = Offer("Roll as it is", Pick("0"), f"needs {test.needed}")
        offers = {test.needed.number: unchanged}
        for amount, note in _JUDGMENTS.items():
            number = _with_judgment(test, amount).needed.number
            label = f"{amount:+}, needs {number}+"
            offers.setdefault(number, Offer(label, Pick(f"{amount:+}"), note))
        stop = Offer("Roll, and stop asking", JUDGE)
        title = f"{test.title}. Add a modifier?"
        super().__init__(battle, side, "judgment", title, [*offers.values(), stop])
        self.about = test.unit_ids

    def is_judgment(self, answer: Answer) -> bool:
        return answer not in (self.proposal(), JUDGE)


def _with_judgment(test: DieTest, amount: int) -> DieTest:
    return replace(test, needed=test.needed.plus(amount, "player's judgment"))


def _judged(battle: MicroBattle, side: int, test: DieTest) -> Step[DieTest]:
    """The test with the modifier, if any, that the judging player adds."""
    key = yield from ask(Judge(battle, side, test))
    if key == JUDGE.key:
        battle.notes = replace(battle.notes, judge=None)
    elif amount := int(key):
        return _with_judgment(test, amount)
    return test


class _JudgingSwitched(tuple[Any, ...]):
    """A prompt's checked answer, in place of moves or aims, when its `judging_offer` is taken."""


JUDGING_SWITCHED = _JudgingSwitched()


def judging_offer(battle: MicroBattle) -> Offer:
    """The offer to start, or to stop, being asked for a modifier before each test."""
    if battle.notes.judge is None:
        note = "Asks before each test whether you see an advantage that the rules miss"
        return Offer("Add my own modifiers", JUDGE, note)
    return Offer("Stop adding modifiers", JUDGE, "Tests are rolled without asking")


def ask_with_judging_offer(battle: MicroBattle, prompt: Callable[[], Decision[T]]) -> Step[T]:
    """Ask a prompt, and ask it anew each time that the player only takes its `judging_offer`."""
    while True:
        decision = prompt()
        checked = yield from ask(decision)
        if checked is not JUDGING_SWITCHED:
            return checked
        judge = decision.side if battle.notes.judge is None else None
        battle.notes = replace(battle.notes, judge=judge)
